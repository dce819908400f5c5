package dev.successor.cli;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import java.util.Optional;

/** What a command prints, and how it exits. */
record Reply(Optional<JsonObject> json, Optional<String> complaint, ExitCode exitCode) {
  static Reply done(JsonObject json) {
    return of(json, ExitCode.DONE);
  }

  static Reply of(JsonObject json, ExitCode exitCode) {
    return new Reply(Optional.of(json), Optional.empty(), exitCode);
  }

  /** Prints nothing, for a command whose stdout is a protocol or a help text. */
  static Reply silent(ExitCode exitCode) {
    return new Reply(Optional.empty(), Optional.empty(), exitCode);
  }

  static Reply error(SuccessorException e) {
    return error(e, ExitCode.of(e.code()));
  }

  static Reply error(SuccessorException e, ExitCode exitCode) {
    String message = Terminal.line(e.getMessage());
    JsonObject json =
        JsonObject.builder().put("error", e.code()).put("error_message", message).build();
    return new Reply(Optional.of(json), Optional.of(message), exitCode);
  }

  void print(Invocation invocation) {
    complaint.ifPresent(message -> invocation.tell("successor: " + message));
    json.ifPresent(object -> invocation.out().println(Terminal.json(object)));
  }
}
