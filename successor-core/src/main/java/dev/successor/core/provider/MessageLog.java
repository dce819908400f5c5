package dev.successor.core.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.spi.Usage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Messages that are only ever appended to, each written as JSON once, so that a provider's cache
 * holds all but the newest. Immutable.
 *
 * @param cost the whole request's, in which only the newest message's tokens are ever estimated
 */
public record MessageLog(List<byte[]> messages, Cost cost) {
  /** Tokens around a reply when it comes back as input. */
  private static final int ECHO_TOKENS = 64;

  /** A message for the model, with the number of its pictures and a bound on its tokens. */
  public record Message(JsonNode json, int pictures, long tokens) {}

  /** Returns no messages, in a request whose other parts have so many tokens. */
  public static MessageLog empty(long frameTokens) {
    return new MessageLog(List.of(), new Cost(0, 0, frameTokens));
  }

  /** Returns this log with one more message for the model. */
  public MessageLog plus(Message message) {
    byte[] json = Wire.bytes(message.json);
    return new MessageLog(
        and(json), cost.plus(new Cost(message.pictures, json.length, message.tokens)));
  }

  /** Returns this log with the model's reply. Reported usage replaces the running bound. */
  public MessageLog answered(JsonNode reply, Optional<Usage> usage, int maxOutputTokens) {
    byte[] echo = Wire.bytes(reply);
    long tokens =
        usage.map(Usage::total).orElse(cost.tokens() + Math.min(echo.length, maxOutputTokens));
    return new MessageLog(
        and(echo), new Cost(cost.units(), cost.bytes() + echo.length, tokens + ECHO_TOKENS));
  }

  private List<byte[]> and(byte[] message) {
    return Stream.concat(messages.stream(), Stream.of(message)).toList();
  }
}
