package dev.successor.examples;

import static dev.successor.api.Step.Operation.CLICK;
import static dev.successor.api.Step.Operation.SELECT;
import static dev.successor.api.Step.Operation.TYPE;

import dev.successor.ChatDecider;
import dev.successor.Confirmations;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Controls;
import dev.successor.api.Expectation;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import java.io.Console;
import java.util.Set;

/** Works a ferry operator's form by its controls' names: step by step, and as a subtask. */
final class ControlsRun {
  private ControlsRun() {}

  static String byHand(Session session) {
    Controls page = session.controls();
    String field = page.named("Route name").get(0).id();
    StepResult typed = session.act(page, Step.type(field, "Harbour loop"));
    return typed.next().toText();
  }

  static RunOptions.Builder withLocalModel(String model) {
    var decider = ChatDecider.model(model).withBaseUrl("http://127.0.0.1:8080/v1");
    return RunOptions.builder().decider(decider);
  }

  static SubtaskResult delegated(Session session) {
    Subtask save =
        Subtask.builder("Save the route.", Set.of(TYPE, SELECT, CLICK))
            .field("Route name", "Harbour loop")
            .selection("Vessel", "Night boat")
            .expect(Expectation.text("Saved Harbour loop"))
            .build();
    return session.run(save);
  }

  static Successor.Builder askingAt(Console console) {
    Confirmations.Approver operator =
        (question, effect) -> "y".equals(console.readLine("Allow %s? [y/N] ", question));
    return Successor.builder().authority(Confirmations.asking(operator));
  }
}
