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
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a JSON file that a person may have saved, in any layout and with any line endings. */
public final class JsonFile {
  private static final Pattern PLACE = Pattern.compile(" at line \\d+, column \\d+");

  private JsonFile() {}

  /** Reads a file's object and interprets it. Every refusal starts with the file's name. */
  public static <T> T read(Path file, Function<JsonObject, T> interpreter) {
    return withBytes(file, bytes -> interpreter.apply(parse(bytes)));
  }

  /** Is like {@link #read} for a file that holds a key, which a parser's message might quote. */
  public static <T> T readPrivate(Path file, Function<JsonObject, T> interpreter) {
    return withBytes(file, bytes -> interpreter.apply(parseWithoutQuoting(bytes)));
  }

  private static JsonObject parseWithoutQuoting(byte[] bytes) {
    try {
      return parse(bytes);
    } catch (SuccessorException e) {
      String place =
          PLACE.matcher(e.getMessage()).results().map(MatchResult::group).findFirst().orElse("");
      throw Require.invalid("not a JSON object of strings" + place);
    }
  }

  /** Interprets a file's bytes, of which it reads one more than any document may have. */
  public static <T> T withBytes(Path file, Function<byte[], T> interpreter) {
    try (InputStream in = Files.newInputStream(file)) {
      return interpreter.apply(in.readNBytes(CanonicalJson.MAX_BYTES + 1));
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
