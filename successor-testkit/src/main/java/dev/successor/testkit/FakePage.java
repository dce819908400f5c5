package dev.successor.testkit;

import dev.successor.api.Action;
import dev.successor.api.Controls;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Target;
import java.util.List;
import java.util.Optional;

/** What one of {@link FakeActuator}'s computers shows. Only {@link #close} is thread-safe. */
interface FakePage {
  Optional<Target> targetOf(Action action);

  void apply(Action action) throws InterruptedException;

  Observation observe();

  Controls controls();

  String text();

  /** Returns the whole text of a control, if the page has it. */
  Optional<String> textOf(String element);

  default List<Note> leave() throws InterruptedException {
    return List.of();
  }

  default void close() {}
}
