package dev.successor.core.report;

import dev.successor.api.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The timeline of the {@link FirstLayout}. Its bytes must never change. */
final class FirstTimeline implements Consumer<TimelineEntry> {
  private final Html html;
  private final FirstLayout.Tally tally;
  private final Screens screens;
  private Optional<TimelineEntry> step = Optional.empty();
  private Optional<String> url = Optional.empty();
  private int steps;
  private int screenshot = -1;

  private FirstTimeline(Html html, FirstLayout.Tally tally, Screens screens) {
    this.html = html;
    this.tally = tally;
    this.screens = screens;
  }

  static void write(Html html, RunFolder folder, FirstLayout.Tally tally, Screens screens) {
    var timeline = new FirstTimeline(html, tally, screens);
    html.open("ol", "class", "timeline");
    folder.replay(timeline);
    timeline.endStep(/* observed= */ false);
    html.close();
  }

  @Override
  public void accept(TimelineEntry entry) {
    switch (entry.type()) {
      case "action_reserved" -> startStep(entry);
      case "observed" -> observed(entry);
      case "ended" -> {
        endStep(/* observed= */ false);
        line(entry);
      }
      default -> line(entry);
    }
  }

  private void startStep(TimelineEntry entry) {
    endStep(/* observed= */ false);
    step = Optional.of(entry);
    JsonObject data = entry.stored();
    JsonObject action = data.object("action");
    String kind = isUnknown(entry) ? "step unknown" : "step";
    html.constant("\n").open("li", "class", kind, "id", entry.anchor(), "tabindex", 0);
    html.open("h3").element("span", Integer.toString(++steps), "class", "number").text(" ");
    action(html, data);
    html.close().open("p", "class", "when");
    entry.sinceStart().ifPresent(time -> html.text(Words.seconds(time) + " · "));
    html.text("turn " + (data.integer("turn") + 1));
    if (action.has("x")) {
      html.text(" · at " + action.integer("x") + ", " + action.integer("y"));
    }
    html.close();
    action.optionalString("text").ifPresent(text -> html.element("pre", text, "class", "typed"));
    rest(
        action, "type x y path button modifiers scroll_x scroll_y text keys url option".split(" "));
    rest(data, "effect", "turn", "action", "target");
    html.open("ul");
  }

  private void endStep(boolean observed) {
    if (step.isEmpty()) {
      return;
    }
    TimelineEntry entry = step.get();
    step = Optional.empty();
    html.close().open("div", "class", "screens");
    int before = observed ? screenshot - 1 : screenshot;
    FirstLayout.show(html, screens, before, "Before", Optional.of(entry.stored().object("action")));
    if (observed) {
      FirstLayout.show(html, screens, screenshot, "After", Optional.empty());
    } else if (tally.withdrawn.contains(entry.stored().string("effect"))) {
      html.element("p", "Withdrawn before it was sent.", "class", "blank");
    } else {
      html.element("p", "Never observed. It may or may not have happened.", "class", "blank");
    }
    html.close().close();
  }

  private void observed(TimelineEntry entry) {
    screenshot++;
    line(entry);
    endStep(/* observed= */ true);
  }

  private void line(TimelineEntry entry) {
    html.constant("\n").open("li", "class", "line " + tone(entry), "id", entry.anchor());
    html.element("span", entry.sinceStart().map(Words::seconds).orElse(""), "class", "when");
    html.open("div");
    describe(entry, entry.stored());
    html.close().close();
  }

  private String tone(TimelineEntry entry) {
    return switch (entry.type()) {
      case "turn_reserved", "write_reserved" -> isUnknown(entry) ? "unknown" : "plain";
      case "batch_refused", "batch_cut", "denied", "withdrawn", "stop_requested" -> "refused";
      default -> "plain";
    };
  }

  private void describe(TimelineEntry entry, JsonObject data) {
    switch (entry.type()) {
      case "started" -> html.text("The run started.");
      case "observed" -> view(data);
      case "turn_reserved" -> {
        html.text("Turn " + (data.integer("turn") + 1) + ": the model was asked.");
        html.text(isUnknown(entry) ? " No answer was recorded." : "");
        rest(data, "effect", "turn", "token_bound");
      }
      case "turn_answered" -> {
        html.text(answer(data.string("advice")) + " ");
        html.text(
            data.has("usage")
                ? Words.count(data.object("usage").integer("total"), "token") + "."
                : "Its usage is unknown.");
        rest(data, "effect", "advice", "usage", "request_id");
      }
      case "turn_lost" -> reason("No answer came", data, "effect");
      case "subtask_ended" -> {
        boolean expected = !data.strings("expectations").isEmpty();
        String outcome = data.bool("held") ? ", and its expectations held" : ", unverified";
        reason("A subtask stopped" + (expected ? outcome : ""), data, "held");
      }
      case "traffic" -> requests(data);
      case "write_reserved" -> {
        html.element("strong", "Write ").quote(data.string("method") + " " + data.string("url"));
        html.text(" " + Words.count(data.integer("bytes"), "byte"));
        rest(data, "effect", "method", "url", "bytes");
      }
      case "write_ended" ->
          html.text(
              data.has("status")
                  ? "The site answered a write with " + data.integer("status") + "."
                  : "The site did not answer a write.");
      case "batch_refused" -> reason("A batch was refused", data, "turn");
      case "batch_cut" ->
          reason(
              "Skipped " + Words.count(data.integer("skipped"), "action"), data, "turn", "skipped");
      case "asked" -> html.text("The authority was asked: " + plain(data, "kind") + ".");
      case "denied" -> reason("The authority denied it", data, "effect", "kind");
      case "withdrawn" -> reason("Withdrawn before it was sent", data, "effect");
      case "settled" -> html.text("The authority was told: " + plain(data, "settlement") + ".");
      case "stop_requested" -> html.element("strong", "An operator asked the run to stop.");
      case "completed" ->
          html.text("Completion was claimed, unverified: ").quote(data.string("completion_claim"));
      case "ended" -> {
        html.text("The run ended: " + data.string("state") + ". ");
        data.optionalString("error_message").ifPresent(html::quote);
      }
      default -> {
        html.text("Event ").quote(entry.type());
        rest(data);
      }
    }
  }

