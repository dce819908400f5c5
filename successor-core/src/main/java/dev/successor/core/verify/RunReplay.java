package dev.successor.core.verify;

import dev.successor.core.journal.SignedEvent;
import dev.successor.core.record.EventCodec;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.RunFold;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Folds a run's events anew, believing only those that are signed. */
final class RunReplay implements Consumer<SignedEvent> {
  private final EventSignatures signatures;
  private @Nullable RunFold fold;

  RunReplay(EventSignatures signatures) {
    this.signatures = signatures;
  }

  @Override
  public void accept(SignedEvent event) {
    signatures.check(event);
    if (fold != null) {
      fold.accept(event);
    } else if (event.position() > 0 || !(EventCodec.decode(event) instanceof RunEvent.Voided)) {
      fold = new RunFold(event);
    }
  }

  /** Returns the fold, unless the run never started. */
  Optional<RunFold> fold() {
    return Optional.ofNullable(fold);
  }
}
