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
public record CheckReport(JsonObject fields, List<String> problems) {
  /** Returns the same with one more field. */
  public CheckReport with(String name, @Nullable Object value) {
    return new CheckReport(fields.toBuilder().put(name, value).build(), problems);
  }

  /** Returns the same with one more problem. */
  public CheckReport withProblem(String problem) {
    return new CheckReport(fields, Stream.concat(problems.stream(), Stream.of(problem)).toList());
  }

  /** Returns the same with another report as one of its fields. */
  public CheckReport including(String name, CheckReport part) {
    return new CheckReport(
        with(name, part.fields).fields,
        Stream.concat(problems.stream(), part.problems.stream()).toList());
  }

  /** Returns the fields, with {@code ok} and {@code problems}. */
  public JsonObject toJson() {
    return fields.toBuilder().put("ok", problems.isEmpty()).put("problems", problems).build();
  }

  /** Starts a report with no problems. */
  public static CheckReport of(JsonObject.Builder fields) {
    return new CheckReport(fields.build(), List.of());
  }
}
