package dev.successor.core.run;

import dev.successor.api.JsonObject;
import dev.successor.core.record.EventType;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.spi.Authority;
import dev.successor.spi.Authority.Settlement;
import java.time.Duration;

/** Tells an authority how effects ended, going by the journal alone. */
final class Settlements {
  // Nobody can stop a run that is already ending, so here the wait is short.
  private static final Duration AT_THE_END = Duration.ofSeconds(10);

  private Settlements() {}

  /** Tells of one effect, and returns the event that says so. */
  static JsonObject tell(Authority authority, String effectId, Settlement how, Runnable patience) {
    return ForeignCall.AUTHORITY.await(
        () -> {
          authority.settle(effectId, how);
          return JsonObject.builder().put("effect", effectId).put("settlement", how).build();
        },
        patience);
  }

  /** Tells of every effect that is still open. */
  static void tellAll(Authority authority, RunLog log) {
    // An append that failed may have been stored all the same.
    log.catchUp();
    log.read(RunFold::unsettled)
        .forEach(
            (effectId, how) ->
                log.amend(
                    EventType.SETTLED,
                    tell(
                        authority,
                        effectId,
                        how,
                        ForeignCall.AUTHORITY.within(AT_THE_END, () -> {}))));
  }
}
