package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.core.record.Activity;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RecordedEffect;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Puts a run's events into words, one at a time. An effect is told where it began, with the end
 * that the fold gives it. An event or a field that has no words here is shown as it was recorded.
 */
final class Narrator implements Consumer<TimelineEntry> {
  // The fields of effects and views that are either put into words or of no use to a reader.
  private static final Set<String> WORDED =
      Set.of(
          ("effect kind turn action target evidence reason token_bound advice usage request_id"
                  + " method url bytes cost cost_bound retry error unbilled concern actions name status file sha256 changed settled notes sent")
              .split(" "));

  private final Activity activity;
  private final Requests requests;
  private final Consumer<Passage> listener;
  private final Map<String, String> kindAsked = new HashMap<>();
  private Optional<String> whyNotSent = Optional.empty();
  private String url = "";
  private int step;
  private boolean isInStep;

  Narrator(Activity activity, Requests requests, Consumer<Passage> listener) {
    this.activity = activity;
    this.requests = requests;
    this.listener = listener;
  }

  /** Says what became of a subtask's expectations. */
  static Remark remarkOn(RunEvent.SubtaskEnded subtask) {
    Phrase words = Phrase.of("Subtask ").quote(subtask.goal().orElse(""));
    for (String expected : subtask.expectations()) {
      words = words.text(", expecting ").message(expected);
    }
    boolean isChecked = !subtask.expectations().isEmpty();
    String held = subtask.heldAtStart() ? "Held, as it did before the subtask began" : "Held";
    String verdict = subtask.held() ? held : "Not seen to hold";
    return new Remark(
        isChecked && !subtask.held() ? Concern.UNMET : Concern.NONE,
        words
            .text(": ")
            .plus(Phrase.lead(isChecked ? verdict : "Not checked, as nothing was expected"))
            .text(". It stopped because: ")
            .message(subtask.reason()));
  }

  @Override
  public void accept(TimelineEntry entry) {
    RunEvent event = entry.event();
    Optional<RecordedEffect> effect =
        begunBy(event).filter(each -> each.position() == entry.position());
    if (effect.flatMap(each -> each.intent(Intent.Act.class)).isPresent()) {
      step++;
      isInStep = true;
      whyNotSent = effect.get().reason();
    }
    String after = step == 0 ? "Start" : "After step " + step;
    String place = isInStep ? "Step " + step : after;
    List<Remark> remarks = new ArrayList<>();
    effect.ifPresent(each -> remarks.addAll(new EffectWords(each, activity).remarks()));
    if (event instanceof RunEvent.Finished end) {
      remarks.addAll(remarksOn(end.effect(), end.result(), entry.stored()));
    } else if (effect.isEmpty()) {
      remarks.addAll(remarksOn(entry));
    }
    if (effect.isPresent() || event instanceof RunEvent.Finished || event instanceof Result) {
      unworded(entry.stored()).ifPresent(remarks::add);
    }
    isInStep &= !(entry.isView() || event instanceof RunEvent.BatchRefused);
    listener.accept(new Passage(entry, step, place, effect, remarks));
  }

  private Optional<RecordedEffect> begunBy(RunEvent event) {
    if (event instanceof RunEvent.Denied denied) {
      return activity.effect(denied.effect());
    } else if (event instanceof RunEvent.Finished end) {
      return activity.effect(end.effect());
    }
    return event instanceof RunEvent.Reserved reserved
        ? activity.effect(reserved.effect())
        : Optional.empty();
  }

  private List<Remark> remarksOn(String effect, Result result, JsonObject stored) {
    if (result instanceof Result.Observed view) {
      return remarksOn(view, stored);
    } else if (!(result instanceof Result.Withdrawn withdrawn)
        || activity.effect(effect).isPresent()) {
      return List.of();
    } else {
      // It was given up while the host was deciding, and the first release recorded only its kind.
      String kind = kindAsked.getOrDefault(effect, "effect");
      List<Remark> remarks = new ArrayList<>();
      EffectWords.answersIn(stored.value("evidence"))
          .forEach(answer -> remarks.add(EffectWords.remarkOn(answer)));
      whyNotSent = Optional.of(withdrawn.reason());
      Phrase lead = Phrase.lead(Words.sentence(kind) + " put to the host, and not sent: ");
      remarks.add(new Remark(Concern.DENIED, lead.message(withdrawn.reason())));
      return remarks;
    }
  }

