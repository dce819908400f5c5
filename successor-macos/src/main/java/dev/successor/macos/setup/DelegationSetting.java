package dev.successor.macos.setup;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.json.JsonFile;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The owner's switch. A file that cannot be read is an error, and never counts as on. */
public record DelegationSetting(Path file) {
  private static final String FIELD = "harnessDelegation";

  /** Returns the setting of an operator's home. */
  public static DelegationSetting in(Path home) {
    return new DelegationSetting(home.resolve("delegation.json"));
  }

  /** Refuses a hire's launch unless delegation is on. */
  public void requireOn() {
    if (!isOn()) {
      throw new SuccessorException(
          ErrorCode.HARNESS_UNAVAILABLE, "the owner has switched delegation off");
    }
  }

  /** Tells whether delegation is on, as it is until the owner says otherwise. */
  public boolean isOn() {
    return Files.notExists(file) || JsonFile.read(file, json -> json.bool(FIELD));
  }

  /** Sets it. */
  public void set(boolean on) {
    try {
      PrivateFiles.ensureFolder(file.resolveSibling(".").normalize());
      PrivateFiles.replace(
          file, out -> out.write(CanonicalJson.bytes(JsonObject.builder().put(FIELD, on).build())));
    } catch (IOException e) {
      throw FileErrors.cannot("write", file, e);
    }
  }
}
