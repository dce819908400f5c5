package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.internal.Sha256;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Every rule that the system which exports handoffs holds a return to. It shares no code with the
 * library but SHA-256, so that one mistake cannot be made on both sides.
 */
final class ReturnRules {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
          .build();

  private static final String HEX = "[0-9a-f]{64}";
  private static final String UUID =
      "[0-9a-f]{8}-[0-9a-f]{4}-[1-8][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}";
  private static final String BLANK =
      "[\\t-\\r \\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000\\ufeff]*";
  private static final String KEYS =
      "\\[\"(CTRL\",\"A|ENTER|TAB|ESC|BACKSPACE|DELETE|SPACE|UP|DOWN|LEFT|RIGHT|HOME|END)\"]";

  private final JsonNode handoff;
  private final JsonNode answer;
  private final JsonNode receipt;
  private final List<String> broken = new ArrayList<>();

  private ReturnRules(JsonNode handoff, JsonNode answer) {
    this.handoff = handoff;
    this.answer = answer;
    this.receipt = answer.path("receipt");
  }

  /** Returns the name of each rule that a return breaks. */
  static List<String> brokenBy(JsonNode handoff, JsonNode answer) {
    var rules = new ReturnRules(handoff, answer);
    rules.frame();
    rules.permit();
    rules.receipt();
    rules.envelope();
    rules.text();
    rules.events();
    rules.screenshots();
    if (rules.receipt.path("state").asText().equals("review")) {
      rules.review();
    }
    return rules.broken;
  }

