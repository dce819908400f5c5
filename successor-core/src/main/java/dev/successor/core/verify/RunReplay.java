package dev.successor.core.verify;

import dev.successor.core.journal.Event;
import dev.successor.core.record.EventType;
import dev.successor.core.record.RunFold;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Folds a run's events anew, believing only those that are signed. */
final class RunReplay implements Consumer<Event> {
  private final EventSignatures signatures;
  private @Nullable RunFold fold;

  RunReplay(EventSignatures signatures) {
    this.signatures = signatures;
  }

  @Override
  public void accept(Event event) {
    signatures.check(event);
    if (fold != null) {
      fold.accept(event);
    } else if (event.position() > 0 || EventType.of(event) != EventType.VOIDED) {
      fold = new RunFold(event);
    }
  }

  /** Returns the fold, unless the run never started. */
  Optional<RunFold> fold() {
    return Optional.ofNullable(fold);
  }
}
