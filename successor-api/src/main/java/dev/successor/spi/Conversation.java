package dev.successor.spi;

import java.util.OptionalLong;

/**
 * One run's exchange with a model. Calls come one at a time, though not always on one thread. Its
 * history stays in memory and is never recorded.
 */
public interface Conversation extends AutoCloseable {
  /**
   * Makes exactly one call to the provider, which the session has already reserved in the journal.
   * It never retries, and bounds its own time and the size of the reply.
   *
   * <p>A call that fails must leave the history as it was. If its {@link
   * dev.successor.api.CallFailure} is temporary and the host allows retries, the session reserves
   * another call and gives it the same turn. After a result that does not fit the run's schema, the
   * next turn's refusal says why.
   *
   * <p>When the run is stopped or out of time, the session interrupts this thread and ignores the
   * result; the call should then give up its connection at once.
   *
   * @throws dev.successor.api.SuccessorException if there was no reply to read; the usage stays
   *     unknown, and the message is recorded, so it must hold no key
   */
  Advice advise(Turn turn) throws InterruptedException;

  /**
   * States the most tokens, input and output together, that {@link #advise} would use for this
   * turn. It does no I/O and changes nothing. A task with {@code max_tokens} needs this much left
   * to make the call, and is charged it if the usage stays unknown.
   */
  long tokenBound(Turn turn);

  /**
   * States how many of the {@link #tokenBound} are set aside for output, so that the rest bounds
   * the input. A cap on cost needs this much to price a call closely. By default nothing is stated,
   * and every token is priced as the dearest kind.
   */
  default OptionalLong outputBound() {
    return OptionalLong.empty();
  }

  /**
   * Forgets the history and ends any connection. It returns at once, and may overlap an abandoned
   * {@link #advise}.
   */
  @Override
  default void close() {}
}
