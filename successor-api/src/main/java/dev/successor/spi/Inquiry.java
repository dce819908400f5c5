package dev.successor.spi;

import dev.successor.internal.Require;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a {@link Decider} is asked: multiple-choice questions about one state of a page. */
public final class Inquiry {
  /** The most UTF-16 units in a state. */
  public static final int MAX_STATE = 12_000;

  private final String state;
  private final List<Question> questions;

  private Inquiry(String state, List<Question> questions) {
    Require.inRange("the state's length", state.length(), 1, MAX_STATE);
    Require.inRange("the number of questions", questions.size(), 1, 8);
    this.state = state;
    this.questions = List.copyOf(questions);
  }

  /** Returns an inquiry of one to eight questions. */
  public static Inquiry of(String state, List<Question> questions) {
    return new Inquiry(state, questions);
  }

  /** Returns the goal and the page as JSON. What it says of the page is untrusted. */
  public String state() {
    return state;
  }

  /**
   * Returns the questions. A session asks {@code operation}, and for each operation on offer that
   * needs a control, {@code click_target}, {@code type_target}, {@code select_target} or {@code
   * hover_target}.
   */
  public List<Question> questions() {
    return questions;
  }

  /** One question, to be answered with one of its choices. */
  public static final class Question {
    private final String key;
    private final String instructions;
    private final Map<String, String> choices;

    private Question(String key, String instructions, Map<String, String> choices) {
      Require.inRange("the number of choices", choices.size(), 2, 255);
      choices.forEach((choice, meaning) -> Require.text(requireKey(choice), meaning, 1, 500));
      this.key = requireKey(key);
      this.instructions = Require.nonBlank("the instructions", instructions, 1600);
      this.choices = Collections.unmodifiableMap(new LinkedHashMap<>(choices));
    }

    /**
     * Returns a question.
     *
     * @param key a letter, then up to 39 letters, digits or underscores, as is each choice
     * @param instructions up to 1,600 characters
     * @param choices 2 to 255 of them, each with what it means in up to 500 characters
     */
    public static Question of(String key, String instructions, Map<String, String> choices) {
      return new Question(key, instructions, choices);
    }

    /** Returns the key under which the answer is expected. */
    public String key() {
      return key;
    }

    /** Returns what is asked. */
    public String instructions() {
      return instructions;
    }

    /** Returns each choice, in order, and what it means. A meaning may quote the page. */
    public Map<String, String> choices() {
      return choices;
    }

    private static String requireKey(String key) {
      Require.that(
          key.matches("[A-Za-z][A-Za-z0-9_]{0,39}"),
          "a key must be a letter, then up to 39 letters, digits or underscores");
      return key;
    }
  }
}
