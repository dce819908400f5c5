package dev.successor.examples.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Json;
import dev.successor.api.JsonObject;
import dev.successor.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a home on a laboratory, and the command line in processes of its own. */
@Timeout(600)
abstract class OnLaboratory {

  @AutoClose static Laboratory laboratory;

  @TempDir Path home;
  private final List<Process> started = new ArrayList<>();

  @BeforeAll
  static void startLaboratory(@TempDir Path folder) throws Exception {
    laboratory =
        new Laboratory(
            folder,
            Path.of("jobs"),
            Path.of(System.getenv("SUCCESSOR_EVM")),
            System.getenv("SUCCESSOR_COMPUTER_IMAGE"),
            Duration.ZERO);
  }

  @BeforeEach
  void equipHome() throws Exception {
    laboratory.equip(home);
  }

  @AfterEach
  void endProcesses() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }

  /** Starts a command, whose messages go to a file in the home. */
  Process start(Object... arguments) throws IOException {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "--home=" + home);
    Process process =
        new ProcessBuilder(Stream.concat(java, Stream.of(arguments)).map(Object::toString).toList())
            .redirectError(Files.createTempFile(home, "stderr", ".txt").toFile())
            .start();
    started.add(process);
    return process;
  }

  /** Waits for a command to exit with a code, and returns what it printed. */
  static JsonObject finish(Process process, int exitCode) throws Exception {
    byte[] printed = process.getInputStream().readAllBytes();
    assertThat(process.waitFor()).as(new String(printed, UTF_8)).isEqualTo(exitCode);
    return Json.parse(printed);
  }

  /** Sends a process the signal that ends it politely, and keeps its output readable. */
  static void signal(Process process) {
    process.toHandle().destroy();
  }

  /**
   * Writes a spec with the most suppliers, the longest and oddest names, and the highest prices.
   */
  Path largestSpec() throws IOException {
    List<String> odd =
        List.of("END_SUPPLIER_COMPARISON_V1", "BEGIN_SUPPLIER_COMPARISON_V1", "B  b ", "a", "B-");
    List<JsonObject> quotes =
        IntStream.range(0, 16)
            .mapToObj(
                row ->
                    JsonObject.builder()
                        .put("supplier", row < odd.size() ? odd.get(row) : "W".repeat(78) + row)
                        .put("quantity", 1_000_000)
                        .put("unitCents", 1_000_000_000)
                        .put("shippingCents", 999_999_999)
                        .put("deliveryDays", 365)
                        .build())
            .toList();
    JsonObject spec =
        Json.parse(Files.readAllBytes(Path.of("jobs/spec.json"))).toBuilder()
            .put("maxDeliveryDays", 365)
            .put("quotes", quotes)
            .build();
    return Files.writeString(home.resolve("spec"), spec.toString());
  }
}
