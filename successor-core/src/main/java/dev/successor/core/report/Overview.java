package dev.successor.core.report;

import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.receipt.SignedReceipt;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RecordedEffect;
import dev.successor.core.record.RunEvent;
import dev.successor.internal.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the receipt says of a run: its goal, its result, what it used and who signed for it. */
final class Overview {
  private static final int HEADLINE_LENGTH = 200;
  private static final int MAX_SUBTASKS = 5;

  private final Html html;
  private final RunFolder folder;
  private final JsonObject receipt;
  private final Optional<Task> task;
  private final Survey survey;

  Overview(Html html, RunFolder folder, Optional<Task> task, Survey survey) {
    this.html = html;
    this.folder = folder;
    this.receipt = folder.receipt();
    this.task = task;
    this.survey = survey;
  }

  static String stateOf(String state) {
    return switch (state) {
      case "review" -> "Ran to its end";
      case "interrupted" -> "Ended early";
      case "quarantined" -> "Ended, but not cleaned up";
      default -> Words.sentence(state);
    };
  }

  /** Names the tab. A session's task may only say that it is one, so a subtask's goal leads. */
  String title() {
    Stream<String> subtask =
        survey.subtasks.stream().flatMap(each -> each.goal().stream()).limit(1);
    return Stream.concat(subtask, Stream.of(goal()))
        .map(goal -> Text.bounded(goal, HEADLINE_LENGTH))
        .collect(Collectors.joining(" · "));
  }

  private String goal() {
    return task.map(Task::goal)
        .orElse(
            folder.isOfHarness() ? survey.title() : "The folder does not hold this run's task.");
  }

  void header() {
    String headline = Text.bounded(goal(), HEADLINE_LENGTH);
    html.open("header").element("p", "Successor run report", "class", "eyebrow").open("h1");
    Directions.lines(html, headline.equals(goal()) ? headline : headline + "…").close();
    if (!headline.equals(goal())) {
      folded("The whole goal", goal());
    }
    subtasks(survey.subtasks.subList(0, Math.min(survey.subtasks.size(), MAX_SUBTASKS)));
    if (survey.subtasks.size() > MAX_SUBTASKS) {
      String more = Words.count(survey.subtasks.size() - MAX_SUBTASKS, "more subtask");
      html.element("p", "The timeline has " + more + ".");
    }
    badges();
    html.open("p", "class", "aside");
    html.text(
        "Anyone can make a page like this. To check it, get the key from whoever ran it, and run ");
    html.element("code", "successor verify FOLDER --source-key KEY").close().close();
  }

  private void subtasks(List<RunEvent.SubtaskEnded> subtasks) {
    subtasks.forEach(each -> Narrator.remarkOn(each).words().writeTo(html.open("p")).close());
  }

  private void badges() {
    html.open("ul", "class", "badges");
    String state = stateOf(receipt.string("state"));
    int denied = survey.count(Concern.DENIED);
    if (folder.stoppedAtLimit() && receipt.string("state").equals("interrupted")) {
      badge(survey.isAlarming() ? "alarm" : "caution", "Stopped to stay under a limit");
    } else if (receipt.has("error") || survey.isAlarming()) {
      badge("alarm", state + (receipt.has("error") ? "" : ", with problems"));
    } else {
      badge(denied > 0 ? "caution" : "calm", state);
    }
    int unknown =
        count(
            effect ->
                effect.intent() instanceof Intent.Write
                    && effect.status() == EffectRecord.Status.UNKNOWN);
    if (unknown > 0) {
      badge("alarm", Words.count(unknown, "write") + " may or may not have happened");
    }
    if (denied > 0) {
      badge("caution", Words.number(denied) + " denied or held back");
    }
    switch (receipt.optionalString("isolation").orElse("")) {
      case "container" -> badge("plain", "Isolated in a container");
      case "pod" -> badge("plain", "Isolated in a pod");
      case "none" -> badge("alarm", "Not isolated");
      case "" -> badge("caution", "Isolation not recorded");
      default -> badge("caution", "Isolation: " + receipt.string("isolation"));
    }
    if (!receipt.has("test_doubles")) {
      badge("caution", "Not recorded whether this was a test");
    } else {
      receipt.strings("test_doubles").forEach(part -> badge("caution", standIn(part)));
    }
    if (Boolean.TRUE.equals(receipt.value("unattended")) && !folder.isOfHarness()) {
      badge("plain", "Task not reviewed before it started");
    }
    html.close();
  }

  private String standIn(String part) {
    return switch (part) {
      case "supplier" -> "A test: no real model";
      case "actuator" ->
          folder.isOfHarness() ? "A test: no real harness" : "A test: no real browser";
      case "journal" -> "A test: the journal was not kept";
      case "signer" -> "A test: signed with a throwaway key";
      default -> "A test: no real " + part;
    };
  }

  void result(Runnable lastScreen) {
    html.open("section", "id", "result", "class", "panel scene")
        .open("div")
        .element("h2", "Result");
    Optional<String> claim = receipt.optionalString("completion_claim");
    if (claim.isPresent()) {
      Directions.lines(html.open("blockquote"), claim.get()).close();
      String caveat = "These are the words of whoever drove the run. Nothing has checked them.";
      html.element("p", caveat, "class", "aside");
    } else if (receipt.has("audit")) {
      audit(receipt.object("audit"));
    } else {
      html.element("p", "Nobody said that the work was done.");
    }
    folder
        .text(OutputFolder.RESULT, "result_sha256")
        .ifPresent(
            json ->
                Directions.message(
                        html.element("h3", "The typed result, of which only the shape was checked")
                            .open("pre"),
                        json)
                    .close());
    folder.visibleText().ifPresent(text -> folded("The page's text at the end", text));
    limits();
    html.close();
    lastScreen.run();
    html.close();
  }

