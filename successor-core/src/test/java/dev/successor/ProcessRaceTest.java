package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.SuccessorException;
import dev.successor.testkit.ScriptedSupplier;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessRaceTest {
  private static final int ROUNDS = 25;

  @TempDir Path folder;

  @Test
  void twoProcessesOnOneNewHomeHaveOneWinnerForEachPermit() throws Exception {
    List<Process> racers = List.of(start(), start());
    try {
      assertThat(answers(racers)).containsOnly("ready");
      for (int round = 0; round < ROUNDS; round++) {
        for (Process racer : racers) {
          racer.outputWriter(UTF_8).append("round " + round + "\n").flush();
        }

        assertThat(answers(racers))
            .containsExactlyInAnyOrder("REVIEW after 1 click", "PERMIT_IN_USE after 0 click");
      }
    } finally {
      for (Process racer : racers) {
        racer.getOutputStream().close();
        racer.waitFor();
      }
    }

    try (var rig = new Rig(folder);
        Stream<Path> files = Files.list(folder)) {
      assertThat(rig.successor.list(100)).hasSize(ROUNDS);
      assertThat(files.filter(file -> !file.equals(rig.home())))
          .hasSize(ROUNDS)
          .allSatisfy(Verifier.trusting(rig.successor.publicKey())::verify);
    }
  }

  private Process start() throws IOException {
    return Jvm.running(Racer.class, folder).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  private static List<String> answers(List<Process> racers) throws IOException {
    List<String> answers = new ArrayList<>();
    for (Process racer : racers) {
      answers.add(racer.inputReader(UTF_8).readLine());
    }
    return answers;
  }

  /** Runs the task under each attempt that stdin names, and prints what came of it. */
  static final class Racer {
    public static void main(String[] arguments) {
      Path folder = Path.of(arguments[0]);
      try (var rig = new Rig(folder)) {
        System.out.println("ready");
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
            .lines()
            .map(attempt -> race(rig, attempt, folder))
            .forEach(System.out::println);
      }
    }

    private static String race(Rig rig, String attempt, Path folder) {
      RunOptions options =
          RunOptions.builder()
              .attempt(attempt)
              .supplier(ScriptedSupplier.of(act(CLICK), DONE))
              .build();
      Prepared prepared = rig.successor.prepare(Rig.task().build(), options);
      Path output = folder.resolve(attempt + " of " + ProcessHandle.current().pid());
      int before = rig.computer.performed().size();
      String result;
      try {
        result = rig.successor.runUnattended(prepared, output).state().name();
      } catch (SuccessorException e) {
        result = e.code().name();
      }
      return result + " after " + (rig.computer.performed().size() - before) + " click";
    }
  }
}
