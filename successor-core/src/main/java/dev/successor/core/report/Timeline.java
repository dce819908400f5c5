package dev.successor.core.report;

import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import dev.successor.core.json.JsonRecords;
import dev.successor.core.record.Activity;
import dev.successor.core.record.EventCodec;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RecordedEffect;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunEvent;
import dev.successor.spi.Authority;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Writes events as they are read. An action is a step that holds all that happened until its
 * screenshot; any other event is a line. A type or a field that is not known here is still shown.
 */
final class Timeline implements Consumer<TimelineEntry> {
  private final Html html;
  private final Activity activity;
  private final Screens screens;
  private Optional<RecordedEffect> step = Optional.empty();
  private String url = "";
  private int steps;
  private int screenshot = -1;

  private Timeline(Html html, Activity activity, Screens screens) {
    this.html = html;
    this.activity = activity;
    this.screens = screens;
  }

  static void write(Html html, RunFolder folder, Activity activity, Screens screens) {
    var timeline = new Timeline(html, activity, screens);
    html.open("ol", "class", "timeline");
    folder.replay(timeline);
    timeline.endStep(/* observed= */ false);
    html.close();
  }

  @Override
  public void accept(TimelineEntry entry) {
    Object what = entry.event() instanceof RunEvent.Finished end ? end.result() : entry.event();
    if (what instanceof RunEvent.Reserved reserved && reserved.intent() instanceof Intent.Act act) {
      startStep(entry, activity.effect(reserved.effect()).orElseThrow(), act);
      return;
    }
    if (what instanceof RunEvent.Ended) {
      endStep(/* observed= */ false);
    }
    html.constant("\n")
        .open("li", "class", "line " + tone(what), "id", TimelineEntry.anchor(entry.position()));
    html.element("span", entry.sinceStart().map(Words::seconds).orElse(""), "class", "when");
    html.open("div");
    if (what instanceof RunEvent.Reserved reserved) {
      describe(reserved.intent(), isUnknown(reserved), entry.stored());
    } else if (what instanceof Result result) {
      describe(result, entry.stored());
    } else {
      describe(entry.event(), entry.stored());
    }
    html.close().close();
    if (what instanceof Result.Observed) {
      screenshot++;
      endStep(/* observed= */ true);
    }
  }

  private void startStep(TimelineEntry entry, RecordedEffect effect, Intent.Act act) {
    endStep(/* observed= */ false);
    step = Optional.of(effect);
    JsonObject action = act.action();
    String kind = effect.status() == EffectRecord.Status.UNKNOWN ? "step unknown" : "step";
    html.constant("\n")
        .open("li", "class", kind, "id", TimelineEntry.anchor(entry.position()), "tabindex", 0);
    html.open("h3").element("span", Integer.toString(++steps), "class", "number").text(" ");
    Words.action(html, act);
    html.close().open("p", "class", "when");
    entry.sinceStart().ifPresent(time -> html.text(Words.seconds(time) + " · "));
    html.text("turn " + (act.turn() + 1));
    if (action.has("x")) {
      html.text(" · at " + action.integer("x") + ", " + action.integer("y"));
    }
    html.close();
    action.optionalString("text").ifPresent(text -> html.element("pre", text, "class", "typed"));
    rest(
        action, "type x y path button modifiers scroll_x scroll_y text keys url option".split(" "));
    rest(entry.stored(), "effect", "turn", "action", "target");
    html.open("ul");
  }

  private void endStep(boolean observed) {
    if (step.isEmpty()) {
      return;
    }
    RecordedEffect effect = step.get();
    step = Optional.empty();
    html.close().open("div", "class", "screens");
    int before = observed ? screenshot - 1 : screenshot;
    screens.show(html, before, "Before", effect.intent(Intent.Act.class).map(Intent.Act::action));
    if (observed) {
      screens.show(html, screenshot, "After", Optional.empty());
    } else if (effect.status() == EffectRecord.Status.NOT_RUN) {
      html.element("p", "Withdrawn before it was sent.", "class", "blank");
    } else {
      html.element("p", "Never observed. It may or may not have happened.", "class", "blank");
    }
    html.close().close();
  }

  private boolean isUnknown(RunEvent.Reserved reserved) {
    return activity.settlementOf(reserved.effect()) == Authority.Settlement.UNKNOWN;
  }

  private String tone(Object what) {
    if (what instanceof RunEvent.Reserved reserved && isUnknown(reserved)) {
      return "unknown";
    }
    return what instanceof RunEvent.BatchRefused
            || what instanceof RunEvent.BatchCut
            || what instanceof RunEvent.Denied
            || what instanceof RunEvent.StopRequested
            || what instanceof Result.Withdrawn
        ? "refused"
        : "plain";
  }

