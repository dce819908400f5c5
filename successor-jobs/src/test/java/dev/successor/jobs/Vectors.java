package dev.successor.jobs;

import dev.successor.api.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The results of the Python implementation, which are not part of this project. */
public final class Vectors {
  /** Marks tests that read them. */
  @Retention(RetentionPolicy.RUNTIME)
  @EnabledIfEnvironmentVariable(
      named = "SUCCESSOR_VECTORS",
      matches = ".+",
      disabledReason = "needs SUCCESSOR_VECTORS, the folder of conformance vectors")
  public @interface Needed {}

  private Vectors() {}

  static String text(String file) {
    try {
      return Files.readString(Path.of(System.getenv("SUCCESSOR_VECTORS"), file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a test for each case in a file. */
  public static Stream<DynamicTest> cases(String file, ThrowingConsumer<JsonObject> test) {
    return DynamicTest.stream(
        Samples.json("{\"cases\":" + text(file) + "}").objects("cases").stream(),
        vector -> vector.string("name"),
        test);
  }
}
