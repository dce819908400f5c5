package dev.successor.core.provider;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Advice;
import dev.successor.spi.Turn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The tool calls of one reply as one batch of actions, for a protocol that answers each call by
 * itself. A call may stand for several actions, or for none. Immutable.
 */
public final class CallBatch<C> {
  /** How a call went. */
  public enum Status {
    /** All its actions ran. */
    RAN,
    /** It is the first that did not run whole. Its words say why, and all that came after. */
    FAILED,
    /** It came after one that failed. */
    SKIPPED
  }

  /**
   * What to answer to one call.
   *
   * @param before the actions of the batch that came before it
   * @param actions those that it stands for
   * @param shown the screen after it
   */
  public record Answer<C>(
      C call,
      Status status,
      String words,
      List<Action> before,
      List<Action> actions,
      Observation shown) {}

  private record Entry<C>(C call, List<Action> actions) {}

  private final List<Entry<C>> entries;
  private final Advice advice;

  private CallBatch(List<Entry<C>> entries, Advice advice) {
    this.entries = List.copyOf(entries);
    this.advice = advice;
  }

  /**
   * Reads calls in order. If one cannot be read, none has any actions. A model cannot know how many
   * actions a call stands for, so if only that overfills the batch, it is cut and the model is
   * told.
   *
   * @param reader is given a call and the actions before it, and throws in words for the model
   */
  public static <C> CallBatch<C> read(
      List<C> calls, BiFunction<C, List<Action>, List<Action>> reader, ActionPolicy policy) {
    List<Entry<C>> entries = new ArrayList<>();
    List<Action> all = new ArrayList<>();
    for (C call : calls) {
      try {
        List<Action> actions = reader.apply(call, Collections.unmodifiableList(all));
        entries.add(new Entry<>(call, actions));
        // One past the limit is enough for the session to refuse the batch.
        actions.stream().limit(Math.max(0, policy.maxBatch() + 1 - all.size())).forEach(all::add);
      } catch (SuccessorException e) {
        return new CallBatch<>(
            calls.stream().map(unread -> new Entry<>(unread, List.of())).toList(),
            Advice.malformed("call " + (entries.size() + 1) + ": " + e.getMessage()));
      }
    }
    boolean cut = calls.size() <= policy.maxBatch() && all.size() > policy.maxBatch();
    return new CallBatch<>(entries, Advice.act(cut ? all.subList(0, policy.maxBatch()) : all));
  }

  /** Returns the batch, or why it could not be read. */
  public Advice advice() {
    return advice;
  }

  /** Returns an answer for each call. The last that is not skipped also tells of the page. */
  public List<Answer<C>> answers(Turn turn, TurnReport.Parts report) {
    List<Answer<C>> answers = new ArrayList<>();
    List<ActionResult> results = turn.results();
    int first = 0;
    boolean failed = false;
    for (Entry<C> entry : entries) {
      int end = Math.min(first + entry.actions.size(), results.size());
      List<ActionResult> own = results.subList(first, end);
      boolean allRan = turn.refusal().isEmpty() && own.stream().allMatch(CallBatch::ran);
      boolean last = answers.size() == entries.size() - 1;
      Status status = Status.RAN;
      String words = last ? report.from(first) : report.of(first, end);
      Observation shown = turn.observation();
      if (failed) {
        status = Status.SKIPPED;
        words = "";
      } else if (!allRan || own.size() < entry.actions.size()) {
        failed = true;
        status = Status.FAILED;
        String cut = allRan ? Phrase.CALL_CUT.with(own.size(), entry.actions.size()) + "\n" : "";
        words = (cut + report.from(first)).strip();
      } else if (!last && end > 0) {
        shown = results.get(end - 1).observation();
      }
      List<Action> before = results.stream().limit(first).map(ActionResult::action).toList();
      answers.add(new Answer<>(entry.call, status, words, before, entry.actions, shown));
      first = end;
    }
    return answers;
  }

  private static boolean ran(ActionResult result) {
    return result.status() == ActionResult.Status.OBSERVED;
  }
}
