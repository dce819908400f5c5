package dev.successor.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A run that has ended and whose signed receipt is written. A spent budget, a stop and a refusal
 * are outcomes too: look at {@link #state()}. Successor implements this, and may add methods.
 */
public interface Outcome extends RunRecord {
  /** Returns the folder that holds the receipt, the screenshots and the events. */
  Path folder();

  /** Returns the page's text when completion was claimed. */
  Optional<String> visibleText();

  /** Returns the first 100 distinct URLs that the page asked for and was refused. */
  List<String> refusedUrls();

  /**
   * Tells whether the driver claimed completion and the computer is gone. That is no proof of
   * success: see {@link #unknownEffects()} and {@link #notes()} too.
   */
  default boolean isCompleted() {
    return state() == RunState.REVIEW;
  }

  /** Returns the downloads that were kept, in order. */
  default List<Download> downloads() {
    return List.of();
  }

  /** Returns what was noticed as the pages were closed, such as that work was left unsaved. */
  default List<Note> notes() {
    return List.of();
  }

  /**
   * Returns the exception that ended the run, if one did, as from the host's own supplier or
   * authority. Its message may hold anything, so the record has only its class.
   */
  default Optional<Throwable> cause() {
    return Optional.empty();
  }

  /**
   * Returns the JSON in {@code result.json}, if the run had a result schema and the model's answer
   * fitted it. Its shape is checked; that it is true is only the model's claim.
   */
  default Optional<String> result() {
    return Optional.empty();
  }

  /**
   * Returns the {@link #result()} as a record.
   *
   * @throws SuccessorException if it does not fit that record
   */
  default <T extends Record> Optional<T> result(Class<T> type) {
    return Optional.empty();
  }
}
