package dev.successor.spi;

/**
 * A model that looks at screenshots and proposes actions. An implementation is a thread-safe
 * factory; all that belongs to one run lives in its {@link Conversation}.
 */
public interface ComputerSupplier {
  /** Returns what a permit binds. It does no I/O, needs no key and is the same on every call. */
  SupplierIdentity identity();

  /**
   * Starts one run's conversation. It is called on the host's thread before the permit is spent,
   * and must return at once without calling the provider.
   *
   * @throws dev.successor.api.SuccessorException if no call could succeed, as when the key is
   *     missing; the run is then refused and its permit stays open
   */
  Conversation open(Briefing briefing);

  /**
   * Tells whether the observation of each {@link Turn} is to carry its {@linkplain
   * dev.successor.api.Observation#controls() controls}. Under the standard policy such a supplier
   * may also fill and select. It is the same on every call; by default they are not read.
   */
  default boolean wantsControls() {
    return false;
  }
}
