package dev.successor.examples;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import java.nio.file.Path;

/** Drives the browser from the host's own code, with no model. */
final class HostDrivenRun {
  private HostDrivenRun() {}

  static Outcome run(Successor successor, Path output) {
    String page = "<input autofocus oninput='echo.value = value'> <output id=echo></output>";
    Task task =
        Task.inline("Type the ferry's time.", page)
            .rights(InputRights.SYNTHETIC, "Our own page")
            .build();

    try (Session session = successor.openUnattended(successor.prepare(task), output)) {
      session.act(Action.click(40, 18));
      String shown = session.act(Action.type("13:15")).observation().text();
      return session.complete("The page shows " + shown.strip());
    }
  }
}
