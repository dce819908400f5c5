package dev.successor.spi;

import java.util.function.UnaryOperator;

/**
 * Carries a caller's context, such as its trace or its user, to the threads on which Successor
 * calls the host back. With OpenTelemetry it is {@code () -> Context.current()::wrap}. SLF4J's MDC
 * is carried without one.
 */
@FunctionalInterface
public interface ContextPropagator {
  /**
   * Takes the calling thread's context, when a run is started and on each call to its session. It
   * must return at once. An exception fails that call, before anything is done.
   *
   * @return what wraps a task so that it runs in that context; it is used often, from many threads
   */
  UnaryOperator<Runnable> capture();
}
