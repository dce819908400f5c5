package dev.successor.examples.gitea;

import dev.successor.Confirmations;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Step;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Signs in to Gitea, creates a repository and files an issue. This code drives, not a model. */
final class FileAnIssue {
  static final String ORIGIN = "https://gitea.test";
  static final String USER = "skipper";

  private static final String GOAL =
      """
      Sign in as skipper with the password {{secret:gitea}}. Create the repository "harbour", \
      and file an issue in it titled "The north buoy has moved".""";

  private final Session session;

  private FileAnIssue(Session session) {
    this.session = session;
  }

  /**
   * Does the job in the Gitea at {@code server}, and leaves the evidence in {@code output}.
   *
   * @throws IllegalStateException if a step fails; the run then ends as interrupted, with a receipt
   */
  static Outcome run(
      Successor successor,
      URI server,
      String password,
      Confirmations.NamedApprover approver,
      Path output) {
    Task task =
        Task.web(GOAL, ORIGIN + "/user/login")
            .rights(InputRights.SYNTHETIC, "A Gitea started for this run")
            .viewport(new Viewport(1280, 1000))
            .maxTurns(30)
            .maxTime(Duration.ofMinutes(10)) // Waiting for the approver counts.
            .build();
    RunOptions options =
        RunOptions.builder()
            .site(Site.server(ORIGIN, server))
            .secret(Secret.of("gitea", ORIGIN, password))
            .authority(Confirmations.askingByName(approver))
            .build();
    try (Session session = successor.openUnattended(successor.prepare(task, options), output)) {
      return new FileAnIssue(session).drive();
    }
  }

  private Outcome drive() {
    type("Username or Email Address", USER);
    type("Password", "{{secret:gitea}}");
    press("Sign In");
    expect("There are no repositories yet.");

    session.act(Action.navigate(ORIGIN + "/repo/create"));
    type("Repository Name", "harbour");
    press("Create Repository");
    expect("Quick Guide");

    session.act(Action.navigate(ORIGIN + "/skipper/harbour/issues/new"));
    type("Title", "The north buoy has moved");
    press("Create Issue");
    expect("The north buoy has moved #1");
    return session.complete("Filed issue #1 in skipper/harbour.");
  }

  private void type(String field, String text) {
    step(field, "textbox", id -> Step.type(id, text));
  }

  private void press(String button) {
    step(button, "button", Step::click);
  }

  /** Scrolls down to a control, and acts on it. The task's limit on turns bounds the search. */
  private void step(String name, String role, Function<String, Step> step) {
    Controls page = session.controls();
    while (true) {
      List<Control> found = page.named(name, control -> control.role().equals(role));
      if (!found.isEmpty()) {
        session.act(page, step.apply(found.get(0).id())).next(); // Throws if it did not run.
        return;
      }
      if (page.scrollDown().isEmpty()) {
        throw new IllegalStateException("no " + role + " is named " + name);
      }
      page = session.act(page, Step.scrollDown()).next();
    }
  }

  private void expect(String text) {
    if (!session.read().text().contains(text)) {
      throw new IllegalStateException("the page does not say \"" + text + "\"");
    }
  }
}
