package dev.successor.core.run;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.core.permit.Plan;
import dev.successor.core.policy.ActionRules;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RunEvent;
import dev.successor.internal.Text;
import dev.successor.spi.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Judges each batch whole, then passes its actions through the gate one at a time. Models and hosts
 * alike act through here. A failure does not throw: it halts the run and shows in the results.
 */
final class ActionRunner {
  /**
   * What a caller adds to a batch.
   *
   * @param effectId the ID that a gateway gave to its one action
   * @param isStillMeant asked after each wait on the authority
   * @param isCancelled once true, nothing more is sent
   */
  record Conditions(
      Optional<String> effectId, BooleanSupplier isStillMeant, BooleanSupplier isCancelled) {
    static final Conditions NONE = new Conditions(Optional.empty(), () -> true, () -> false);
  }

  private static final int REFUSALS_IN_A_ROW = 3;
  private static final int MAX_REASON = 4000;

  private final Plan plan;
  private final ActionRules rules;
  private final RunParts run;
  private final RecordedComputer computer;
  private int refusals;

  ActionRunner(Plan plan, RunParts run, RecordedComputer computer) {
    this.plan = plan;
    this.rules = new ActionRules(plan.briefing());
    this.run = run;
    this.computer = computer;
  }

  /** Runs a batch, and returns what its driver is to be shown next. */
  Turn run(int turn, List<Action> batch, Conditions conditions) {
    Optional<SuccessorException> objection = objection(batch);
    if (objection.isPresent()) {
      return refuse(turn, batch, objection.get());
    }
    List<ActionResult> results = new ArrayList<>();
    try {
      runAll(turn, batch, conditions, results);
      refusals = 0;
    } catch (EffectGate.Refused refused) {
      boolean cancelled = refused.failure.code() == ErrorCode.ABANDONED;
      if (results.isEmpty() && !cancelled) {
        return refuse(turn, batch, refused.failure);
      }
      skipRest(batch, results, refused.failure);
      if (!cancelled) {
        run.listeners().tell(Progress.Kind.REFUSED, "refused: " + refused.failure.getMessage());
        countRefusal(refused.failure);
      }
    } catch (SuccessorException e) {
      skipRest(batch, results, redact(run.stop().halt(e)));
    }
    return Turn.of(computer.shown(), results);
  }

  /** Spends a turn on a batch of which nothing runs. */
  Turn refuse(int turn, List<Action> batch, SuccessorException why) {
    SuccessorException refusal = redact(why);
    try {
      decline(turn, refusal);
      countRefusal(refusal);
    } catch (SuccessorException e) {
      run.stop().halt(e);
    }
    List<ActionResult> results = new ArrayList<>();
    skipRest(batch, results, refusal);
    return Turn.of(computer.shown(), results).withRefusal(refusal.getMessage());
  }

  /** Spends a turn on a refusal without holding it against the driver, and returns its reason. */
  String decline(int turn, SuccessorException why) {
    String reason = redact(why).getMessage();
    run.log().append(new RunEvent.BatchRefused(turn, reason));
    run.listeners().tell(Progress.Kind.REFUSED, "refused: " + reason);
    return reason;
  }

  private Optional<SuccessorException> objection(List<Action> batch) {
    Function<Action, JsonObject> recorded =
        each -> run.redactor().action(each, Optional.empty()).toJson();
    return rules
        .objection(batch)
        .map(reason -> new SuccessorException(ErrorCode.ACTION_REFUSED, reason))
        .or(() -> unreadableDownload(batch))
        .or(() -> run.budget().objection(batch.stream().map(recorded).toList()));
  }

  private Optional<SuccessorException> unreadableDownload(List<Action> batch) {
    try {
      batch.stream()
          .filter(each -> each.type() == Action.Type.READ_DOWNLOAD)
          .map(Action::download)
          .distinct()
          .forEach(computer.downloads()::read);
      return Optional.empty();
    } catch (SuccessorException e) {
      return Optional.of(new SuccessorException(ErrorCode.ACTION_REFUSED, e.getMessage()));
    }
  }

  /** Returns the view for an action's result, which has the text that the action reads. */
  private Observation withTextRead(Action action, Observation shown) {
    if (action.type() != Action.Type.READ_DOWNLOAD) {
      return shown;
    }
    String text = computer.downloads().read(action.download()).text();
    int start = text.offsetByCodePoints(0, Math.min(action.offset(), Text.length(text)));
    return shown.toBuilder().text(text.substring(start)).build();
  }

