package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.internal.Text;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The report as the first release wrote it. That release signed no hash of it, so verification has
 * to render it again, and its bytes must never change. It reads events as they were stored and not
 * through the fold, which is free to learn more.
 */
final class FirstLayout {
  private static final String STYLE = Html.resource("first-layout.css");
  private static final List<String> NOT_PROVED =
      List.of(
          "that the goal was met, or that the claim of completion is true",
          "that the signer's host was honest, its clock right or its key never stolen",
          "that what a page showed was true, or what a site did with a write",
          "whether an effect that was reserved and never observed happened",
          "what the run cost",
          "that there was no other run, and no later record of this one");

  /** What that release made of a run's events. */
  static final class Tally {
    final Map<String, TimelineEntry> unknown = new LinkedHashMap<>();
    final Set<String> withdrawn = new HashSet<>();
    private long reads;
    private long writes;
    private long refusedRequests;
    private long refusedBatches;

    private void add(TimelineEntry entry) {
      JsonObject data = entry.stored();
      switch (entry.type()) {
        case "turn_reserved", "action_reserved" ->
            unknown.put(entry.stored().string("effect"), entry);
        case "write_reserved" -> {
          unknown.put(entry.stored().string("effect"), entry);
          writes++;
        }
        case "turn_answered", "observed" ->
            data.optionalString("effect").ifPresent(unknown::remove);
        case "write_ended" -> {
          if (data.has("status")) {
            unknown.remove(entry.stored().string("effect"));
          }
        }
        case "withdrawn" -> {
          unknown.remove(entry.stored().string("effect"));
          withdrawn.add(entry.stored().string("effect"));
        }
        case "traffic" -> {
          reads += FirstTimeline.reads(data);
          refusedRequests += FirstTimeline.refusals(data);
        }
        case "batch_refused", "batch_cut" -> refusedBatches++;
        default -> {}
      }
    }
  }

  private final Html html;
  private final RunFolder folder;
  private final JsonObject receipt;
  private final Optional<Task> task;
  private final String signer;
  private final Tally tally = new Tally();

  FirstLayout(Html html, RunFolder folder, String signer) {
    this.html = html;
    this.folder = folder;
    this.receipt = folder.receipt();
    this.task = folder.task();
    this.signer = signer;
  }

  void write() {
    folder.replay(tally::add);
    var screens = new Screens(folder, task.map(Task::viewport).orElse(Viewport.DEFAULT));
    html.head("Run " + receipt.string("run_id"), STYLE);
    html.open("body");
    header();
    html.open("nav", "aria-label", "Sections");
    html.element("a", "Unknown effects", "href", "#unknown");
    html.element("a", "Result", "href", "#result").element("a", "Timeline", "href", "#timeline");
    html.element("a", "The record", "href", "#record");
    html.open("label").empty("input", "type", "checkbox", "id", "large");
    html.text(" Full-size screens").close().close();

    html.open("main");
    unknownEffects();
    result(screens);
    html.open("section", "id", "timeline").element("h2", "Timeline");
    if (screens.linked() > 0) {
      String note = " did not fit in this page, and show only while it is in the run's folder.";
      html.element("p", Words.count(screens.linked(), "early screenshot") + note, "class", "aside");
    }
    FirstTimeline.write(html, folder, tally, screens);
    html.close();
    record();
    html.close().constant("\n");
    screens.define(html);
    html.close().close().constant("\n");
  }

  private void header() {
    String goal = task.map(Task::goal).orElse("The folder does not hold this run's task.");
    String headline = Text.bounded(goal, 200);
    html.open("header").element("p", "Successor run report", "class", "eyebrow");
    html.element("h1", headline.equals(goal) ? goal : headline + "…", "dir", "auto");
    if (!headline.equals(goal)) {
      folded(html, "The whole goal", goal);
    }
    html.open("ul", "class", "badges");
    String state = receipt.string("state");
    boolean review = state.equals("review");
    badge(review ? "calm" : "alarm", review ? "Awaits your review" : Words.sentence(state));
    switch (receipt.optionalString("isolation").orElse("")) {
      case "container" -> badge("plain", "Isolated in a container");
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

  private void unknownEffects() {
    boolean quarantined = "FAILED".equals(receipt.value("cleanup"));
    boolean none = tally.unknown.values().isEmpty() && !quarantined;
    html.open("section", "id", "unknown", "class", none ? "panel clear" : "panel unknown");
    html.element("h2", none ? "No unknown effects" : "Unknown effects");
    if (none) {
      html.element("p", "The record shows how every reserved effect ended.").close();
      return;
    }
    html.element("p", "Find out what became of these before the task is run again.").open("ul");
    for (TimelineEntry effect : tally.unknown.values()) {
      html.open("li").open("a", "href", "#" + effect.anchor());
      JsonObject data = effect.stored();
      switch (effect.type()) {
        case "action_reserved" -> {
          FirstTimeline.action(html, data);
          html.close().text(" may have happened, and was never observed.");
        }
        case "write_reserved" -> {
          html.text("The write ").quote(data.string("method") + " " + data.string("url"));
          html.close().text(" may have reached the site, and no answer was recorded.");
        }
        default -> {
          html.text("The call to the model in turn " + (data.integer("turn") + 1));
          html.close().text(" may have been billed, and no answer was recorded.");
        }
      }
      html.close();
    }
    if (quarantined) {
      html.element("li", "The computer could not be shown to be gone. Recover the run.");
    }
    html.close().close();
  }

  private void result(Screens screens) {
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
    folder.visibleText().ifPresent(text -> folded(html, "The page's text at the end", text));
    limits();
    html.close();
    screens.last().ifPresent(last -> show(html, screens, last, "Last screen", Optional.empty()));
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
    use("Reads", tally.reads, Optional.empty());
    use("Writes", tally.writes, Optional.empty());
    use("Refused requests", tally.refusedRequests, Optional.empty());
    use("Refused batches", tally.refusedBatches, Optional.empty());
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

  private void record() {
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
        .ifPresent(urls -> folded(html, "URLs that the page could read", String.join("\n", urls)));
    folder
        .manifest()
        .ifPresent(all -> folded(html, "The manifest: policy, sites and settings", all.toString()));

    html.element("h2", "What this page is worth").open("p");
    html.text("Anyone can make a page like this. To trust it, get the key from its owner and run ");
    html.element("code", "successor verify DIR --source-key KEY");
    html.text(", which checks this page too. Even then, a receipt does not prove:");
    html.close().open("ul");
    NOT_PROVED.forEach(what -> html.element("li", what));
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

  static void folded(Html html, String summary, String text) {
    html.open("details").element("summary", summary).element("pre", text).close();
  }

  static void show(
      Html html, Screens screens, int number, String caption, Optional<JsonObject> action) {
    if (screens.has(number)) {
      String label = caption + ", " + OutputFolder.screenshotName(number);
      html.open("figure");
      screens.open(html, number, "role", "img", "aria-label", label);
      action.ifPresent(sent -> Screens.draw(html, sent));
      html.close().element("figcaption", label).close();
    }
  }
}