  private void describe(Intent intent, boolean isUnknown, JsonObject stored) {
    if (intent instanceof Intent.Call call) {
      html.text("Turn " + (call.turn() + 1) + ": the model was asked.");
      html.text(isUnknown ? " No answer was recorded." : "");
      rest(stored, "effect", "turn", "token_bound");
    } else if (intent instanceof Intent.Write write) {
      html.element("strong", "Write ").quote(write.method() + " " + write.url());
      html.text(" " + Words.count(write.bytes(), "byte"));
      rest(stored, "effect", "method", "url", "bytes");
    }
  }

  private void describe(Result result, JsonObject stored) {
    if (result instanceof Result.Observed view) {
      view(view, stored);
    } else if (result instanceof Result.Answered answer) {
      html.text(Words.answer(answer.advice().orElse("")) + " ");
      html.text(
          answer
              .usage()
              .map(used -> Words.count(used.total(), "token") + ".")
              .orElse("Its usage is unknown."));
      rest(stored, "effect", "advice", "usage", "request_id");
    } else if (result instanceof Result.Responded response) {
      html.text(
          response
              .status()
              .map(status -> "The site answered a write with " + status + ".")
              .orElse("The site did not answer a write."));
    } else {
      reason(
          result instanceof Result.Lost ? "No answer came" : "Withdrawn before it was sent",
          stored,
          "effect");
    }
  }

  private void describe(RunEvent event, JsonObject stored) {
    if (event instanceof RunEvent.Started) {
      html.text("The run started.");
    } else if (event instanceof RunEvent.SubtaskEnded subtask) {
      String outcome = subtask.held() ? ", and its expectations held" : ", unverified";
      reason(
          "A subtask stopped" + (subtask.expectations().isEmpty() ? "" : outcome), stored, "held");
    } else if (event instanceof RunEvent.Traffic traffic) {
      Requests.write(html, traffic);
    } else if (event instanceof RunEvent.BatchRefused) {
      reason("A batch was refused", stored, "turn");
    } else if (event instanceof RunEvent.BatchCut cut) {
      reason("Skipped " + Words.count(cut.skipped(), "action"), stored, "turn", "skipped");
    } else if (event instanceof RunEvent.Asked asked) {
      html.text("The authority was asked: " + asked.kind().replace('_', ' ') + ".");
    } else if (event instanceof RunEvent.Denied) {
      reason("The authority denied it", stored, "effect", "kind");
    } else if (event instanceof RunEvent.Settled settled) {
      html.text(
          "The authority was told: "
              + JsonRecords.spell(settled.settlement()).replace('_', ' ')
              + ".");
    } else if (event instanceof RunEvent.StopRequested) {
      html.element("strong", "An operator asked the run to stop.");
    } else if (event instanceof RunEvent.Completed completed) {
      html.text("Completion was claimed, unverified: ").quote(completed.completionClaim());
    } else if (event instanceof RunEvent.Ended ended) {
      html.text("The run ended: " + ended.state() + ". ");
      ended.errorMessage().ifPresent(html::quote);
    } else {
      html.text("Event ")
          .quote(event instanceof RunEvent.Unknown later ? later.type() : EventCodec.typeOf(event));
      rest(stored);
    }
  }

  private void view(Result.Observed view, JsonObject stored) {
    if (!view.sent().orElse(true)) {
      html.element("strong", "The action was not sent. ");
    }
    if (step.isEmpty()) {
      html.text("The first view was saved. ");
    } else if (stored.has("changed")) {
      html.text(view.changed() ? "The screen changed. " : "No visible change. ");
    }
    html.text(view.settled() ? "" : "The page had not settled. ");
    if (!view.url().equals(url) && !view.url().isEmpty()) {
      html.quote(view.url());
    }
    url = view.url();
    for (RunEvent.Noted note : view.notes()) {
      html.open("p", "class", "note").element("strong", Words.sentence(note.kind()) + ": ");
      html.quote(note.text()).close();
    }
    rest(stored, "effect", "file", "sha256", "changed", "settled", "url", "notes", "sent");
  }

  private void reason(String what, JsonObject stored, String... shown) {
    html.element("strong", what + ": ").element("bdi", stored.string("reason"));
    rest(stored.toBuilder().remove("reason").build(), shown);
  }

  /** Offers whatever an event holds besides the fields that were shown. */
  private void rest(JsonObject stored, String... shown) {
    JsonObject.Builder builder = stored.toBuilder();
    List.of(shown).forEach(builder::remove);
    stored.names().stream().filter(name -> !stored.has(name)).forEach(builder::remove);
    JsonObject rest = builder.build();
    if (!rest.names().isEmpty()) {
      html.folded("Recorded " + String.join(", ", rest.names()), rest.toString());
    }
  }
}
