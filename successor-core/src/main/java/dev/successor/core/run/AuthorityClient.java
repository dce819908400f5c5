package dev.successor.core.run;

import dev.successor.core.host.CallRunner;
import dev.successor.core.host.HostPart;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.RunLog;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.time.Duration;

/** Calls a host's authority, and waits for each answer no longer than it allows itself. */
record AuthorityClient(Authority authority, CallRunner calls) {
  // Nobody can stop a run that is already ending, so there the wait is short.
  private static final Duration AT_THE_END = Duration.ofSeconds(10);

  Verdict authorize(Effect effect, Runnable check) {
    return calls.await(HostPart.AUTHORITY, () -> authority.authorize(effect), timed(check));
  }

  Verdict confirm(Effect effect, Runnable check) {
    return calls.await(HostPart.AUTHORITY, () -> authority.confirm(effect), timed(check));
  }

  /** Tells it how an effect ended, going by the record alone, unless it has heard. */
  void settle(RunLog log, String effectId, Runnable check) {
    if (log.read(run -> run.activity().unsettled()).contains(effectId)) {
      log.appendStep(tell(log, effectId, timed(check)));
    }
  }

  /** Tells it of every effect that is still open. */
  void settleAll(RunLog log) {
    // An append that failed may have been stored all the same.
    log.catchUp();
    for (String effectId : log.read(run -> run.activity().unsettled())) {
      log.amend(tell(log, effectId, HostPart.AUTHORITY.within(AT_THE_END, () -> {})));
    }
  }

  private RunEvent.Settled tell(RunLog log, String effectId, Runnable check) {
    Authority.Settlement how = log.read(run -> run.activity().settlementOf(effectId));
    return calls.await(
        HostPart.AUTHORITY,
        () -> {
          authority.settle(effectId, how);
          return new RunEvent.Settled(effectId, how);
        },
        check);
  }

  private Runnable timed(Runnable check) {
    return HostPart.AUTHORITY.within(HostPart.AUTHORITY.call(authority::timeout), check);
  }
}
