package dev.successor.api;

import java.nio.file.Path;
import java.util.Optional;

/** One step of a run, as it happens. Successor implements this, and may add methods. */
public interface Progress {
  /** What happened. Later releases may add kinds. */
  enum Kind {
    /** The run is in the journal, and can be stopped by its ID. */
    STARTED,
    /** The model is being asked. */
    ASKING,
    /** An action is about to be sent. */
    ACTING,
    /** A screenshot was saved. */
    OBSERVED,
    /** A batch or an effect was refused. */
    REFUSED,
    /** The run is over. */
    ENDED,
    /** A call to the model failed, and the run waits to try it again if there is time. */
    WAITING
  }

  /** Returns the run's UUID. */
  String runId();

  /** Returns what happened. */
  Kind kind();

  /** Returns one line for a person, safe to print on a terminal. It never holds typed text. */
  String message();

  /** Returns the saved screenshot, when the kind is {@code OBSERVED}. */
  Optional<Path> screenshot();
}
