package dev.successor.core.handoff;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A handoff's plan, which the task's goal must state word for word so that neither can drift. */
final class Strategy {
  // Every goal ends with one fixed text of the exporter's, which is known here only by its hash.
  private static final String CLOSING_SHA256 =
      "2d8ab209ea2aa10950f9aa5f7c903653a2c9c59babaf46f582bf70f7610809b3";
  private static final List<String> FIELDS =
      List.of(
          "originalGoal valueHypothesis hypotheses combination reframing selected successCriteria"
              .split(" "));
  private static final String[] CHOICES = {"baseline", "combine", "reframe"};

  private final String opening;

  Strategy(JsonObject json) {
    json.requireOnly(FIELDS);
    List<String> hypotheses = lines(json, "hypotheses", 2);
    String combination = text(json, "combination", 1000);
    String reframing = text(json, "reframing", 1000);
    String selected =
        Require.oneOf("selected", json.string("selected"), CHOICES, Function.identity());
    String approach =
        switch (selected) {
          case "combine" -> combination;
          case "reframe" -> reframing;
          default -> hypotheses.get(0);
        };
    opening =
        String.join(
            "\n",
            "Original outcome: " + text(json, "originalGoal", 2000),
            "Value hypothesis (unverified): " + text(json, "valueHypothesis", 1000),
            "Candidate strategies:",
            numbered(hypotheses),
            "Proposed combination: " + combination,
            "Alternative formulation: " + reframing,
            "Selected approach (" + selected + "): " + approach,
            "Preserve these acceptance criteria:",
            numbered(lines(json, "successCriteria", 1)),
            "");
  }

  boolean isStatedBy(String goal) {
    return goal.startsWith(opening)
        && Sha256.of(goal.substring(opening.length())).equals(CLOSING_SHA256);
  }

  private static String text(JsonObject json, String field, int most) {
    return Require.nonBlank(field, json.string(field), most);
  }

  private static List<String> lines(JsonObject json, String field, int fewest) {
    List<String> lines = json.strings(field);
    Require.inRange("the number of " + field, lines.size(), fewest, 6);
    lines.forEach(line -> Require.nonBlank("each of " + field, line, 500));
    return lines;
  }

  private static String numbered(List<String> lines) {
    return IntStream.range(0, lines.size())
        .mapToObj(i -> (i + 1) + ". " + lines.get(i))
        .collect(Collectors.joining("\n"));
  }
}
