package dev.successor.core.control;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Event;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.Ledger;
import dev.successor.spi.StreamId;
import java.util.Optional;

/** The stop for every run of a journal, on every host. Thread-safe. */
public final class Pause {
  /** The stream of pauses and their ends. */
  public static final StreamId STREAM = new StreamId("control", "pause");

  /** The type of the event that pauses, which may be unsigned. */
  public static final String PAUSED = "paused";

  private static final String UNPAUSED = "unpaused";

  private final Ledger ledger;

  /** Reads and writes through a ledger. */
  public Pause(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Returns the failure that a pause is recorded as. */
  public static SuccessorException failure() {
    return new SuccessorException(
        ErrorCode.PAUSED, "all runs are paused; unpause to allow new ones");
  }

  /** Tells whether runs are paused now. */
  public boolean isOn() {
    return isOn(ledger.last(STREAM));
  }

  private static boolean isOn(Optional<Event> last) {
    return last.filter(event -> !event.type().equals(UNPAUSED)).isPresent();
  }

  /** Pauses or unpauses, unless that is already so. Pausing needs no working signer. */
  public void set(boolean on) {
    Optional<Event> last = ledger.last(STREAM);
    while (isOn(last) != on) {
      Head head = headOf(last);
      last =
          (on ? ledger.appendStop(head, PAUSED) : ledger.append(head, UNPAUSED, JsonObject.empty()))
              .or(() -> ledger.last(STREAM));
    }
  }

  /**
   * Refuses to go on while paused, and otherwise returns a check that fails from the next pause on,
   * however short that pause is.
   */
  public Runnable watchFromNow() {
    Optional<Event> last = ledger.last(STREAM);
    if (isOn(last)) {
      throw failure();
    }
    Head seen = headOf(last);
    return () -> {
      if (!ledger.follow(seen, unused -> {}).equals(seen)) {
        throw failure();
      }
    };
  }

  private static Head headOf(Optional<Event> last) {
    return last.map(Event::head).orElse(Head.start(STREAM));
  }
}
