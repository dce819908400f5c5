package dev.successor.core.record;

import dev.successor.api.Download;
import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import dev.successor.core.json.CanonicalJson;
import dev.successor.internal.Dollars;
import dev.successor.internal.Require;
import dev.successor.spi.Authority.Settlement;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The part of a run's fold that says what it did, and what became of it. Not thread-safe. */
public final class Activity {
  private static final int MAX_REFUSED_URLS = 100;

  private final String runId;
  private final EffectRecord.Kind kindOfCalls;
  private final Map<String, RecordedEffect> effects = new LinkedHashMap<>();
  private final Map<String, RunEvent.Asked> unsettled = new LinkedHashMap<>();
  private final List<Result.Observed> views = new ArrayList<>();
  private final Set<String> refusedUrls = new LinkedHashSet<>();
  private final Map<String, RunEvent.SocketUsed> sockets = new HashMap<>();
  private int turns;
  private int actions;
  private long actionBytes;
  private long actionValues;

  /** Starts with nothing done, by a browser or by a harness. */
  public Activity(String runId, boolean isHarness) {
    this.runId = runId;
    kindOfCalls = isHarness ? EffectRecord.Kind.HARNESS_LAUNCH : EffectRecord.Kind.PROVIDER_CALL;
  }

  /** Adds the next event. */
  public void accept(RunEvent event, long position) {
    if (event instanceof RunEvent.Asked asked) {
      unsettled.put(asked.effect(), asked);
    } else if (event instanceof RunEvent.Settled settled) {
      unsettled.remove(settled.effect());
    } else if (event instanceof RunEvent.Denied denied) {
      unsettled.remove(denied.effect());
      add(denied.effect(), position, denied.intent(), false, Optional.of(denied.evidence()));
      finish(denied.effect(), new Result.Withdrawn(denied.reason(), Optional.empty()));
    } else if (event instanceof RunEvent.Reserved reserved) {
      spend(reserved.intent());
      add(reserved.effect(), position, reserved.intent(), true, reserved.evidence());
    } else if (event instanceof RunEvent.Finished finished) {
      if (finished.result() instanceof Result.Withdrawn givenUp
          && !effects.containsKey(finished.effect())) {
        Optional.ofNullable(unsettled.get(finished.effect()))
            .flatMap(RunEvent.Asked::intent)
            .ifPresent(
                intent -> add(finished.effect(), position, intent, false, givenUp.evidence()));
      }
      finish(finished.effect(), finished.result());
    } else if (event instanceof Result.Observed firstView) {
      views.add(firstView);
    } else if (event instanceof RunEvent.Traffic traffic) {
      traffic.requests().forEach(this::keepIfRefused);
    } else if (event instanceof RunEvent.SocketUsed used) {
      Require.that(
          effects.containsKey(used.socket()), "it tells of a socket that was never reserved");
      sockets.put(used.socket(), used);
    } else if (event instanceof RunEvent.BatchRefused refused) {
      spendTurn(refused.turn());
    }
  }

  private void add(
      String id, long position, Intent intent, boolean reserved, Optional<JsonObject> evidence) {
    EffectRecord.Kind kind = intent instanceof Intent.Act ? EffectRecord.Kind.ACTION : kindOfCalls;
    kind = intent instanceof Intent.Write ? EffectRecord.Kind.SITE_WRITE : kind;
    kind = intent instanceof Intent.Socket ? EffectRecord.Kind.SITE_SOCKET : kind;
    kind = intent instanceof Intent.Check ? EffectRecord.Kind.SAFETY_CHECK : kind;
    kind = intent instanceof Intent.Download ? EffectRecord.Kind.DOWNLOAD : kind;
    effects.put(
        id,
        new RecordedEffect(
            runId, id, kind, position, intent, reserved, evidence, Optional.empty()));
  }

  private void finish(String id, Result result) {
    Require.that(
        effects.containsKey(id) || result instanceof Result.Withdrawn,
        "it answers a reservation that was never made");
    effects.computeIfPresent(id, (unused, effect) -> effect.endedWith(result));
    if (result instanceof Result.Observed view) {
      views.add(view);
    }
  }

