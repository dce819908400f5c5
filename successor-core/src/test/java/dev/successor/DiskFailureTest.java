package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static dev.successor.Rig.task;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real file systems that are full or read-only, which hold for root too. Each trial is a JVM in a
 * mount namespace of its own, so what it mounts is seen by nothing else and ends with it.
 */
@Timeout(300)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_UNSHARE",
    matches = ".+",
    disabledReason = "SUCCESSOR_UNSHARE does not name Linux's unshare command")
class DiskFailureTest {
  @TempDir Path folder;

  @Test
  void whereverTheDiskFillsNothingHappensUnrecordedAndTheRunGetsItsReceipt() throws Exception {
    assertPasses(FullDisk.class);
  }

  @Test
  void readOnlyHomeRefusesARunAndSpendsNothing() throws Exception {
    assertPasses(ReadOnlyHome.class);
  }

  private void assertPasses(Class<?> trial) throws IOException, InterruptedException {
    ProcessBuilder jvm = Jvm.running(trial, folder).redirectErrorStream(true);
    jvm.command()
        .addAll(0, List.of(System.getenv("SUCCESSOR_UNSHARE"), "--mount", "--map-root-user"));
    jvm.environment().put("LC_ALL", "C");
    Process process = jvm.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private static void mount(Path point, String options) throws IOException, InterruptedException {
    Files.createDirectories(point);
    var mount =
        new ProcessBuilder("mount", "-t", "tmpfs", "-o", options, "tmpfs", point.toString());
    assertThat(mount.inheritIO().start().waitFor()).isZero();
  }

  /** Gives a new home and its output a little more room each time, until a run fits. */
  static final class FullDisk {
    private static final int STEP = 8192;

    public static void main(String[] arguments) throws Exception {
      Path disk = Path.of(arguments[0]);
      mount(disk, "size=64m");
      Set<String> seen = new HashSet<>();
      for (int room = 0; !seen.contains("fitted"); room += STEP) {
        FileStore store = Files.getFileStore(disk);
        long used = store.getTotalSpace() - store.getUsableSpace();
        mount(disk, "remount,size=" + Math.max(1, used + room));
        seen.add(trial(disk, disk.resolve("room-" + room)));
      }
      assertThat(seen).contains("refused", "recovered with no click", "recovered after a click");
    }

    private static String trial(Path disk, Path folder) throws Exception {
      var calls = new AtomicInteger();
      try (var rig = new Rig(folder)) {
        Outcome outcome;
        String story;
        try {
          outcome = run(rig, calls);
          story = outcome.state() == RunState.REVIEW ? "fitted" : "interrupted";
          mount(disk, "remount,size=64m");
        } catch (SuccessorException e) {
          assertThat(e.code()).isIn(ErrorCode.JOURNAL_FAILED, ErrorCode.STORAGE_FAILED);
          mount(disk, "remount,size=64m");
          List<RunSummary> runs = rig.successor.list(1);
          if (runs.isEmpty()) {
            assertThat(calls).hasValue(0);
            assertThat(run(rig, calls).state()).isEqualTo(RunState.REVIEW);
            return "refused";
          }
          outcome = rig.successor.recover(runs.get(0).runId());
          story =
              "recovered " + (outcome.actionsReserved() > 0 ? "after a click" : "with no click");
        }
        assertThat(outcome.turnsReserved()).isGreaterThanOrEqualTo(calls.get());
        assertThat(outcome.actionsReserved())
            .isGreaterThanOrEqualTo(rig.computer.performed().size());
        assertThat(rig.computer.allGone()).isTrue();
        Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder());
        return story;
      }
    }

    private static Outcome run(Rig rig, AtomicInteger calls) {
      return rig.run(
          task(),
          RunOptions.builder(),
          CallbackSupplier.of(turn -> calls.incrementAndGet() == 1 ? act(CLICK) : DONE));
    }
  }

  /** Tries a home that is empty, and then one that has its journal and key. */
  static final class ReadOnlyHome {
    public static void main(String[] arguments) throws Exception {
      Path folder = Path.of(arguments[0]);
      Path home = folder.resolve("home");
      mount(home, "size=8m");
      for (String attempt : List.of("empty", "used")) {
        mount(home, "remount,ro");
        try (var rig = new Rig(folder)) {
          Prepared prepared =
              rig.successor.prepare(
                  task().build(),
                  RunOptions.builder()
                      .attempt(attempt)
                      .supplier(ScriptedSupplier.of(act(CLICK), DONE))
                      .build());
          Path output = folder.resolve(attempt);

          SuccessorException refusal =
              catchThrowableOfType(
                  SuccessorException.class, () -> rig.successor.runUnattended(prepared, output));

          assertThat(refusal).hasMessageContainingAll(home.toString(), "Read-only");
          assertThat(rig.computer.performed()).isEmpty();
          assertThat(output).doesNotExist();
          mount(home, "remount,rw");
          assertThat(rig.successor.runUnattended(prepared, output).state())
              .isEqualTo(RunState.REVIEW);
        }
      }
    }
  }
}
