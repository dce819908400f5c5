package dev.successor.core.verify;

import dev.successor.core.control.Pause;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.record.EventCodec;
import dev.successor.core.record.RunEvent;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.TrustedKeys;
import java.util.Arrays;
import java.util.Optional;

/** Requires a trusted signature of every event but a stop, which anyone may ask for. */
final class EventSignatures {
  private final TrustedKeys keys;
  private long anonymousStops;

  EventSignatures(TrustedKeys keys) {
    this.keys = keys;
  }

  void check(SignedEvent event) {
    Envelope envelope = event.envelope();
    if (!Arrays.equals(event.entry(), CanonicalJson.bytes(envelope.toJson()))) {
      throw event.damaged("it was rewritten");
    }
    Optional<String> objection = keys.objection(envelope);
    if (objection.isEmpty()) {
      return;
    }
    boolean forged = !envelope.signature().isEmpty() && envelope.signer().isEmpty();
    if (forged || !isStop(event)) {
      throw event.damaged(objection.get());
    }
    anonymousStops++;
  }

  /** Returns how many stops had no signature, or one by a key that is not trusted. */
  long anonymousStops() {
    return anonymousStops;
  }

  private static boolean isStop(SignedEvent event) {
    return event.data().names().isEmpty()
        && (event.head().stream().equals(Pause.STREAM)
            ? event.type().equals(Pause.PAUSED)
            : event.type().equals(EventCodec.typeOf(new RunEvent.StopRequested())));
  }
}