  private void spend(Intent intent) {
    if (intent instanceof Intent.Call call) {
      spendTurn(call.turn());
    } else if (intent instanceof Intent.Act act) {
      spendTurn(act.turn());
      actions++;
      actionBytes += CanonicalJson.bytes(act.action()).length;
      actionValues += CanonicalJson.countValues(act.action());
    }
  }

  private void spendTurn(int turn) {
    turns = Require.inRange("turn", turn, turns - 1, Integer.MAX_VALUE - 1) + 1;
  }

  private void keepIfRefused(RunEvent.Fetch request) {
    if (request.refusal().isPresent() && refusedUrls.size() < MAX_REFUSED_URLS) {
      refusedUrls.add(request.url());
    }
  }

  /** Returns every effect that was reserved or denied, in order. */
  public List<RecordedEffect> effects() {
    return List.copyOf(effects.values());
  }

  /** Returns an effect, once it has been reserved or denied. */
  public Optional<RecordedEffect> effect(String id) {
    return Optional.ofNullable(effects.get(id));
  }

  /** Returns the reserved effects that have one type of intent, in order. */
  public List<RecordedEffect> reserved(Class<? extends Intent> type) {
    return effects.values().stream()
        .filter(effect -> effect.isReserved() && type.isInstance(effect.intent()))
        .toList();
  }

  /** Returns the latest account of the socket that an effect opened. */
  public Optional<RunEvent.SocketUsed> socket(String effectId) {
    return Optional.ofNullable(sockets.get(effectId));
  }

  /** Returns the downloads that were kept in a run's folder, in order. */
  public List<Download> downloads(Path folder) {
    List<Download> kept = new ArrayList<>();
    for (RecordedEffect effect : reserved(Intent.Download.class)) {
      Intent.Download file = effect.intent(Intent.Download.class).orElseThrow();
      effect
          .result(Result.Kept.class)
          .ifPresent(end -> kept.add(KeptDownload.of(file, end, folder)));
    }
    return List.copyOf(kept);
  }

  /** Returns the effects that may or may not have happened. */
  public List<RecordedEffect> unknownEffects() {
    return effects.values().stream().filter(e -> e.settlement() == Settlement.UNKNOWN).toList();
  }

  /** Returns the IDs of the effects whose end the authority has yet to hear. */
  public List<String> unsettled() {
    return List.copyOf(unsettled.keySet());
  }

  /** Returns what to tell the authority of an effect. */
  public Settlement settlementOf(String id) {
    return effect(id).map(RecordedEffect::settlement).orElse(Settlement.NOT_RUN);
  }

  /** Returns the tokens charged: for each call what was reported, or else its whole bound. */
  public long tokensCharged() {
    return reserved(Intent.Call.class).stream().mapToLong(RecordedEffect::tokensCharged).sum();
  }

  /** Returns by how many tokens in all the calls have passed their stated bounds. */
  public long tokensOverBounds() {
    return reserved(Intent.Call.class).stream()
        .mapToLong(
            call ->
                Math.max(0, call.tokensCharged() - call.call().tokenBound().orElse(Long.MAX_VALUE)))
        .sum();
  }

  /** Returns the dollars charged: for each call its reported cost, or else its whole bound. */
  public BigDecimal costCharged() {
    return Dollars.plain(
        reserved(Intent.Call.class).stream()
            .map(RecordedEffect::costCharged)
            .reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  /** Returns how many calls were further attempts at a turn. */
  public long retries() {
    return reserved(Intent.Call.class).stream()
        .filter(call -> call.call().retry().orElse(0) > 0)
        .count();
  }

  /** Returns the saved screenshots. The list changes with this fold. */
  public List<Result.Observed> views() {
    return Collections.unmodifiableList(views);
  }

  /** Returns the first URLs that were refused. */
  public List<String> refusedUrls() {
    return List.copyOf(refusedUrls);
  }

  /** Returns the turns reserved. */
  public int turns() {
    return turns;
  }

  /** Returns the actions reserved. */
  public int actions() {
    return actions;
  }

  /** Returns the bytes that the actions take in the receipt. */
  public long actionBytes() {
    return actionBytes;
  }

  /** Returns the JSON values that the actions take in the receipt. */
  public long actionValues() {
    return actionValues;
  }
}
