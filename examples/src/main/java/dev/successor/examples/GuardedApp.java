package dev.successor.examples;

import dev.successor.Confirmations;
import dev.successor.Confirmations.Approval;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Controls;
import dev.successor.api.InputRights;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Site;
import dev.successor.api.Step;
import dev.successor.api.Task;
import dev.successor.spi.Actuator;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Works in a host's own app, behind a rule of its own and a person's approval. */
final class GuardedApp {
  private static final String ORIGIN = "https://app.test";

  /** Lets no page write to the app's administration, whoever approves. */
  static final class NoAdministration implements Authority {
    @Override
    public JsonObject identity() {
      return JsonObject.builder().put("name", "no-administration").build();
    }

    @Override
    public Verdict authorize(Effect effect) {
      return effect.url().filter(url -> url.startsWith(ORIGIN + "/admin")).isPresent()
          ? Verdict.deny("nothing may be changed in the administration")
          : Verdict.allow();
    }
  }

  private GuardedApp() {}

  static Outcome press(
      String button, URI server, Actuator browser, Predicate<String> ask, Path folder) {
    Authority person =
        Confirmations.askingByName(
            (question, effect) ->
                ask.test(question)
                    ? Approval.grantedBy("duty officer")
                    : Approval.declinedBy("duty officer"));
    Task task =
        Task.web("Press " + button + ".", ORIGIN + "/")
            .rights(InputRights.CONFIDENTIAL, "Our own app")
            .build();
    RunOptions options =
        RunOptions.builder()
            .site(Site.server(ORIGIN, server))
            .authority(Authority.allOf(new NoAdministration(), person))
            .build();
    try (var successor = Successor.builder().home(folder).actuator(browser).build();
        Session session =
            successor.openUnattended(successor.prepare(task, options), folder.resolve(button))) {
      Controls page = session.controls();
      session.act(page, Step.click(page.named(button).get(0).id()));
      return session.complete("Tried to press " + button + ".");
    }
  }
}
