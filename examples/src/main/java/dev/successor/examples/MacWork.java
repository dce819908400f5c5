package dev.successor.examples;

import dev.successor.Successor;
import dev.successor.macos.MacResult;
import dev.successor.macos.MacRunner;
import dev.successor.macos.MacSubtask;
import java.util.function.UnaryOperator;

/** Has Codex work in one Mac app, and puts its questions to a person. */
final class MacWork {
  private MacWork() {}

  static MacResult add(Successor successor, UnaryOperator<String> person) {
    MacRunner runner = MacRunner.of(successor);
    MacResult result =
        runner.run(
            MacSubtask.builder()
                .app("Calculator")
                .goal("Work out 1 + 2")
                .done("The display shows 3")
                .allow("click, read")
                .build());
    while (result.question().isPresent()) {
      String answer = person.apply(result.question().get());
      result = runner.resume(result.runFolder().orElseThrow(), answer);
    }
    return result;
  }
}
