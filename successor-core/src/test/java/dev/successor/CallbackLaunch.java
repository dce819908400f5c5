package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Effect;
import dev.successor.spi.HarnessLaunch;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Usage;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;

/** A double of a harness, which does what a test says and never ends in order. */
record CallbackLaunch(String runId, BiConsumer<String, Runnable> work) implements HarnessLaunch {
  private record CutOff(
      JsonObject audit,
      boolean ranToItsEnd,
      Optional<Usage> usage,
      Optional<SuccessorException> failure)
      implements Result {}

  CallbackLaunch(BiConsumer<String, Runnable> work) {
    this(UUID.randomUUID().toString(), work);
  }

  @Override
  public String title() {
    return "A launch";
  }

  @Override
  public JsonObject task() {
    return JsonObject.empty();
  }

  @Override
  public SupplierIdentity identity() {
    return SupplierIdentity.of("callback", "none", "").asTestDouble();
  }

  @Override
  public Effect.Kind kind() {
    return Effect.Kind.HARNESS_LAUNCH;
  }

  @Override
  public boolean isAudited() {
    return false;
  }

  @Override
  public Duration limit() {
    return Duration.ofMinutes(1);
  }

  @Override
  public Result run(Runnable check) {
    work.accept(runId, check);
    return new CutOff(JsonObject.empty(), false, Optional.empty(), Optional.empty());
  }

  @Override
  public void ensureGone() {}
}
