package dev.successor.core.control;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.journal.SignedJournal;
import dev.successor.spi.StreamId;
import java.util.Optional;

/** The stop for every run of a journal, on every host. Thread-safe. */
public final class Pause {
  /** The stream of pauses and their ends. */
  public static final StreamId STREAM = new StreamId("control", "pause");

  /** The type of the event that pauses, which may be unsigned. */
  public static final String PAUSED = "paused";

  private static final String UNPAUSED = "unpaused";

  private final SignedJournal journal;

  /** Reads and writes through a journal. */
  public Pause(SignedJournal journal) {
    this.journal = journal;
  }

  /** Returns the failure that a pause is recorded as. */
  public static SuccessorException failure() {
    return new SuccessorException(
        ErrorCode.PAUSED, "all runs are paused; unpause to allow new ones");
  }

  /** Tells whether runs are paused now. */
  public boolean isOn() {
    return isOn(journal.last(STREAM));
  }

  private boolean isOn(Optional<SignedEvent> last) {
    return last.filter(event -> !(event.type().equals(UNPAUSED) && journal.trust().mayLift(event)))
        .isPresent();
  }

  /** Pauses or unpauses, unless that is already so. Pausing needs no working signer. */
  public void set(boolean on) {
    Optional<SignedEvent> last = journal.last(STREAM);
    // Another host may believe an unpause that this one does not, so a pause is written after it.
    while (on ? last.filter(event -> event.type().equals(PAUSED)).isEmpty() : isOn(last)) {
      Head head = headOf(last);
      last =
          (on
                  ? journal.appendStop(head, PAUSED)
                  : journal.append(head, UNPAUSED, JsonObject.empty()))
              .or(() -> journal.last(STREAM));
    }
  }

  /** Refuses to go on while paused, and otherwise returns the {@link #changes} so far. */
  public long requireOff() {
    Optional<SignedEvent> last = journal.last(STREAM);
    if (!isOn(last)) {
      return headOf(last).length();
    }
    String doubt =
        last.filter(event -> event.type().equals(UNPAUSED))
            .flatMap(journal.trust()::objection)
            .map(why -> " (the last unpause is not believed: " + why + ")")
            .orElse("");
    throw new SuccessorException(ErrorCode.PAUSED, failure().getMessage() + doubt);
  }

  /** Counts pauses and their ends, so that a run can notice even the shortest. */
  public long changes() {
    return journal.length(STREAM);
  }

  private static Head headOf(Optional<SignedEvent> last) {
    return last.map(SignedEvent::head).orElse(Head.start(STREAM));
  }
}
