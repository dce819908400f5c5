package dev.successor.api;

/**
 * The tokens that a provider reported for some calls, added up. The four counts do not overlap.
 * They are the provider's word, and not an invoice. Successor implements this, and may add methods.
 */
public interface TokenUsage {
  /** Returns the calls that were made or may have been. */
  int calls();

  /** Returns how many of them reported nothing. Unless this is 0, the counts are only a floor. */
  int unreportedCalls();

  /** Returns the input tokens that were neither read from nor written to a cache. */
  long input();

  /** Returns the input tokens read from the provider's cache. */
  long cacheRead();

  /** Returns the input tokens written to the provider's cache. */
  long cacheWrite();

  /** Returns the output tokens. */
  long output();

  /** Returns the provider's own total, which may include hidden reasoning. */
  long total();
}
