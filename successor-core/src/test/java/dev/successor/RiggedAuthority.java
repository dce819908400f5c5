package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A double that allows everything until a test says otherwise, and remembers what it heard. */
final class RiggedAuthority implements Authority {
  interface Answer {
    Verdict to(Effect effect) throws InterruptedException;
  }

  final List<Effect> asked = new CopyOnWriteArrayList<>();
  final Map<String, Settlement> settled = new ConcurrentHashMap<>();

  volatile String name = "registry";
  volatile Answer onAuthorize = effect -> Verdict.allow();
  volatile Answer onConfirm = effect -> Verdict.allow();
  volatile Runnable onSettle = () -> {};
  volatile Duration timeout = Duration.ofMinutes(2);

  static JsonObject grant(String id) {
    return JsonObject.builder().put("grant", id).build();
  }

  /** Returns how each effect that it was asked about was settled, in the order of asking. */
  List<Settlement> settlements() {
    return asked.stream().map(effect -> settled.get(effect.id())).toList();
  }

  @Override
  public JsonObject identity() {
    return JsonObject.builder().put("name", name).put("keys", List.of(1, 2)).build();
  }

  @Override
  public Verdict authorize(Effect effect) throws InterruptedException {
    asked.add(effect);
    return onAuthorize.to(effect);
  }

  @Override
  public Verdict confirm(Effect effect) throws InterruptedException {
    return onConfirm.to(effect);
  }

  @Override
  public void settle(String effectId, Settlement settlement) {
    onSettle.run();
    settled.put(effectId, settlement);
  }

  @Override
  public Duration timeout() {
    return timeout;
  }
}
