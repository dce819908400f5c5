package dev.successor.jobs;

import dev.successor.Json;
import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.format.Input;
import java.nio.file.Path;

/** Where one attempt's run keeps its files. */
record AttemptFolder(Path path) {
  private static final int MAX_FILE_BYTES = 8_000_000;

  static AttemptFolder of(Successor successor, String attemptId) {
    return new AttemptFolder(successor.home().resolve("supplier-browser").resolve(attemptId));
  }

  /** Returns a file, if it is still the one that the run's record hashes. */
  byte[] retained(String name, String sha256) {
    Path file = path.resolve(name);
    byte[] bytes = Input.file(file, MAX_FILE_BYTES, content -> content);
    Cause.EDITED_FILE.unless(Hashes.sha256(bytes).equals(sha256), file);
    return bytes;
  }

  JsonObject signedReceipt() {
    return Input.file(path.resolve("signed-receipt.json"), MAX_FILE_BYTES, Json::parse);
  }
}
