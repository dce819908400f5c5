package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.core.policy.ActionRules;
import dev.successor.core.record.EventType;
import dev.successor.core.record.RunFold;
import dev.successor.spi.Effect;
import dev.successor.spi.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Judges each batch whole, then runs it one reserved action at a time. Models and hosts alike act
 * through here. A failure does not throw: it halts the watch and shows in the results.
 */
final class Batches {
  private static final int REFUSALS_IN_A_ROW = 3;

  private final Scene scene;
  private final Screen screen;
  private final ActionRules rules;
  private final Room room;
  private int refusals;

  Batches(Scene scene, Screen screen) {
    this.scene = scene;
    this.screen = screen;
    this.rules = new ActionRules(scene.plan().briefing());
    this.room =
        new Room(scene.plan().task().maxTurns(), scene.plan().terms().handoff().isPresent());
  }

  /** Returns the number of the next turn, from 0, or fails if the turns are spent. */
  int nextTurn() {
    int turn = scene.log().read(RunFold::turns);
    if (turn >= scene.plan().task().maxTurns()) {
      throw new SuccessorException(
          ErrorCode.BUDGET_SPENT, "the run's " + turn + " turns are spent; see max_turns");
    }
    return turn;
  }

  /**
   * Runs a batch, and returns what its driver is to be shown next.
   *
   * @param effectId the ID that a gateway gave to the batch's one action
   */
  Turn run(int turn, List<Action> batch, Optional<String> effectId) {
    return run(turn, batch, effectId, () -> true);
  }

  /** Runs one action, unless what it was meant for changes while the authority is deciding. */
  ActionResult runOne(int turn, Action action, BooleanSupplier isStillMeant) {
    return run(turn, List.of(action), Optional.empty(), isStillMeant).results().get(0);
  }

  private Turn run(
      int turn, List<Action> batch, Optional<String> effectId, BooleanSupplier isStillMeant) {
    Optional<SuccessorException> objection = objection(batch);
    if (objection.isPresent()) {
      return refuse(turn, batch, objection.get());
    }
    List<ActionResult> results = new ArrayList<>();
    try {
      runAll(turn, batch, effectId, isStillMeant, results);
      refusals = 0;
    } catch (EffectGate.Denied denied) {
      if (results.isEmpty()) {
        return refuse(turn, batch, denied.asFailure());
      }
      skipRest(batch, results, denied.asFailure());
      scene.announcer().tell(Progress.Kind.REFUSED, "refused: " + denied.asFailure().getMessage());
      countRefusal(denied.asFailure());
    } catch (SuccessorException e) {
      skipRest(batch, results, scene.watch().halt(e));
    }
    return Turn.of(screen.latest(), results);
  }

  /** Spends a turn on a batch of which nothing runs. */
  Turn refuse(int turn, List<Action> batch, SuccessorException why) {
    var refusal = new SuccessorException(why.code(), scrub(why));
    try {
      decline(turn, refusal);
      countRefusal(refusal);
    } catch (SuccessorException e) {
      scene.watch().halt(e);
    }
    List<ActionResult> results = new ArrayList<>();
    skipRest(batch, results, refusal);
    return Turn.of(screen.latest(), results).withRefusal(refusal.getMessage());
  }

  /** Spends a turn on a refusal without holding it against the driver, and returns its reason. */
  String decline(int turn, SuccessorException why) {
    String reason = scrub(why);
    scene
        .log()
        .append(
            EventType.BATCH_REFUSED,
            JsonObject.builder().put("turn", turn).put("reason", reason).build());
    scene.announcer().tell(Progress.Kind.REFUSED, "refused: " + reason);
    return reason;
  }

  private String scrub(SuccessorException why) {
    return scene.redactor().scrub(why.getMessage(), 4000);
  }

  private Optional<SuccessorException> objection(List<Action> batch) {
    return rules
        .objection(batch)
        .map(reason -> new SuccessorException(ErrorCode.ACTION_REFUSED, reason))
        .or(
            () ->
                overBudget(batch).map(why -> new SuccessorException(ErrorCode.BUDGET_SPENT, why)));
  }

