package dev.successor.core.run;

import static java.util.Optional.empty;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Target;
import dev.successor.core.record.Intent;
import dev.successor.spi.Advice;
import dev.successor.spi.Effect;
import dev.successor.spi.HarnessLaunch;
import dev.successor.spi.OfferedFile;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * An effect that its caller wants to pass the gate. All but the intent holds real values.
 *
 * @param intent what the record is to say of it
 * @param held the advice whose batch a provider held back
 * @param isAbandoned tells cheaply, on any thread, that its caller no longer wants it
 */
record EffectRequest(
    Effect.Kind kind,
    Intent intent,
    Optional<Observation> observation,
    Optional<AimedAction> action,
    Optional<SiteRequest> request,
    Optional<Advice> held,
    boolean isAudited,
    BooleanSupplier isAbandoned,
    Optional<OfferedFile> download) {

  /**
   * An action and what it would reach.
   *
   * @param givenId the ID that a gateway gave it
   * @param isStillAimed asked after each wait on the authority, which approved what it was shown
   */
  record AimedAction(
      Optional<String> givenId,
      Action action,
      Optional<Target> target,
      BooleanSupplier isStillAimed) {}

  /** A page's request, with its body if the computer shows it. */
  record SiteRequest(String method, String url, Optional<ByteBuffer> body) {}

  static EffectRequest call(Intent.Call intent, Observation shown, BooleanSupplier isAbandoned) {
    return new EffectRequest(
        Effect.Kind.PROVIDER_CALL,
        intent,
        Optional.of(shown),
        empty(),
        empty(),
        empty(),
        true,
        isAbandoned,
        empty());
  }

  static EffectRequest action(
      Intent.Act intent, Observation shown, AimedAction action, BooleanSupplier isAbandoned) {
    return new EffectRequest(
        Effect.Kind.ACTION,
        intent,
        Optional.of(shown),
        Optional.of(action),
        empty(),
        empty(),
        true,
        isAbandoned,
        empty());
  }

  static EffectRequest write(
      Intent.Write intent,
      Optional<Observation> shown,
      SiteRequest write,
      BooleanSupplier isAbandoned) {
    return new EffectRequest(
        Effect.Kind.SITE_WRITE,
        intent,
        shown,
        empty(),
        Optional.of(write),
        empty(),
        true,
        isAbandoned,
        empty());
  }

  static EffectRequest check(Intent.Check intent, Observation shown, Advice held) {
    return new EffectRequest(
        Effect.Kind.SAFETY_CHECK,
        intent,
        Optional.of(shown),
        empty(),
        empty(),
        Optional.of(held),
        true,
        () -> false,
        empty());
  }

  static EffectRequest socket(
      Intent.Socket intent,
      Optional<Observation> shown,
      SiteRequest handshake,
      BooleanSupplier isAbandoned) {
    return new EffectRequest(
        Effect.Kind.SITE_SOCKET,
        intent,
        shown,
        empty(),
        Optional.of(handshake),
        empty(),
        true,
        isAbandoned,
        empty());
  }

  static EffectRequest download(
      Intent.Download intent, Optional<Observation> shown, OfferedFile file) {
    return new EffectRequest(
        Effect.Kind.DOWNLOAD,
        intent,
        shown,
        empty(),
        empty(),
        empty(),
        true,
        () -> false,
        Optional.of(file));
  }

  static EffectRequest launch(HarnessLaunch launch) {
    var intent = new Intent.Call(0, empty());
    return new EffectRequest(
        launch.kind(),
        intent,
        empty(),
        empty(),
        empty(),
        empty(),
        launch.isAudited(),
        () -> false,
        empty());
  }
}
