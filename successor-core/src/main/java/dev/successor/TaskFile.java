package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.json.JsonFile;
import dev.successor.internal.Require;
import java.nio.file.Path;
import java.util.Optional;

/** A file that holds a task, by itself or inside a handoff from another system. */
public final class TaskFile {
  private final Task task;
  private final Optional<Handoff> handoff;

  private TaskFile(Task task, Optional<Handoff> handoff) {
    this.task = task;
    this.handoff = handoff;
  }

  /**
   * Reads a JSON file of up to 2,000,000 bytes. Its layout, line endings and byte order mark make
   * no difference to the permit.
   *
   * @throws dev.successor.api.SuccessorException naming the file, the field and the broken rule
   */
  public static TaskFile read(Path file) {
    return JsonFile.read(file, TaskFile::fromJson);
  }

  private static TaskFile fromJson(JsonObject json) {
    if (!json.has("schema")) {
      return new TaskFile(Task.fromJson(json), Optional.empty());
    }
    Require.that(
        Handoff.SCHEMA.equals(json.value("schema")),
        "schema must be \"" + Handoff.SCHEMA + "\" in a handoff, and left out of a task");
    Handoff handoff = Handoff.fromJson(json);
    return new TaskFile(handoff.task(), Optional.of(handoff));
  }

  /** Returns the task. Prepare the file and not this, or a handoff would not be bound. */
  public Task task() {
    return task;
  }

  /** Tells whether the file is a handoff, whose run is strict and also writes a return. */
  public boolean isHandoff() {
    return handoff.isPresent();
  }

  Optional<Handoff> handoff() {
    return handoff;
  }
}