  private Optional<String> overBudget(List<Action> batch) {
    int most = scene.plan().task().maxActions();
    int left = most - scene.log().read(RunFold::actions);
    if (batch.size() > left) {
      return Optional.of(
          "the batch needs "
              + batch.size()
              + " of the run's "
              + most
              + " actions, and "
              + left
              + " are left");
    }
    List<Action> recorded =
        batch.stream()
            .map(action -> scene.redactor().recordable(action, Optional.empty()))
            .toList();
    return room.fits(recorded)
        ? Optional.empty()
        : Optional.of("the receipt has no room left for this batch");
  }

  private void runAll(
      int turn,
      List<Action> batch,
      Optional<String> effectId,
      BooleanSupplier isStillMeant,
      List<ActionResult> results)
      throws EffectGate.Denied {
    var aim = new Aim(batch, screen);
    for (Action action : batch) {
      Optional<Target> target = screen.locate(action);
      Optional<String> lost = aim.lost(results.size(), target);
      if (lost.isPresent()) {
        cut(turn, batch.size() - results.size(), lost.get());
        skipRest(batch, results, new SuccessorException(ErrorCode.STALE_OBSERVATION, lost.get()));
        return;
      }
      Effect effect =
          scene
              .gate()
              .propose(Effect.Kind.ACTION, Optional.of(screen.latest()))
              .doing(effectId, action, target);
      reserve(turn, effect, action, isStillMeant);
      try {
        results.add(screen.perform(effect, action));
      } catch (SuccessorException e) {
        results.add(ActionResult.unknown(action, e.getMessage()).withError(e.code()));
        throw e;
      }
      scene.gate().settle(effect);
    }
  }

  private void reserve(int turn, Effect effect, Action action, BooleanSupplier isStillMeant)
      throws EffectGate.Denied {
    Optional<Target> target = effect.target();
    Action recorded = scene.redactor().recordable(action, target);
    if (!room.fits(List.of(recorded))) {
      throw new SuccessorException(ErrorCode.BUDGET_SPENT, "the receipt has no room left");
    }
    scene
        .announcer()
        .tell(Progress.Kind.ACTING, recorded + target.map(found -> " on " + found).orElse(""));
    JsonObject intent =
        JsonObject.builder()
            .put("turn", turn)
            .put("action", recorded.toJson())
            .put("target", target.map(Batches::toJson).orElse(null))
            .build();
    scene
        .gate()
        .pass(
            effect,
            EventType.ACTION_RESERVED,
            intent,
            () -> screen.locate(action).equals(target) && isStillMeant.getAsBoolean());
    room.take(recorded);
  }

  private void cut(int turn, int skipped, String reason) {
    scene
        .log()
        .append(
            EventType.BATCH_CUT,
            JsonObject.builder()
                .put("turn", turn)
                .put("skipped", skipped)
                .put("reason", reason)
                .build());
    scene.announcer().tell(Progress.Kind.REFUSED, "skipped the rest of the batch: " + reason);
  }

  private void countRefusal(SuccessorException why) {
    refusals++;
    if (scene.plan().terms().policy() == ActionPolicy.STRICT) {
      scene.watch().halt(why);
    } else if (refusals == REFUSALS_IN_A_ROW) {
      String message = "three batches in a row were refused, the last because " + why.getMessage();
      scene.watch().halt(new SuccessorException(why.code(), message));
    }
  }

  private static void skipRest(
      List<Action> batch, List<ActionResult> results, SuccessorException why) {
    for (Action skipped : batch.subList(results.size(), batch.size())) {
      results.add(ActionResult.notRun(skipped, why.getMessage()).withError(why.code()));
    }
  }

  private static JsonObject toJson(Target target) {
    return JsonObject.builder().put("role", target.role()).put("name", target.name()).build();
  }
}
