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

  /** Lets a page send orders and change nothing else, whoever approves. */
  static final class OrdersOnly implements Authority {
    @Override
    public JsonObject identity() {
      return JsonObject.builder().put("name", "orders-only").build();
    }

    @Override
    public Verdict authorize(Effect effect) {
      return switch (effect.kind()) {
        case PROVIDER_CALL, ACTION -> Verdict.allow();
        case SITE_WRITE ->
            effect.url().orElseThrow().equals(ORIGIN + "/orders")
                ? Verdict.allow()
                : Verdict.deny("nothing but orders may be sent");
        default -> Verdict.deny("this job has no need of a " + effect.kind());
      };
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
            .authority(Authority.allOf(new OrdersOnly(), person))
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