  private void runAll(
      int turn, List<Action> batch, Conditions conditions, List<ActionResult> results)
      throws EffectGate.Refused {
    var targets = new BatchTargets(batch, computer);
    for (Action action : batch) {
      Optional<Target> target = computer.locate(action);
      Optional<String> lost = targets.lost(results.size(), target);
      if (lost.isPresent()) {
        String reason = run.redactor().pageText(lost.get(), MAX_REASON);
        run.log().append(new RunEvent.BatchCut(turn, batch.size() - results.size(), reason));
        run.listeners().tell(Progress.Kind.REFUSED, "skipped the rest of the batch: " + reason);
        skipRest(batch, results, new SuccessorException(ErrorCode.STALE_OBSERVATION, reason));
        return;
      }
      BooleanSupplier isStillAimed =
          () -> computer.locate(action).equals(target) && conditions.isStillMeant().getAsBoolean();
      var aimed =
          new EffectRequest.AimedAction(conditions.effectId(), action, target, isStillAimed);
      runOne(turn, aimed, conditions.isCancelled(), results::add);
    }
  }

  private void runOne(
      int turn,
      EffectRequest.AimedAction aimed,
      BooleanSupplier isCancelled,
      Consumer<ActionResult> result)
      throws EffectGate.Refused {
    Action action = aimed.action();
    Redactor redactor = run.redactor();
    Optional<Target> shownTarget = aimed.target().map(redactor::forDriver);
    Optional<Intent.Aimed> recordedTarget = aimed.target().map(on -> redactor.target(action, on));
    // The authority may quote a password, so it is hidden from now on, unless it is never typed.
    Runnable forgetPassword = redactor.learnPassword(action, aimed.target(), this::pageWords);
    Action recorded = redactor.action(action, aimed.target());
    run.listeners()
        .tell(Progress.Kind.ACTING, recorded + shownTarget.map(on -> " on " + on).orElse(""));
    var intent = new Intent.Act(turn, recorded.toJson(), recordedTarget);
    var sent = new AtomicBoolean();
    try {
      RecordedComputer.View view =
          run.gate()
              .pass(
                  EffectRequest.action(intent, computer.real(), aimed, isCancelled),
                  () -> {
                    sent.set(true);
                    return computer.perform(action);
                  });
      computer.show(view);
      result.accept(
          RecordedComputer.whyNotSent(view.shown())
              .map(why -> ActionResult.notRun(action, why).withError(ErrorCode.ACTION_REFUSED))
              .orElseGet(
                  () ->
                      ActionResult.observed(
                          action,
                          shownTarget.orElse(null),
                          withTextRead(action, view.shown()),
                          view.recorded().changed())));
    } catch (EffectGate.Refused refused) {
      forgetPassword.run();
      throw refused;
    } catch (SuccessorException e) {
      if (sent.get()) {
        result.accept(ActionResult.unknown(action, redact(e).getMessage()).withError(e.code()));
      }
      throw e;
    }
  }

  // A button's name is not always in the page's text.
  private String pageWords() {
    Observation page = computer.real();
    Stream<String> names =
        plan.computer().actionTypes().contains(Action.Type.FILL)
                && !computer.shows(Note.Kind.DIALOG_OPEN)
            ? computer.controls().all().stream().map(Control::name)
            : Stream.empty();
    return Stream.concat(Stream.of(page.url(), page.text()), names).collect(joining("\n"));
  }

  private void countRefusal(SuccessorException why) {
    refusals++;
    if (plan.terms().policy() == ActionPolicy.STRICT) {
      run.stop().halt(why);
    } else if (refusals == REFUSALS_IN_A_ROW) {
      String message = "three batches in a row were refused, the last because " + why.getMessage();
      run.stop().halt(new SuccessorException(why.code(), message, why.getCause()));
    }
  }

  private SuccessorException redact(SuccessorException why) {
    String message = run.redactor().message(why.getMessage(), MAX_REASON);
    return new SuccessorException(why.code(), message, why.getCause());
  }

  private static void skipRest(
      List<Action> batch, List<ActionResult> results, SuccessorException why) {
    for (Action skipped : batch.subList(results.size(), batch.size())) {
      results.add(ActionResult.notRun(skipped, why.getMessage()).withError(why.code()));
    }
  }
}
