package dev.successor.spi;

import dev.successor.internal.Require;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The tokens that a provider says one call used. The four counts do not overlap, and each is 0 to
 * 10<sup>12</sup>. They are the provider's word, and not an invoice.
 */
public final class Usage {
  private static final long MAX_TOKENS = 1_000_000_000_000L;

  private final long input;
  private final long cacheRead;
  private final long cacheWrite;
  private final long output;
  private final long total;

  private Usage(long input, long cacheRead, long cacheWrite, long output, long total) {
    this.input = Require.inLongRange("input tokens", input, 0, MAX_TOKENS);
    this.cacheRead = Require.inLongRange("cache-read tokens", cacheRead, 0, MAX_TOKENS);
    this.cacheWrite = Require.inLongRange("cache-write tokens", cacheWrite, 0, MAX_TOKENS);
    this.output = Require.inLongRange("output tokens", output, 0, MAX_TOKENS);
    this.total = Require.inLongRange("total tokens", total, 0, MAX_TOKENS);
  }

  /** Returns a usage whose total is the sum of its counts. */
  public static Usage of(long input, long cacheRead, long cacheWrite, long output) {
    return new Usage(input, cacheRead, cacheWrite, output, input + cacheRead + cacheWrite + output);
  }

  /** Returns this usage with the provider's own total, which may include hidden reasoning. */
  public Usage withTotal(long total) {
    return new Usage(input, cacheRead, cacheWrite, output, total);
  }

  /** Returns the input tokens that were neither read from nor written to a cache. */
  public long input() {
    return input;
  }

  /** Returns the input tokens read from the provider's cache. */
  public long cacheRead() {
    return cacheRead;
  }

  /** Returns the input tokens written to the provider's cache. */
  public long cacheWrite() {
    return cacheWrite;
  }

  /** Returns the output tokens. */
  public long output() {
    return output;
  }

  /** Returns the total. */
  public long total() {
    return total;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage that
        && input == that.input
        && cacheRead == that.cacheRead
        && cacheWrite == that.cacheWrite
        && output == that.output
        && total == that.total;
  }

  @Override
  public int hashCode() {
    return Objects.hash(input, cacheRead, cacheWrite, output, total);
  }

  @Override
  public String toString() {
    return "%s tokens: %s input, %s cache read, %s cache write, %s output"
        .formatted(total, input, cacheRead, cacheWrite, output);
  }
}
