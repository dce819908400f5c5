package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Observation;
import dev.successor.api.Outcome;
import dev.successor.spi.Advice;
import dev.successor.testkit.InMemoryJournal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The longest run is reported and verified in a heap that is smaller than its screenshots. */
class LongRunEvidenceTest {
  private static final int ACTIONS = 2000;
  private static final int SCREENSHOT_BYTES = 30_000;

  @Test
  @Timeout(600)
  void twoThousandActionsFitInFortyEightMegabytes(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    Process host =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Host.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int exitCode = host.waitFor();
      assertThat(exitCode).as(Files.readString(log)).isZero();
    } finally {
      host.destroyForcibly();
    }

    String report = Files.readString(folder.resolve("run").resolve("report.html"), UTF_8);
    assertThat(report.split("class=\"step\"", -1).length - 1).isEqualTo(ACTIONS);
    assertThat(report.length()).isLessThan(48_000_000 / 3 * 4 + ACTIONS * 1500);
    assertThat(
            List.of(
                report.contains("401 early screenshots did not fit"),
                report.contains("href=\"screen-000.png\""),
                !report.contains("href=\"screen-2000.png\"")))
        .containsOnly(true);
  }

  /** Runs, reports and verifies in a JVM of its own. */
  static final class Host {
    private Host() {}

    public static void main(String[] args) throws Exception {
      Path folder = Path.of(args[0]);
      try (var rig = new Rig(folder, builder -> builder.journal(InMemoryJournal.create()))) {
        var taken = new AtomicInteger();
        rig.computer.afterAction =
            (action, seen, traffic) -> {
              byte[] png = Arrays.copyOf(seen.png(), SCREENSHOT_BYTES);
              ByteBuffer.wrap(png).putInt(SCREENSHOT_BYTES - 4, taken.incrementAndGet());
              return Observation.builder(png).build();
            };
        Outcome outcome =
            rig.run(
                Rig.webTask().maxTurns(500).maxActions(ACTIONS).maxTime(Duration.ofHours(1)),
                rig.withSite(),
                CallbackSupplier.of(
                    turn ->
                        taken.get() < ACTIONS
                            ? Advice.act(Collections.nCopies(20, Rig.CLICK))
                            : Rig.DONE));

        Verifier verifier = Verifier.trusting(rig.successor.publicKey());
        assertThat(verifier.verify(outcome.folder()).unchecked()).isEmpty();
        assertThat(rig.successor.verifyJournal(verifier, List.of(outcome.folder())).events())
            .isGreaterThan(2 * ACTIONS);
        Files.move(outcome.folder(), folder.resolve("run"));
      }
    }
  }
}