  private void view(JsonObject data) {
    if (Boolean.FALSE.equals(data.value("sent"))) {
      html.element("strong", "The action was not sent. ");
    }
    if (step.isEmpty()) {
      html.text("The first view was saved. ");
    } else if (data.has("changed")) {
      html.text(data.bool("changed") ? "The screen changed. " : "No visible change. ");
    }
    html.text(Boolean.FALSE.equals(data.value("settled")) ? "The page had not settled. " : "");
    Optional<String> now = data.optionalString("url");
    if (!now.equals(url)) {
      now.filter(text -> !text.isEmpty()).ifPresent(html::quote);
      url = now;
    }
    for (JsonObject note : data.has("notes") ? data.objects("notes") : List.<JsonObject>of()) {
      html.open("p", "class", "note").element("strong", Words.sentence(note.string("kind")) + ": ");
      html.quote(note.string("text")).close();
    }
    rest(data, "effect", "file", "sha256", "changed", "settled", "url", "notes", "sent");
  }

  private void reason(String what, JsonObject data, String... shown) {
    html.element("strong", what + ": ").element("bdi", data.string("reason"));
    rest(data.toBuilder().remove("reason").build(), shown);
  }

  /** Offers whatever an event holds besides the fields that were shown. */
  private void rest(JsonObject data, String... shown) {
    JsonObject.Builder builder = data.toBuilder();
    List.of(shown).forEach(builder::remove);
    data.names().stream().filter(name -> !data.has(name)).forEach(builder::remove);
    JsonObject rest = builder.build();
    if (!rest.names().isEmpty()) {
      FirstLayout.folded(html, "Recorded " + String.join(", ", rest.names()), rest.toString());
    }
  }

  private static String plain(JsonObject data, String field) {
    return data.string(field).replace('_', ' ');
  }

  private boolean isUnknown(TimelineEntry reservation) {
    return tally.unknown.containsKey(reservation.stored().string("effect"));
  }

  static long reads(JsonObject traffic) {
    return traffic.objects("requests").stream().filter(request -> !request.has("refusal")).count();
  }

  static long refusals(JsonObject traffic) {
    return traffic.objects("requests").size() - reads(traffic) + traffic.integer("more_refusals");
  }

  private void requests(JsonObject traffic) {
    long refusals = refusals(traffic);
    html.open("details").open("summary");
    html.text("The page made " + Words.count(reads(traffic), "read"));
    if (refusals > 0) {
      html.text(" and ").element("strong", Words.count(refusals, "refused request"));
    }
    html.close().open("ul", "class", "requests");
    for (JsonObject request : traffic.objects("requests")) {
      html.open("li").quote(request.string("method") + " " + request.string("url")).text(" ");
      if (request.has("refusal")) {
        html.element("strong", "refused: ").element("bdi", request.string("refusal"));
      } else {
        html.text(request.integer("status") + ", " + Words.count(request.integer("bytes"), "byte"));
      }
      html.close();
    }
    if (traffic.integer("more_refusals") > 0) {
      html.element("li", Words.number(traffic.integer("more_refusals")) + " more, only counted");
    }
    html.close().close();
  }

  private static String answer(String advice) {
    return switch (advice) {
      case "act" -> "The model chose what to do.";
      case "done" -> "The model said that it was done.";
      case "malformed" -> "The model's answer was malformed.";
      case "review" -> "The model's answer needs a person to look.";
      case "failed" -> "The call to the model failed.";
      default -> "The model answered: " + advice + ".";
    };
  }

  /** Writes what a reserved action was, and what it was about to reach. */
  static void action(Html html, JsonObject reservation) {
    JsonObject action = reservation.object("action");
    String type = action.string("type");
    if (action.has("modifiers")) {
      html.element("kbd", String.join("+", action.strings("modifiers"))).text(" ");
    }
    switch (type) {
      case "click" -> {
        String button = action.string("button");
        html.text(button.equals("left") ? "Click" : Words.sentence(button) + " click");
      }
      case "keypress" ->
          html.text("Press ").element("kbd", String.join("+", action.strings("keys")));
      case "navigate" -> html.text("Open ").quote(action.string("url"));
      case "select" -> html.text("Select ").quote(action.string("option"));
      case "scroll" ->
          html.text("Scroll by " + action.integer("scroll_x") + ", " + action.integer("scroll_y"));
      default -> html.text(Words.sentence(type));
    }
    if (reservation.has("target")) {
      JsonObject target = reservation.object("target");
      html.text(action.has("x") || action.has("path") ? " on " : " in ");
      html.element("bdi", target.string("role").replaceFirst("^generic$", "the page"));
      if (!target.string("name").isEmpty()) {
        html.text(" ").quote(target.string("name"));
      }
    }
  }
}
