package dev.successor.core.run;

import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Ledger;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.receipt.ReceiptWriter;
import dev.successor.core.record.Ending;
import dev.successor.core.record.EventType;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import java.util.List;
import java.util.Optional;

/** The life of one admitted launch of a harness: a run of exactly one turn. */
final class HarnessRun {
  private final Ledger ledger;
  private final HarnessLaunch launch;
  private final RunLog log;
  private final Watch watch;
  private final Optional<Authority> authority;

  HarnessRun(
      Ledger ledger, HarnessLaunch launch, RunLog log, Watch watch, Optional<Authority> authority) {
    this.ledger = ledger;
    this.launch = launch;
    this.log = log;
    this.watch = watch;
    this.authority = authority;
  }

  /** Passes the gate, does the work, cleans up and signs. */
  Outcome live(HarnessLaunch.Work work, Runnable ensureGone, OutputFolder folder) {
    Optional<SuccessorException> failure =
        ForeignCall.OURSELVES.attempt(
            () -> {
              folder.announce(log.read(RunFold::payload));
              reserveAndDo(work);
            });
    Optional<SuccessorException> cleanupFailure = ForeignCall.CLEANUP.attempt(ensureGone);
    Optional<SuccessorException> loose =
        ForeignCall.OURSELVES.attempt(
            () -> authority.ifPresent(host -> Settlements.tellAll(host, log)));
    log.end(new Ending(failure.or(() -> loose), cleanupFailure, watch.elapsed()));
    return ReceiptWriter.write(ledger, log, folder);
  }

  private void reserveAndDo(HarnessLaunch.Work work) {
    var gate =
        new EffectGate(
            log, watch, launch.commitment().permit(), authority, new Redactor(List.of()));
    Effect effect = gate.propose(launch.kind(), Optional.empty());
    try {
      gate.pass(effect, EventType.TURN_RESERVED, JsonObject.builder().put("turn", 0).build());
    } catch (EffectGate.Denied denied) {
      throw denied.asFailure();
    }
    HarnessLaunch.Result result = work.run(watch::check);
    if (result.ranToItsEnd()) {
      log.append(
          EventType.TURN_ANSWERED,
          JsonObject.builder()
              .put("effect", effect.id())
              .put("usage", result.usage().map(BilledCalls::toJson).orElse(null))
              .build());
    }
    log.append(EventType.AUDITED, result.audit());
    if (result.failure().isPresent()) {
      throw result.failure().get();
    }
  }
}
