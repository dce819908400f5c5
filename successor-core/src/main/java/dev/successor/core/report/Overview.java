package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.core.receipt.SignedReceipt;
import dev.successor.core.record.Activity;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RecordedEffect;
import dev.successor.internal.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** All of the report but its timeline. */
final class Overview {
  private static final int HEADLINE_LENGTH = 200;

  private final Html html;
  private final RunFolder folder;
  private final JsonObject receipt;
  private final Optional<Task> task;
  private final Activity activity;

  Overview(Html html, RunFolder folder, Optional<Task> task, Activity activity) {
    this.html = html;
    this.folder = folder;
    this.receipt = folder.receipt();
    this.task = task;
    this.activity = activity;
  }

  void header() {
    String goal = task.map(Task::goal).orElse("The folder does not hold this run's task.");
    String headline = Text.bounded(goal, HEADLINE_LENGTH);
    html.open("header").element("p", "Successor run report", "class", "eyebrow");
    html.element("h1", headline.equals(goal) ? goal : headline + "…", "dir", "auto");
    if (!headline.equals(goal)) {
      html.folded("The whole goal", goal);
    }
    html.open("ul", "class", "badges");
    String state = receipt.string("state");
    boolean review = state.equals("review");
    badge(review ? "calm" : "alarm", review ? "Awaits your review" : Words.sentence(state));
    switch (receipt.optionalString("isolation").orElse("")) {
      case "container" -> badge("plain", "Isolated in a container");
      case "pod" -> badge("plain", "Isolated in a pod");
      case "none" -> badge("alarm", "Not isolated");
      case "" -> badge("caution", "Isolation not recorded");
      default -> badge("caution", "Isolation: " + receipt.string("isolation"));
    }
    if (!receipt.has("test_doubles")) {
      badge("caution", "Test doubles not recorded");
    } else if (receipt.strings("test_doubles").isEmpty()) {
      badge("plain", "No test double");
    } else {
      badge("caution", "Test double: " + String.join(", ", receipt.strings("test_doubles")));
    }
    if (Boolean.TRUE.equals(receipt.value("unattended"))) {
      badge("caution", "No approver");
    }
    html.close().close();
  }

  void unknownEffects() {
    boolean quarantined = "FAILED".equals(receipt.value("cleanup"));
    boolean none = activity.unknownEffects().isEmpty() && !quarantined;
    html.open("section", "id", "unknown", "class", none ? "panel clear" : "panel unknown");
    html.element("h2", none ? "No unknown effects" : "Unknown effects");
    if (none) {
      html.element("p", "The record shows how every reserved effect ended.").close();
      return;
    }
    html.element("p", "Find out what became of these before the task is run again.").open("ul");
    for (RecordedEffect effect : activity.unknownEffects()) {
      html.open("li").open("a", "href", "#" + TimelineEntry.anchor(effect.position()));
      if (effect.intent() instanceof Intent.Act act) {
        Words.action(html, act);
        html.close().text(" may have happened, and was never observed.");
      } else if (effect.intent() instanceof Intent.Write write) {
        html.text("The write ").quote(write.method() + " " + write.url());
        html.close().text(" may have reached the site, and no answer was recorded.");
      } else if (effect.intent() instanceof Intent.Call call) {
        html.text("The call to the model in turn " + (call.turn() + 1));
        html.close().text(" may have been billed, and no answer was recorded.");
      }
      html.close();
    }
    if (quarantined) {
      html.element("li", "The computer could not be shown to be gone. Recover the run.");
    }
    html.close().close();
  }

  void result(Screens screens) {
    html.open("section", "id", "result", "class", "panel result").open("div");
    if (receipt.has("error")) {
      html.element("h2", "Why it ended").open("p");
      html.element("strong", Words.sentence(receipt.string("error")));
      receipt.optionalString("error_message").ifPresent(why -> html.text(": ").element("bdi", why));
      html.close();
    }
    html.open("h2").text("Claim of completion ");
    Optional<String> claim = receipt.optionalString("completion_claim");
    if (claim.isPresent()) {
      html.element("span", "Unverified", "class", "badge caution").close();
      html.element("blockquote", claim.get(), "dir", "auto");
      html.element("p", "Nothing has checked this. Judge it by the screens.", "class", "aside");
    } else {
      html.close().element("p", "None was made.");
    }
    folder.visibleText().ifPresent(text -> html.folded("The page's text at the end", text));
    limits();
    html.close();
    screens.last().ifPresent(last -> screens.show(html, last, "Last screen", Optional.empty()));
    html.close();
  }

