package dev.successor.core.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Viewport;

/**
 * How much of a request something takes up, or may.
 *
 * @param units whatever a supplier must count: screenshots, or steps
 * @param bytes its size on the wire
 * @param tokens an upper bound on its tokens
 */
public record Cost(long units, long bytes, long tokens) {
  /** The cost of nothing. */
  public static final Cost NONE = new Cost(0, 0, 0);

  private static final long FRAMING_TOKENS = 32;

  /** Bounds the tokens of one message. No tokenizer makes more than one of a byte. */
  public static long tokensOf(String text) {
    return text.getBytes(UTF_8).length + FRAMING_TOKENS;
  }

  /**
   * Bounds the tokens of one screenshot by one for each 16-pixel square, and some for row breaks.
   * That is the finest grid in common use; OpenAI's computer models take under a third as many.
   */
  public static long tokensOf(Viewport screen) {
    return (screen.width() / 16L + 1) * (screen.height() / 16L + 1) + 256;
  }

  /** Returns the sum. */
  public Cost plus(Cost other) {
    return new Cost(units + other.units, bytes + other.bytes, tokens + other.tokens);
  }

  /** Tells whether no part passes a limit. */
  public boolean fitsIn(Cost limit) {
    return units <= limit.units && bytes <= limit.bytes && tokens <= limit.tokens;
  }

  Cost dividedBy(int divisor) {
    return new Cost(units / divisor, bytes / divisor, tokens / divisor);
  }
}
