package dev.successor.spi;

import java.util.OptionalLong;

/**
 * A model that chooses among a page's controls from text alone, and never sees a pixel. An
 * implementation is thread-safe and keeps no history: each inquiry holds all that it needs.
 */
public interface Decider {
  /** Returns what a permit binds. It does no I/O, needs no key and is the same on every call. */
  SupplierIdentity identity();

  /**
   * Returns the decider that one session will call, which may keep a connection; by default this
   * one. It is called before the permit is spent, and must return at once without calling the
   * model.
   *
   * @throws dev.successor.api.SuccessorException if no call could succeed, as when the key is
   *     missing; the session is then refused and its permit stays open
   */
  default Decider open() {
    return this;
  }

  /**
   * Makes exactly one call to the model, which the session has already reserved in the journal. It
   * never retries, and bounds its own time and the size of the reply. When the session no longer
   * wants the answer it interrupts this thread; the call should then give up its connection.
   *
   * @throws dev.successor.api.SuccessorException if there was no reply to read; the usage stays
   *     unknown, the session goes on, and the message is recorded, so it must hold no key
   */
  Answers decide(Inquiry inquiry) throws InterruptedException;

  /**
   * States the most tokens, input and output together, that {@link #decide} would use. It does no
   * I/O. A task with {@code max_tokens} needs this much left to make the call, and is charged it if
   * the usage stays unknown.
   */
  long tokenBound(Inquiry inquiry);

  /** Is like {@link Conversation#outputBound}, for every {@link #tokenBound} of this decider. */
  default OptionalLong outputBound() {
    return OptionalLong.empty();
  }

  /**
   * Releases what {@link #open} took. When a session ends it calls this once on the decider that
   * {@code open} returned, unless that was the host's own. It must return promptly. An exception is
   * logged.
   */
  default void close() throws Exception {}
}
