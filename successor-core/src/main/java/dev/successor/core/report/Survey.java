package dev.successor.core.report;

import dev.successor.core.record.Activity;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RecordedEffect;
import dev.successor.core.record.RunEvent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What the top of the page needs of the events, gathered before any of it is written. */
final class Survey {
  /** A remark of concern, with where it was first made. */
  record Finding(Phrase words, Passage passage) {}

  final Activity activity;
  final Requests requests;
  final Optional<String> recordDigest;
  final Map<Concern, List<Finding>> findings = new EnumMap<>(Concern.class);
  final List<RunEvent.SubtaskEnded> subtasks = new ArrayList<>();
  private final List<Passage> effects = new ArrayList<>();
  private final Set<Phrase> refused = new HashSet<>();
  private String title = "";
  private int endings;
  private Phrase lastStep = Phrase.NONE;

  Survey(RunFolder folder) {
    activity = folder.activity();
    requests = new Requests(activity);
    recordDigest = folder.replay(new Narrator(activity, requests, this::add));
  }

  private void add(Passage passage) {
    RunEvent event = passage.entry().event();
    if (event instanceof RunEvent.Started started) {
      title = started.title();
    } else if (event instanceof RunEvent.SubtaskEnded subtask) {
      subtasks.add(subtask);
    } else if (event instanceof RunEvent.Ended) {
      endings++;
    }
    passage.effect().ifPresent(unused -> effects.add(passage));
    passage
        .action()
        .ifPresent(
            action ->
                lastStep =
                    Phrase.of(". The last action before it was step " + passage.step() + ": ")
                        .plus(ActionWords.of(action)));
    boolean isToSite = passage.effect().flatMap(RecordedEffect::method).isPresent();
    for (Remark remark : passage.remarks()) {
      Phrase cause = isToSite && remark.concern() == Concern.UNKNOWN ? lastStep : Phrase.NONE;
      // A page asks again and again for what it cannot have.
      boolean isRepeat = remark.concern() == Concern.REFUSED && !refused.add(remark.words());
      if (remark.concern() != Concern.NONE && !isRepeat) {
        findings
            .computeIfAbsent(remark.concern(), unused -> new ArrayList<>())
            .add(new Finding(remark.words().plus(cause), passage));
      }
    }
  }

  /** Returns where each effect of some sort began, in order. */
  List<Passage> effects(Predicate<RecordedEffect> sort) {
    return effects.stream().filter(each -> sort.test(each.effect().orElseThrow())).toList();
  }

  List<Passage> steps() {
    return effects(effect -> effect.intent() instanceof Intent.Act);
  }

  EffectWords wordsFor(Passage passage) {
    return new EffectWords(passage.effect().orElseThrow(), activity);
  }

  /** Returns the name that the run was listed under. */
  String title() {
    return title;
  }

  /** Tells whether the run's own process wrote an end before recovery wrote another. */
  boolean endedTwice() {
    return endings > 1;
  }

  int count(Concern concern) {
    return findings.getOrDefault(concern, List.of()).size();
  }

  boolean isAlarming() {
    return findings.keySet().stream().anyMatch(concern -> concern.tone.equals("alarm"));
  }
}