  private void audit(JsonObject audit) {
    html.open("dl", "class", "facts");
    for (String name : audit.names()) {
      Object value = audit.value(name);
      if (value instanceof Boolean yes) {
        fact(Words.sentence(name), yes ? "yes" : "no");
      } else if (value != null) {
        fact(Words.sentence(name), value.toString());
      }
    }
    html.close().open("p", "class", "aside");
    html.text(
        "The prompt, the harness's own steps and its output are in the run's private folder.");
    html.close();
  }

  private void limits() {
    html.element("h2", "Limits and use").open("dl", "class", "use");
    if (!folder.isOfHarness()) {
      use("Turns", receipt.integer("turns_reserved"), task.map(known -> (long) known.maxTurns()));
      use(
          "Actions",
          receipt.integer("actions_reserved"),
          task.map(known -> (long) known.maxActions()));
      unsent();
    }
    if (folder.hasEvents() && !folder.isOfHarness()) {
      use("Reads", survey.requests.reads(), Optional.empty());
      fact(
          "Writes sent",
          Words.number(
              count(effect -> effect.intent() instanceof Intent.Write && !isUnsent(effect))));
      use("Refused requests", survey.requests.refusals(), Optional.empty());
    }
    if (receipt.has("elapsed_milliseconds")) {
      Duration elapsed = Duration.ofMillis(receipt.integer("elapsed_milliseconds"));
      boolean died = "owner_lost".equals(receipt.value("error")) && !survey.endedTwice();
      Optional<Long> limit = task.map(known -> known.maxTime().toSeconds());
      use("Time", (died ? "At least " : "") + Words.seconds(elapsed), elapsed.toSeconds(), limit);
    }
    // A host that drives may have a model of its own, so no call on record does not mean no tokens.
    if (receipt.has("provider_usage")) {
      tokens();
    }
    if (receipt.has("retries")) {
      use("Retries", survey.activity.retries(), Optional.empty());
    }
    fact("Cost", receipt.optionalString("cost").map(this::cost).orElse("Unknown"));
    html.close();
  }

  // These figures answer to the lists at the top, where a denied action is among the denials.
  private void unsent() {
    Predicate<RecordedEffect> isUnsentAction =
        effect -> effect.intent() instanceof Intent.Act && isUnsent(effect);
    int denied = count(isUnsentAction.and(effect -> !effect.isReserved()));
    String ofThem = denied > 0 ? " (" + Words.number(denied) + " denied or held back)" : "";
    fact("Actions not sent", Words.number(count(isUnsentAction)) + ofThem);
    if (survey.count(Concern.TURN_REFUSED) > 0) {
      fact(Concern.TURN_REFUSED.heading, Words.number(survey.count(Concern.TURN_REFUSED)));
    }
  }

  // A call of unknown cost is charged at its bound.
  private String cost(String dollars) {
    boolean isKnown =
        !receipt.has("provider_usage")
            || receipt.objects("provider_usage").stream().allMatch(call -> call.has("cost"));
    return (isKnown ? "$" : "Up to $")
        + dollars
        + receipt.optionalString("max_cost").map(most -> " of $" + most).orElse("")
        + ", at the host's prices";
  }

  private static boolean isUnsent(RecordedEffect effect) {
    return effect.status() == EffectRecord.Status.NOT_RUN;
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
    if (provider.string("mode").equals("host") && provider.string("model").equals("none")) {
      fact("Driver", "The host's own program or agent. Any model that it used is not on record.");
    } else {
      fact("Driver", provider.string("mode"));
      fact("Model", (provider.string("model") + " " + provider.string("endpoint")).strip());
    }
    if (receipt.has("environment")) {
      fact("Image", receipt.object("environment").string("image"));
    }
    receipt
        .optionalString("cleanup")
        .ifPresent(how -> fact("Left running", how.equals("VERIFIED") ? "nothing" : "not known"));
    task.flatMap(Task::startUrl).ifPresent(url -> fact("Start URL", url));
    task.ifPresent(known -> fact("Input rights", known.inputRights() + ": " + known.license()));
    fact("Permit", receipt.string("commitment"));
    fact("Signed by", signer);
    html.close();
    task.map(Task::allowedUrls)
        .filter(urls -> !urls.isEmpty())
        .ifPresent(urls -> folded("URLs that the page could read", String.join("\n", urls)));
    folder.manifest().ifPresent(all -> folded("Policy, sites and settings", all.toString()));
    html.element("h3", "Even once it is verified, this page does not prove").open("ul");
    SignedReceipt.NOT_PROVED.forEach(what -> html.element("li", what));
    html.close().close();
  }

  private void folded(String summary, String text) {
    Directions.lines(html.openFold(Phrase.of(summary)).open("pre"), text).close().close().close();
  }

  private int count(Predicate<RecordedEffect> sort) {
    return survey.effects(sort).size();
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
    Directions.lines(html.open("div").element("dt", name).open("dd"), value).close().close();
  }

  private void badge(String tone, String text) {
    html.element("li", text, "class", "badge " + tone);
  }
}
