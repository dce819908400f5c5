package dev.successor.macos.setup;

import dev.successor.api.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A report, and what is wrong.
 *
 * @param fields what was seen
 * @param problems what is wrong or could not be confirmed, each in a sentence
 */
public record Checked(JsonObject fields, List<String> problems) {
  /** Returns the same with one more field. */
  public Checked with(String name, @Nullable Object value) {
    return new Checked(fields.toBuilder().put(name, value).build(), problems);
  }

  /** Returns the same with one more problem. */
  public Checked withProblem(String problem) {
    return new Checked(fields, Stream.concat(problems.stream(), Stream.of(problem)).toList());
  }

  /** Returns the same with another report as one of its fields. */
  public Checked including(String name, Checked part) {
    return new Checked(
        with(name, part.fields).fields,
        Stream.concat(problems.stream(), part.problems.stream()).toList());
  }

  /** Returns the fields, with {@code ok} and {@code problems}. */
  public JsonObject toJson() {
    return fields.toBuilder().put("ok", problems.isEmpty()).put("problems", problems).build();
  }

  /** Starts a report with no problems. */
  public static Checked of(JsonObject.Builder fields) {
    return new Checked(fields.build(), List.of());
  }
}
