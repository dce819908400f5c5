package dev.successor.provider.anthropic;

import dev.successor.api.Action;
import dev.successor.api.Point;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Advice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A message's tool calls, each with the actions that it stands for, and the advice they make. */
record Batch(List<Batch.Entry> entries, Advice advice) {
  /** One call, its actions, and where the pointer is before them. */
  record Entry(ToolCall call, List<Action> actions, Optional<Point> cursor) {}

  /** Reads calls in order. If one cannot be read, none has any actions. */
  static Batch read(List<ToolCall> calls, Optional<Point> start) {
    List<Entry> entries = new ArrayList<>();
    Optional<Point> cursor = start;
    for (ToolCall call : calls) {
      try {
        List<Action> actions = CallReader.read(call, cursor);
        entries.add(new Entry(call, actions, cursor));
        cursor = cursorAfter(actions, cursor);
      } catch (SuccessorException e) {
        return new Batch(
            calls.stream().map(unread -> new Entry(unread, List.of(), start)).toList(),
            Advice.malformed("call " + (entries.size() + 1) + ": " + e.getMessage()));
      }
    }
    return new Batch(
        List.copyOf(entries),
        Advice.act(entries.stream().flatMap(entry -> entry.actions.stream()).toList()));
  }

  static Optional<Point> cursorAfter(List<Action> actions, Optional<Point> before) {
    return actions.stream()
        .flatMap(action -> action.points().stream())
        .reduce((earlier, later) -> later)
        .or(() -> before);
  }
}
