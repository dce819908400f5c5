package dev.successor.macos;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import java.nio.file.Path;
import java.util.Optional;

/** What a turn, a hire or a saved stream came to. Its texts may quote the app or the model. */
public final class MacResult {
  private final JsonObject json;

  MacResult(JsonObject json) {
    this.json = json;
  }

  /** Returns the verdict. */
  public MacStatus status() {
    return Require.oneOf("status", json.string("status"), MacStatus.values());
  }

  /** Returns why it is blocked or failed. */
  public Optional<String> reason() {
    return json.optionalString("reason").filter(reason -> !reason.isEmpty());
  }

  /** Returns what to ask the person, word for word, when confirmation is needed. */
  public Optional<String> question() {
    return json.optionalString("question")
        .filter(unused -> status() == MacStatus.NEEDS_CONFIRMATION);
  }

  /** Tells whether anything may have changed. If so, look before trying again. */
  public boolean mayHaveHadEffect() {
    return json.bool("may_have_had_effect");
  }

  /**
   * Tells whether the verdict rests on the recorded calls. If not, it rests on the harness's own
   * word, and nothing held the harness to any rule.
   */
  public boolean isAudited() {
    return json.bool("audited");
  }

  /** Returns the private folder with the brief, events and screenshots. A saved stream has none. */
  public Optional<Path> runFolder() {
    return json.optionalString("run_dir").map(Path::of);
  }

  /** Returns the folder of the signed receipt, if a launch was attempted. */
  public Optional<Path> receipt() {
    return json.optionalString("receipt").map(Path::of);
  }

  /** Returns all of it, as {@code result.json} holds it. */
  public JsonObject toJson() {
    return json;
  }

  @Override
  public String toString() {
    return status() + reason().map(reason -> ": " + reason).orElse("");
  }
}
