package dev.successor.core.provider;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A conversation's immutable state, which once forgotten no abandoned call can bring back. */
public final class Memory<T> {
  private final AtomicReference<@Nullable T> state;

  /** Starts from a state. */
  public Memory(T initial) {
    state = new AtomicReference<>(initial);
  }

  /** Returns the state, unless it was forgotten. */
  public T recall() {
    T current = state.get();
    if (current == null) {
      throw new IllegalStateException("the conversation is closed");
    }
    return current;
  }

  /** Replaces the state, unless it was forgotten. */
  public void remember(T next) {
    state.updateAndGet(current -> current == null ? null : next);
  }

  /** Drops the state for good. */
  public void forget() {
    state.set(null);
  }
}
