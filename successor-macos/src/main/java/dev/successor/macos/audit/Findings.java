package dev.successor.macos.audit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.JsonObject;
import dev.successor.internal.Text;
import dev.successor.macos.script.SkyCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What following a turn's calls has turned up. Not thread-safe. */
final class Findings {
  /** The rules that block a turn, as opposed to advising on it, in the order they were broken. */
  final List<String> objections = new ArrayList<>();

  final List<JsonObject> actions = new ArrayList<>();
  final List<JsonObject> risks = new ArrayList<>();
  final List<JsonObject> lint = new ArrayList<>();

  void block(int call, String rule, String message) {
    objections.add(Text.bounded(message, 1000));
    lint(call, rule, message, /* blocking= */ true);
  }

  void advise(int call, String rule, String message) {
    lint(call, rule, message, /* blocking= */ false);
  }

  void action(
      int number, ReplCall source, SkyCall call, Optional<AccessibilityTree.Element> target) {
    JsonObject.Builder arguments = JsonObject.builder();
    call.arguments()
        .properties()
        .forEach(given -> arguments.put(given.getKey(), plain(given.getValue())));
    actions.add(
        entry(number, source)
            .put("method", call.method())
            .put("args", arguments.build())
            .put("parsed", true)
            .put("target", target.map(element -> ForeignJson.excerpt(element.label())).orElse(null))
            .build());
  }

  void unreadable(int number, ReplCall source, String reason) {
    actions.add(
        entry(number, source)
            .put("method", null)
            .put("code", ForeignJson.excerpt(source.code()))
            .put("parsed", false)
            .build());
    block(
        number, "unreadable_code", "the code is not plain calls with literal arguments: " + reason);
  }

  void risk(int number, SkyCall call, Risk risk, boolean covered) {
    risks.add(
        JsonObject.builder()
            .put("call", number)
            .put("method", call.method())
            .put("signal", risk.word())
            .put("source", risk.source())
            .put("covered", covered)
            .build());
  }

  private void lint(int call, String rule, String message, boolean blocking) {
    lint.add(
        JsonObject.builder()
            .put("call", call)
            .put("rule", rule)
            .put("message", Text.bounded(message, 1000))
            .put("blocking", blocking)
            .build());
  }

  private static JsonObject.Builder entry(int number, ReplCall source) {
    return JsonObject.builder()
        .put("call", number)
        .put("title", ForeignJson.excerpt(source.title()))
        .put("state", source.state())
        .put(
            "result_excerpt",
            source.texts().isEmpty() ? "" : ForeignJson.excerpt(source.texts().get(0)));
  }

  private static Object plain(JsonNode value) {
    if (value.isBoolean()) {
      return value.booleanValue();
    }
    if (value.isNumber() && value.canConvertToExactIntegral()) {
      return value.longValue();
    }
    return Text.bounded(value.asText(), 2000);
  }
}