  static String canonical(JsonNode json) {
    try {
      return JSON.writeValueAsString(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void frame() {
    rule(
        "fields",
        hasExactly(
            answer,
            "schema handoffSha256 executionContext projectSha256 sourceHash taskCommitment"
                + " execution receipt signedReceipt observedText authority settlement verified"));
    rule("size", canonical(answer).getBytes(UTF_8).length <= 2_000_000 && count(answer) <= 100_000);
    rule("schema", is(answer, "schema", "successor-alpha-computer-return/v1"));
    rule("authority", is(answer, "authority", "none"));
    rule("settlement", is(answer, "settlement", "not_connected"));
    rule("verified", isFalse(answer.path("verified")));
    rule("handoff hash", is(answer, "handoffSha256", Sha256.of(canonical(handoff))));
    rule("context", is(answer, "executionContext", digest("computer-handoff", handoff)));
    rule("project hash", answer.path("projectSha256").equals(handoff.path("projectSha256")));
    rule("source hash", answer.path("sourceHash").equals(handoff.path("sourceHash")));
  }

  private void permit() {
    JsonNode execution = answer.path("execution");
    JsonNode provider = execution.path("provider");
    rule(
        "execution",
        hasExactly(execution, "provider image workerSha256")
            && hasExactly(provider, "mode model endpoint")
            && matches(provider, "mode", "responses|vision-json")
            && isWords(provider.path("model"), 160)
            && matches(execution, "image", "([a-zA-Z0-9./:_-]+@)?sha256:" + HEX)
            && matches(execution, "workerSha256", HEX));
    ObjectNode bound = JSON.createObjectNode();
    bound.set("task", handoff.get("task"));
    bound.set("provider", execution.get("provider"));
    bound.set("image", execution.get("image"));
    bound.set("worker_sha256", execution.get("workerSha256"));
    bound.put("execution_context", digest("computer-handoff", handoff));
    String permit = digest("computer-task", bound);
    rule("task commitment", is(answer, "taskCommitment", permit));
    rule("receipt commitment", is(receipt, "commitment", permit));
  }

  private void receipt() {
    JsonNode task = handoff.path("task");
    rule("receipt context", is(receipt, "execution_context", digest("computer-handoff", handoff)));
    rule("provider", receipt.path("provider").equals(answer.at("/execution/provider")));
    rule("run id", matches(receipt, "run_id", UUID));
    rule("receipt authority", receipt.path("authority").equals(JSON.createArrayNode()));
    rule("billing", is(receipt, "billing", "UNKNOWN"));
    rule("state", matches(receipt, "state", "review|interrupted|stopped|quarantined"));
    rule("turns", within(receipt, "turns_reserved", 0, task.path("max_turns").asInt()));
    rule("actions", within(receipt, "actions_reserved", 0, task.path("max_actions").asInt()));
    rule("elapsed", within(receipt, "elapsed_milliseconds", 0, 86_400_000));
  }

  private void envelope() {
    JsonNode envelope = answer.path("signedReceipt");
    ObjectNode payload = receipt.deepCopy();
    rule("envelope fields", hasExactly(envelope, "domain principal payload signature"));
    rule("domain", is(envelope, "domain", "computer-receipt"));
    rule("principal", isWords(envelope.path("principal"), 160));
    rule("signature", matches(envelope, "signature", "[A-Za-z0-9+/]{86}=="));
    rule(
        "payload",
        envelope.path("payload").equals(payload.remove(List.of("id", "revision", "digest"))));
  }

  private void text() {
    JsonNode text = answer.path("observedText");
    rule("text present", receipt.has("observed_text_sha256") ? text.isTextual() : text.isNull());
    if (text.isTextual()) {
      int bytes = text.asText().getBytes(UTF_8).length;
      rule("text length", length(text) <= 100_000);
      rule("text hash", is(receipt, "observed_text_sha256", Sha256.of(text.asText())));
      rule("text bytes", within(receipt, "observed_text_bytes", bytes, bytes));
    }
  }

  private void events() {
    JsonNode events = receipt.path("events");
    rule("event count", events.isArray() && events.size() == counter("actions_reserved"));
    int turn = 0;
    int inTurn = 0;
    for (int i = 0; i < events.size(); i++) {
      JsonNode event = events.get(i);
      rule("event fields", hasExactly(event, "action status turn"));
      rule("action", isAction(event.path("action")));
      rule("turn order", within(event, "turn", turn, counter("turns_reserved") - 1));
      inTurn = event.path("turn").asInt() == turn ? inTurn + 1 : 1;
      turn = event.path("turn").asInt();
      rule("five a turn", inTurn <= 5);
      rule(
          "status",
          matches(event, "status", i == events.size() - 1 ? "observed|reserved" : "observed"));
    }
  }

  private void screenshots() {
    JsonNode screenshots = receipt.path("screenshots");
    for (int i = 0; i < screenshots.size(); i++) {
      JsonNode screenshot = screenshots.get(i);
      rule(
          "screenshot fields",
          hasExactly(screenshot, "file sha256") && matches(screenshot, "sha256", HEX));
      rule("numbering", is(screenshot, "file", String.format(Locale.ROOT, "screen-%03d.png", i)));
    }
    boolean anyReserved = counter("turns_reserved") + counter("actions_reserved") > 0;
    rule("most screenshots", screenshots.size() <= counter("actions_reserved") + 1);
    rule(
        "fewest screenshots",
        screenshots.isArray() && (!anyReserved || screenshots.size() >= observed() + 1));
  }

  private void review() {
    JsonNode events = receipt.path("events");
    int lastTurn = counter("turns_reserved") - 1;
    rule("review turn", lastTurn >= 0);
    rule("review observed", observed() == events.size());
    rule(
        "review last turn",
        events.valueStream().noneMatch(event -> event.path("turn").asInt() == lastTurn));
    rule("review screenshots", receipt.path("screenshots").size() == events.size() + 1);
    rule("review cleanup", is(receipt, "cleanup", "VERIFIED"));
    rule("review verified", isFalse(receipt.path("verified")));
    rule("review claim", isWords(receipt.path("completion_claim"), 4000));
    rule("review text", answer.path("observedText").isTextual());
  }

  private static boolean isAction(JsonNode action) {
    JsonNode path = action.path("path");
    return switch (action.path("type").asText()) {
      case "click" ->
          isPoint(action, "type x y button") && matches(action, "button", "left|right|middle");
      case "double_click", "move" -> isPoint(action, "type x y");
      case "scroll" ->
          isPoint(action, "type x y scroll_x scroll_y")
              && within(action, "scroll_x", -2000, 2000)
              && within(action, "scroll_y", -2000, 2000);
      case "drag" ->
          hasExactly(action, "type path")
              && path.size() >= 2
              && path.size() <= 20
              && path.valueStream().allMatch(point -> isPoint(point, "x y"));
      case "type" ->
          hasExactly(action, "type text")
              && action.get("text").isTextual()
              && length(action.get("text")) <= 4000;
      case "keypress" ->
          hasExactly(action, "type keys") && canonical(action.get("keys")).matches(KEYS);
      case "wait", "screenshot" -> hasExactly(action, "type");
      default -> false;
    };
  }

  private static boolean isPoint(JsonNode json, String fields) {
    return hasExactly(json, fields) && within(json, "x", 0, 1023) && within(json, "y", 0, 767);
  }

  private void rule(String name, boolean holds) {
    if (!holds) {
      broken.add(name);
    }
  }

  private int counter(String name) {
    return receipt.path(name).asInt();
  }

  private long observed() {
    return receipt
        .path("events")
        .valueStream()
        .filter(one -> is(one, "status", "observed"))
        .count();
  }

  private static String digest(String domain, JsonNode json) {
    return Sha256.of("successor-omega/v1:" + domain + "\0" + canonical(json));
  }

  private static long count(JsonNode json) {
    return 1 + json.valueStream().mapToLong(ReturnRules::count).sum();
  }

  private static boolean hasExactly(JsonNode json, String fields) {
    Set<String> names = new HashSet<>();
    json.fieldNames().forEachRemaining(names::add);
    return names.equals(Set.of(fields.split(" ")));
  }

  private static boolean is(JsonNode json, String field, String value) {
    return value.equals(json.path(field).textValue());
  }

  private static boolean isFalse(JsonNode json) {
    return json.isBoolean() && !json.booleanValue();
  }

  private static boolean matches(JsonNode json, String field, String pattern) {
    return json.path(field).isTextual() && json.path(field).asText().matches(pattern);
  }

  private static boolean within(JsonNode json, String field, long min, long max) {
    JsonNode number = json.path(field);
    return number.isIntegralNumber() && number.asLong() >= min && number.asLong() <= max;
  }

  private static boolean isWords(JsonNode text, int most) {
    return text.isTextual() && !text.asText().matches(BLANK) && length(text) <= most;
  }

  private static int length(JsonNode text) {
    return text.asText().codePointCount(0, text.asText().length());
  }
}
