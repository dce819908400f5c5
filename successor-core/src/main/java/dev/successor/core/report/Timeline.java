package dev.successor.core.report;

import dev.successor.api.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Writes events as they are read. An action is a step that holds all that happened until its
 * screenshot; any other event is a line. A type or a field that is not known here is still shown.
 */
final class Timeline implements Consumer<Moment> {
  private final Html html;
  private final Survey survey;
  private final Screens screens;
  private Optional<Moment> step = Optional.empty();
  private Optional<String> url = Optional.empty();
  private int steps;
  private int screenshot = -1;

  private Timeline(Html html, Survey survey, Screens screens) {
    this.html = html;
    this.survey = survey;
    this.screens = screens;
  }

  static void write(Html html, RunFolder folder, Survey survey, Screens screens) {
    var timeline = new Timeline(html, survey, screens);
    html.open("ol", "class", "timeline");
    folder.replay(timeline);
    timeline.endStep(/* observed= */ false);
    html.close();
  }

  @Override
  public void accept(Moment moment) {
    switch (moment.type()) {
      case ACTION_RESERVED -> startStep(moment);
      case OBSERVED -> observed(moment);
      case ENDED -> {
        endStep(/* observed= */ false);
        line(moment);
      }
      default -> line(moment);
    }
  }

  private void startStep(Moment moment) {
    endStep(/* observed= */ false);
    step = Optional.of(moment);
    JsonObject data = moment.data();
    JsonObject action = data.object("action");
    String kind = survey.isUnknown(moment) ? "step unknown" : "step";
    html.constant("\n").open("li", "class", kind, "id", moment.anchor(), "tabindex", 0);
    html.open("h3").element("span", Integer.toString(++steps), "class", "number").text(" ");
    Words.action(html, data);
    html.close().open("p", "class", "when");
    moment.sinceStart().ifPresent(time -> html.text(Words.seconds(time) + " · "));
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
    Moment moment = step.get();
    step = Optional.empty();
    html.close().open("div", "class", "screens");
    int before = observed ? screenshot - 1 : screenshot;
    screens.show(html, before, "Before", Optional.of(moment.data().object("action")));
    if (observed) {
      screens.show(html, screenshot, "After", Optional.empty());
    } else if (survey.isWithdrawn(moment)) {
      html.element("p", "Withdrawn before it was sent.", "class", "blank");
    } else {
      html.element("p", "Never observed. It may or may not have happened.", "class", "blank");
    }
    html.close().close();
  }

  private void observed(Moment moment) {
    screenshot++;
    line(moment);
    endStep(/* observed= */ true);
  }

  private void line(Moment moment) {
    html.constant("\n").open("li", "class", "line " + tone(moment), "id", moment.anchor());
    html.element("span", moment.sinceStart().map(Words::seconds).orElse(""), "class", "when");
    html.open("div");
    describe(moment, moment.data());
    html.close().close();
  }

  private String tone(Moment moment) {
    return switch (moment.type()) {
      case TURN_RESERVED, WRITE_RESERVED -> survey.isUnknown(moment) ? "unknown" : "plain";
      case BATCH_REFUSED, BATCH_CUT, DENIED, WITHDRAWN, STOP_REQUESTED -> "refused";
      default -> "plain";
    };
  }

  private void describe(Moment moment, JsonObject data) {
    switch (moment.type()) {
      case STARTED -> html.text("The run started.");
      case OBSERVED -> view(data);
      case TURN_RESERVED -> {
        html.text("Turn " + (data.integer("turn") + 1) + ": the model was asked.");
        html.text(survey.isUnknown(moment) ? " No answer was recorded." : "");
        rest(data, "effect", "turn", "token_bound");
      }
      case TURN_ANSWERED -> {
        html.text(Words.answer(data.string("advice")) + " ");
        html.text(
            data.has("usage")
                ? Words.count(data.object("usage").integer("total"), "token") + "."
                : "Its usage is unknown.");
        rest(data, "effect", "advice", "usage", "request_id");
      }
      case TURN_LOST -> reason("No answer came", data, "effect");
      case SUBTASK_ENDED -> {
        boolean expected = !data.strings("expectations").isEmpty();
        String outcome = data.bool("held") ? ", and its expectations held" : ", unverified";
        reason("A subtask stopped" + (expected ? outcome : ""), data, "held");
      }
      case TRAFFIC -> Requests.write(html, data);
      case WRITE_RESERVED -> {
        html.element("strong", "Write ").quote(data.string("method") + " " + data.string("url"));
        html.text(" " + Words.count(data.integer("bytes"), "byte"));
        rest(data, "effect", "method", "url", "bytes");
      }
      case WRITE_ENDED ->
          html.text(
              data.has("status")
                  ? "The site answered a write with " + data.integer("status") + "."
                  : "The site did not answer a write.");
      case BATCH_REFUSED -> reason("A batch was refused", data, "turn");
      case BATCH_CUT ->
          reason(
              "Skipped " + Words.count(data.integer("skipped"), "action"), data, "turn", "skipped");
      case ASKED -> html.text("The authority was asked: " + plain(data, "kind") + ".");
      case DENIED -> reason("The authority denied it", data, "effect", "kind");
      case WITHDRAWN -> reason("Withdrawn before it was sent", data, "effect");
      case SETTLED -> html.text("The authority was told: " + plain(data, "settlement") + ".");
      case STOP_REQUESTED -> html.element("strong", "An operator asked the run to stop.");
      case COMPLETED ->
          html.text("Completion was claimed, unverified: ").quote(data.string("completion_claim"));
      case ENDED -> {
        html.text("The run ended: " + data.string("state") + ". ");
        data.optionalString("error_message").ifPresent(html::quote);
      }
      default -> {
        html.text("Event ").quote(moment.name());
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
      html.folded("Recorded " + String.join(", ", rest.names()), rest.toString());
    }
  }

  private static String plain(JsonObject data, String field) {
    return data.string(field).replace('_', ' ');
  }
}