  private List<Remark> remarksOn(Result.Observed view, JsonObject stored) {
    boolean wasSent = view.sent().orElse(true);
    Phrase words = Phrase.NONE;
    if (isInStep && wasSent && stored.has("changed")) {
      words = words.text(view.changed() ? "The screen changed. " : "No visible change. ");
    }
    words = words.text(view.settled() ? "" : "The page was still busy. ");
    if (!view.url().equals(url) && !view.url().isEmpty()) {
      words = words.text("Now at ").quote(view.url());
    }
    url = view.url();
    return Stream.concat(
            Stream.of(words).filter(said -> !said.equals(Phrase.NONE)).map(Remark::plain),
            view.notes().stream()
                .filter(note -> wasSent || !NoteWords.saysWhyNotSent(note))
                .map(NoteWords::of))
        .toList();
  }

  private List<Remark> remarksOn(TimelineEntry entry) {
    RunEvent event = entry.event();
    if (event instanceof Result.Observed view) {
      return remarksOn(view, entry.stored());
    } else if (event instanceof RunEvent.Traffic traffic) {
      return requests.remarksOn(traffic);
    } else if (event instanceof RunEvent.Asked asked) {
      kindAsked.put(asked.effect(), asked.kind());
      return List.of();
    } else if (event instanceof RunEvent.Settled || event instanceof RunEvent.SocketUsed) {
      return List.of();
    } else if (event instanceof RunEvent.BatchRefused refused) {
      boolean isTold = whyNotSent.filter(refused.reason()::endsWith).isPresent();
      whyNotSent = Optional.empty();
      String lead = "Nothing asked for in turn " + (refused.turn() + 1) + " was sent: ";
      return isTold ? List.of() : List.of(refusal(lead, refused.reason()));
    } else if (event instanceof RunEvent.BatchCut cut) {
      return List.of(refusal(Words.count(cut.skipped(), "action") + " skipped: ", cut.reason()));
    } else if (event instanceof RunEvent.SubtaskEnded subtask) {
      return List.of(remarkOn(subtask));
    } else if (event instanceof RunEvent.Completed completed) {
      return Stream.concat(
              completed.notes().orElse(List.of()).stream().map(NoteWords::of),
              Stream.of(Remark.plain(Phrase.of("The work was said to be done."))))
          .toList();
    } else if (event instanceof RunEvent.Audited ended) {
      return List.of(
          Boolean.TRUE.equals(ended.audit().value("audited"))
              ? Remark.plain(Phrase.of("The harness ended, and its steps were audited."))
              : new Remark(
                  Concern.OTHER,
                  Phrase.of("Nothing audited the harness: its result is its own word.")));
    } else if (event instanceof RunEvent.StateSaved state) {
      String what =
          Words.count(state.cookies(), "cookie")
              + " and the storage of "
              + Words.count(state.origins(), "site");
      return List.of(Remark.plain(Phrase.of("Saved to the host's file: " + what + ".")));
    } else if (event instanceof RunEvent.Started) {
      return List.of(Remark.plain(Phrase.of("The run started.")));
    } else if (event instanceof RunEvent.StopRequested) {
      return List.of(Remark.plain(Phrase.lead("An operator asked the run to stop.")));
    } else if (event instanceof RunEvent.Ended ended) {
      Phrase words =
          Phrase.of(Overview.stateOf(ended.state()) + (ended.error().isPresent() ? ": " : "."));
      return List.of(Remark.plain(words.message(ended.errorMessage().orElse(""))));
    }
    Phrase words = Phrase.of("Event ").quote(entry.type()).text(", as recorded: ");
    return List.of(new Remark(Concern.OTHER, words.quote(entry.stored().toString())));
  }

  private static Remark refusal(String lead, String reason) {
    return new Remark(Concern.TURN_REFUSED, Phrase.lead(lead).message(reason));
  }

  private static Optional<Remark> unworded(JsonObject stored) {
    List<String> names =
        stored.names().stream().filter(name -> stored.has(name) && !WORDED.contains(name)).toList();
    List<Phrase> values =
        names.stream()
            .map(name -> Phrase.of(name + " ").quote(String.valueOf(stored.value(name))))
            .toList();
    return Optional.of(Remark.folded("Also recorded: " + String.join(", ", names), values))
        .filter(unused -> !names.isEmpty());
  }
}