  private void limits() {
    html.element("h2", "Limits and use").open("dl", "class", "use");
    use("Turns", receipt.integer("turns_reserved"), task.map(known -> (long) known.maxTurns()));
    use(
        "Actions",
        receipt.integer("actions_reserved"),
        task.map(known -> (long) known.maxActions()));
    if (receipt.has("elapsed_milliseconds")) {
      Duration elapsed = Duration.ofMillis(receipt.integer("elapsed_milliseconds"));
      Optional<Long> limit = task.map(known -> known.maxTime().toSeconds());
      use("Seconds", elapsed.toSeconds(), limit);
    }
    // A host that drives may have a model of its own, so no call on record does not mean no tokens.
    if (receipt.has("provider_usage")) {
      tokens();
    }
    if (folder.hasEvents()) {
      use("Reads", activity.reads(), Optional.empty());
      use("Writes", activity.reserved(Intent.Write.class).size(), Optional.empty());
      use("Refused requests", activity.refusedRequests(), Optional.empty());
      use("Refused batches", activity.refusedBatches(), Optional.empty());
    }
    fact("Cost", "Unknown");
    html.close();
  }

  private void tokens() {
    List<JsonObject> calls = receipt.objects("provider_usage");
    List<JsonObject> reported = calls.stream().filter(call -> call.has("tokens")).toList();
    long tokens =
        reported.stream().mapToLong(call -> call.object("tokens").integer("total_tokens")).sum();
    Optional<Long> limit =
        task.map(Task::maxTokens).filter(OptionalLong::isPresent).map(OptionalLong::getAsLong);
    String amount;
    if (reported.size() == calls.size()) {
      amount = Words.number(tokens);
    } else {
      amount = reported.isEmpty() ? "Unknown" : "At least " + Words.number(tokens);
    }
    use("Tokens", amount, tokens, limit);
  }

  void record(String signer) {
    html.open("section", "id", "record", "class", "panel").element("h2", "The record");
    html.open("dl", "class", "facts");
    JsonObject provider = receipt.object("provider");
    fact("Run", receipt.string("run_id"));
    receipt.optionalString("started_at").ifPresent(time -> fact("Started", time));
    receipt.optionalString("ended_at").ifPresent(time -> fact("Ended", time));
    fact("Driver", provider.string("mode"));
    fact("Model", (provider.string("model") + " " + provider.string("endpoint")).strip());
    if (receipt.has("environment")) {
      fact("Image", receipt.object("environment").string("image"));
    }
    receipt.optionalString("cleanup").ifPresent(cleanup -> fact("Cleanup", cleanup));
    task.flatMap(Task::startUrl).ifPresent(url -> fact("Start URL", url));
    task.ifPresent(known -> fact("Input rights", known.inputRights() + ": " + known.license()));
    fact("Permit", receipt.string("commitment"));
    fact("Signed by", signer);
    html.close();
    task.map(Task::allowedUrls)
        .filter(urls -> !urls.isEmpty())
        .ifPresent(urls -> html.folded("URLs that the page could read", String.join("\n", urls)));
    folder
        .manifest()
        .ifPresent(all -> html.folded("The manifest: policy, sites and settings", all.toString()));

    html.element("h2", "What this page is worth").open("p");
    html.text("Anyone can make a page like this. To trust it, get the key from its owner and run ");
    html.element("code", "successor verify DIR --source-key KEY");
    html.text(", which checks this page too. Even then, a receipt does not prove:");
    html.close().open("ul");
    SignedReceipt.NOT_PROVED.forEach(what -> html.element("li", what));
    html.close().close();
  }

  private void use(String name, long used, Optional<Long> limit) {
    use(name, Words.number(used), used, limit);
  }

  private void use(String name, String amount, long used, Optional<Long> limit) {
    html.open("div").element("dt", name).open("dd").text(amount);
    limit.ifPresent(
        most -> {
          html.element("small", " of " + Words.number(most));
          html.open("meter", "value", used, "max", most, "aria-label", name).close();
        });
    html.close().close();
  }

  private void fact(String name, String value) {
    html.open("div").element("dt", name).element("dd", value).close();
  }

  private void badge(String tone, String text) {
    html.element("li", text, "class", "badge " + tone);
  }
}
