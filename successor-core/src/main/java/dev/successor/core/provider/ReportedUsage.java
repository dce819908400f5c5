package dev.successor.core.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.spi.Usage;
import java.util.Optional;
import java.util.stream.LongStream;

/** Reads a reply's token counts. */
public final class ReportedUsage {
  private static final long MAX_TOKENS = 1_000_000_000_000L;

  private ReportedUsage() {}

  /**
   * Returns the usage in either of OpenAI's protocols, which differ only in their names, unless one
   * of its three totals is missing or not a count.
   */
  public static Optional<Usage> read(JsonNode reply, String inputName, String outputName) {
    JsonNode usage = reply.path("usage");
    long input = count(usage.path(inputName));
    long output = count(usage.path(outputName));
    long total = count(usage.path("total_tokens"));
    if (input < 0 || output < 0 || total < 0 || input + output > MAX_TOKENS) {
      return Optional.empty();
    }
    JsonNode details = usage.path(inputName + "_details");
    long read = Math.max(0, count(details.path("cached_tokens")));
    long written = Math.max(0, count(details.path("cache_write_tokens")));
    // The details are parts of the input. Ones that cannot be are ignored.
    Usage parts =
        read + written <= input
            ? Usage.of(input - read - written, read, written, output)
            : Usage.of(input, 0, 0, output);
    return Optional.of(parts.withTotal(total));
  }

  /**
   * Returns the usage in Anthropic's protocol, whose counts do not overlap, unless one is unread.
   */
  public static Optional<Usage> ofMessage(JsonNode reply) {
    JsonNode usage = reply.path("usage");
    long input = count(usage.path("input_tokens"));
    long output = count(usage.path("output_tokens"));
    long read = countOrNone(usage.path("cache_read_input_tokens"));
    long written = countOrNone(usage.path("cache_creation_input_tokens"));
    boolean counts = input >= 0 && output >= 0 && read >= 0 && written >= 0;
    return counts && input + output + read + written <= MAX_TOKENS
        ? Optional.of(Usage.of(input, read, written, output))
        : Optional.empty();
  }

  /** Returns the usage in Gemini's protocol, which leaves out a count of nothing. */
  public static Optional<Usage> ofGemini(JsonNode reply) {
    JsonNode usage = reply.path("usageMetadata");
    long prompt = count(usage.path("promptTokenCount"));
    long total = count(usage.path("totalTokenCount"));
    long cached = countOrNone(usage.path("cachedContentTokenCount"));
    long tools = countOrNone(usage.path("toolUsePromptTokenCount"));
    long answer = countOrNone(usage.path("candidatesTokenCount"));
    long thoughts = countOrNone(usage.path("thoughtsTokenCount"));
    boolean counts =
        LongStream.of(prompt, total, cached, tools, answer, thoughts).allMatch(it -> it >= 0);
    return counts && cached <= prompt && prompt + tools + answer + thoughts <= MAX_TOKENS
        ? Optional.of(
            Usage.of(prompt - cached + tools, cached, 0, answer + thoughts).withTotal(total))
        : Optional.empty();
  }

  /** Returns the usage in a protocol that has only two counts, unless one is unread. */
  public static Optional<Usage> ofCounts(JsonNode inputTokens, JsonNode outputTokens) {
    long input = count(inputTokens);
    long output = count(outputTokens);
    return input >= 0 && output >= 0 && input + output <= MAX_TOKENS
        ? Optional.of(Usage.of(input, 0, 0, output))
        : Optional.empty();
  }

  private static long countOrNone(JsonNode value) {
    return Wire.isNothing(value) ? 0 : count(value);
  }

  /** Returns a count, or a negative number for anything else. */
  private static long count(JsonNode value) {
    return value.isIntegralNumber() && value.canConvertToLong() && value.asLong() <= MAX_TOKENS
        ? value.asLong()
        : -1;
  }
}
