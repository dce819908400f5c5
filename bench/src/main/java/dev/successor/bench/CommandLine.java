package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Whole processes of {@code scripts/successor}, the script's own checks included. */
final class CommandLine {
  private static final int WARM_UP = 1;
  private static final int LIMIT_MILLIS = 700;

  private CommandLine() {}

  static void measure(Rig rig, Report report) throws Exception {
    Path receipt;
    String key;
    try (Successor successor = rig.successor(Rig.container());
        Session session = rig.open(successor, BenchPage.FORM)) {
      session.act(BenchPage.PRESS);
      receipt = session.complete("Pressed").folder().resolve("signed-receipt.json");
      key = successor.publicKey();
    }
    time(rig, report, "prepare", "examples/tasks/report-editor.json", "--model", "any");
    time(rig, report, "verify-receipt", receipt.toString(), "--source-key", key);
  }

  private static void time(Rig rig, Report report, String... args) throws Exception {
    List<String> command = Stream.concat(Stream.of("scripts/successor"), Stream.of(args)).toList();
    var all = new Samples();
    for (int round = 0; round < WARM_UP + rig.fewSamples(); round++) {
      all.time(() -> Rig.run(command));
    }
    Samples warm = all.after(WARM_UP);
    String verdict = report.verdict("under 700 ms", warm.median() < LIMIT_MILLIS);
    report.row("`scripts/successor " + args[0] + "`", warm.toString(), "", "", verdict);
  }
}
