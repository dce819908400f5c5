package dev.successor.api;

import static java.util.stream.Collectors.joining;

import dev.successor.internal.Dollars;
import dev.successor.internal.Require;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model's tokens cost, in dollars a million. Successor knows no price of its own, so a run's
 * cost is only as right as this.
 */
public final class Price {
  private static final int MILLION = 6;

  private final BigDecimal input;
  private final BigDecimal cacheRead;
  private final BigDecimal cacheWrite;
  private final BigDecimal output;

  private Price(BigDecimal input, BigDecimal cacheRead, BigDecimal cacheWrite, BigDecimal output) {
    this.input = Dollars.require("the price of input", input);
    this.cacheRead = Dollars.require("the price of cache reads", cacheRead);
    this.cacheWrite = Dollars.require("the price of cache writes", cacheWrite);
    this.output = Dollars.require("the price of output", output);
  }

  /** Returns a price whose rates are each 0 to 1,000,000, with up to nine decimal places. */
  public static Price of(
      BigDecimal input, BigDecimal cacheRead, BigDecimal cacheWrite, BigDecimal output) {
    return new Price(input, cacheRead, cacheWrite, output);
  }

  /** Reads {@code IN,CACHE_READ,CACHE_WRITE,OUT}, such as {@code 3,0.30,3.75,15}. */
  public static Price parse(String rates) {
    List<String> parts = List.of(rates.split(",", 5));
    Require.that(
        parts.size() == 4,
        "a price is four numbers, IN,CACHE_READ,CACHE_WRITE,OUT, in dollars a million tokens, as in 3,0.30,3.75,15");
    List<BigDecimal> each =
        parts.stream().map(part -> Dollars.parse("each part of a price", part.strip())).toList();
    return of(each.get(0), each.get(1), each.get(2), each.get(3));
  }

  /** Returns the exact cost of some tokens, whose counts do not overlap. */
  public BigDecimal cost(
      long inputTokens, long cacheReadTokens, long cacheWriteTokens, long outputTokens) {
    return Dollars.plain(
        times(input, inputTokens)
            .add(times(cacheRead, cacheReadTokens))
            .add(times(cacheWrite, cacheWriteTokens))
            .add(times(output, outputTokens)));
  }

  /** Returns the most that some tokens could cost, whatever the provider's cache does. */
  public BigDecimal most(long inputTokens, long outputTokens) {
    BigDecimal dearest = input.max(cacheRead).max(cacheWrite);
    return Dollars.plain(times(dearest, inputTokens).add(times(output, outputTokens)));
  }

  /** Returns the rates as a permit binds them, each as text. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("input", Dollars.text(input))
        .put("cache_read", Dollars.text(cacheRead))
        .put("cache_write", Dollars.text(cacheWrite))
        .put("output", Dollars.text(output))
        .build();
  }

  private static BigDecimal times(BigDecimal rate, long tokens) {
    return rate.multiply(BigDecimal.valueOf(tokens, MILLION));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Price that && toJson().equals(that.toJson());
  }

  @Override
  public int hashCode() {
    return toJson().hashCode();
  }

  /** Returns the rates as {@link #parse} reads them. */
  @Override
  public String toString() {
    return Stream.of(input, cacheRead, cacheWrite, output).map(Dollars::text).collect(joining(","));
  }
}
