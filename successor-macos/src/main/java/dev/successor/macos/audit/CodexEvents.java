package dev.successor.macos.audit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.JsonObject;
import dev.successor.spi.Usage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the output of {@code codex exec --json} says happened. */
public final class CodexEvents {
  /** The most that a turn may print. */
  public static final int MAX_BYTES = 128 << 20;

  private static final Set<String> REPLS = Set.of("node_repl", "cua_repl");
  private static final Set<String> INERT =
      Set.of("agent_message", "reasoning", "todo_list", "error");

  private final List<ReplCall> calls = new ArrayList<>();
  private final List<JsonObject> otherCalls = new ArrayList<>();
  private final Map<String, Integer> runningCalls = new HashMap<>();
  private final Map<String, Integer> runningOthers = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> sessionIds = new ArrayList<>();
  private Optional<String> sessionId = Optional.empty();
  private Optional<String> lastMessage = Optional.empty();
  private Optional<String> failure = Optional.empty();
  private Optional<Usage> usage = Optional.empty();
  private boolean completed;
  private int malformedLines;
  private int turn;

  private CodexEvents() {}

  /** Reads one event from each line. A line that is none is counted, and reading goes on. */
  public static CodexEvents parse(String lines) {
    var events = new CodexEvents();
    lines.lines().filter(line -> !line.isBlank()).map(ForeignJson::parse).forEach(events::accept);
    return events;
  }

  private void accept(JsonNode event) {
    switch (event.path("type").asText()) {
      case "thread.started" -> {
        // A resumed session numbers its items afresh.
        turn++;
        runningCalls.clear();
        runningOthers.clear();
        sessionId =
            Optional.ofNullable(event.path("thread_id").textValue()).map(ForeignJson::excerpt);
        sessionId.ifPresent(sessionIds::add);
        startTurn();
      }
      case "turn.started" -> startTurn();
      case "item.started", "item.updated" -> item(event.path("item"), /* finished= */ false);
      case "item.completed" -> item(event.path("item"), /* finished= */ true);
      case "turn.completed" -> {
        completed = true;
        usage = usageOf(event.path("usage"));
      }
      case "turn.failed" -> failure = Optional.of(event.path("error").path("message").asText());
      case "error" -> warn(event);
      default -> malformedLines++;
    }
  }

  private void startTurn() {
    completed = false;
    lastMessage = Optional.empty();
  }

  private void item(JsonNode item, boolean finished) {
    String type = item.path("type").asText();
    String id = item.path("id").asText();
    if (type.equals("agent_message") && finished) {
      lastMessage = Optional.of(item.path("text").asText());
    } else if (type.equals("error")) {
      warn(item);
    } else if (isRepl(item)) {
      Integer place = runningCalls.get(id);
      boolean overlaps = place == null ? !runningCalls.isEmpty() : calls.get(place).overlaps();
      ReplCall call = ReplCall.of(item, finished, overlaps, turn);
      if (place != null && !calls.get(place).code().equals(call.code())) {
        malformedLines++;
      }
      track(calls, runningCalls, id, call, finished);
    } else if (!INERT.contains(type)) {
      track(otherCalls, runningOthers, id, describe(item), finished);
    }
  }

  private static boolean isRepl(JsonNode item) {
    return item.path("type").asText().equals("mcp_tool_call")
        && REPLS.contains(item.path("server").asText())
        && item.path("tool").asText().equals("js")
        && item.path("arguments").path("code").isTextual();
  }

  private static <T> void track(
      List<T> all, Map<String, Integer> running, String id, T latest, boolean finished) {
    Integer place = running.putIfAbsent(id, all.size());
    if (place == null) {
      all.add(latest);
    } else {
      all.set(place, latest);
    }
    if (finished) {
      running.remove(id);
    }
  }

  private static JsonObject describe(JsonNode item) {
    String label =
        Stream.of("server", "tool", "command", "query")
            .filter(item::hasNonNull)
            .map(field -> item.get(field).asText())
            .collect(Collectors.joining(" "));
    JsonNode output = item.has("aggregated_output") ? item.get("aggregated_output") : item;
    return JsonObject.builder()
        .put("kind", ForeignJson.excerpt(item.path("type").asText("unknown")))
        .put("label", ForeignJson.excerpt(label))
        .put("status", ForeignJson.excerpt(item.path("status").asText()))
        .put(
            "excerpt",
            ForeignJson.excerpt(output.isTextual() ? output.asText() : output.toString()))
        .build();
  }

  private void warn(JsonNode source) {
    String message = ForeignJson.excerpt(source.path("message").asText());
    if (warnings.size() < 20 && !warnings.contains(message)) {
      warnings.add(message);
    }
  }

  private static Optional<Usage> usageOf(JsonNode counts) {
    int read = counts.path("cached_input_tokens").asInt();
    int written = counts.path("cache_write_input_tokens").asInt();
    long fresh = (long) counts.path("input_tokens").asInt(-1) - read - written;
    int output = counts.path("output_tokens").asInt(-1);
    return fresh < 0 || read < 0 || written < 0 || output < 0
        ? Optional.empty()
        : Optional.of(Usage.of(fresh, read, written, output));
  }

  /** Returns the uses of the REPL, in the order that they began. */
  public List<ReplCall> calls() {
    return Collections.unmodifiableList(calls);
  }

  /** Returns the thread's ID. */
  public Optional<String> sessionId() {
    return sessionId;
  }

  /** Returns the ID of every thread, since a resume can land in another one. */
  public List<String> sessionIds() {
    return sessionIds.stream().distinct().toList();
  }

  /** Tells whether {@link #calls} is all that ran: no other tool, and no line that hides one. */
  public boolean showsOnlyReplCalls() {
    return otherCalls.isEmpty() && malformedLines == 0;
  }

  /** Returns the last thing that the model said in the last turn. */
  public Optional<String> lastMessage() {
    return lastMessage;
  }

  /** Returns the tokens that Codex reports for the session so far. */
  public Optional<Usage> usage() {
    return usage;
  }

  /** Returns why the last turn did not run to its end, if it did not. */
  public Optional<String> interruption() {
    if (failure.isPresent()) {
      return Optional.of("the turn failed: " + ForeignJson.excerpt(failure.get()));
    }
    String last = warnings.isEmpty() ? "" : "; last seen: " + warnings.get(warnings.size() - 1);
    String damage =
        malformedLines == 0 ? "" : "; " + malformedLines + " lines are not one JSON event each";
    return completed ? Optional.empty() : Optional.of("the turn never completed" + damage + last);
  }

  List<JsonObject> otherCalls() {
    return otherCalls;
  }

  List<String> warnings() {
    return warnings;
  }

  int malformedLines() {
    return malformedLines;
  }
}
