package dev.successor.core.provider;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;

/** Finds a model's answer in what it wrote. */
public final class ModelText {
  private static final String END_OF_THOUGHT = "</think>";
  private static final String FENCE = "```";

  private ModelText() {}

  /** Returns the text less any thought before it and one code fence around it. */
  public static String answerIn(String written) {
    return unfenced(afterThought(written.strip()));
  }

  /**
   * Returns the {@code summary} in a JSON object, or nothing. A typed result may be written in its
   * place, where no schema holds the model to a string.
   */
  public static String summaryIn(String json) {
    JsonNode summary = Wire.readExactly(json).path("summary");
    return summary.isContainerNode()
        ? summary.toString()
        : requireNonNullElse(summary.textValue(), "");
  }

  /** Some templates open the thought themselves, so only its end can be relied on. */
  private static String afterThought(String text) {
    int end = text.indexOf(END_OF_THOUGHT);
    // An answer may itself hold that tag, in text to type.
    return end < 0 || Wire.parse(unfenced(text)).isPresent()
        ? text
        : text.substring(end + END_OF_THOUGHT.length()).strip();
  }

  private static String unfenced(String text) {
    if (text.length() < 2 * FENCE.length() || !text.startsWith(FENCE) || !text.endsWith(FENCE)) {
      return text;
    }
    return text.substring(FENCE.length(), text.length() - FENCE.length())
        .replaceFirst("(?i)^json", "")
        .strip();
  }
}
