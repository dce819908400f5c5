package dev.successor.core.json;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.internal.Require;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Reads a JSON file that a person may have saved, in any layout and with any line endings. */
public final class JsonFile {
  private JsonFile() {}

  /** Reads a file's object and interprets it. Every refusal starts with the file's name. */
  public static <T> T read(Path file, Function<JsonObject, T> interpreter) {
    try (InputStream in = Files.newInputStream(file)) {
      return interpreter.apply(parse(in.readNBytes(CanonicalJson.MAX_BYTES + 1)));
    } catch (IOException e) {
      throw Require.invalid(file + ": " + FileErrors.reason(e));
    } catch (SuccessorException e) {
      throw new SuccessorException(e.code(), file + ": " + e.getMessage(), e);
    }
  }

  /** Reads the object in a file's bytes. */
  public static JsonObject parse(byte[] bytes) {
    CanonicalJson.requireSize(bytes.length);
    return JsonReader.asObject(JsonReader.readSaved(bytes));
  }
}
