package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder of each format version, written once with test doubles, verifies in every release. */
class SampleFolderTest {
  @ParameterizedTest
  @ValueSource(ints = 1)
  void stillVerifies(int version) throws IOException {
    Path sample = Path.of("src", "test", "samples", "format-" + version);

    Verification verified =
        Verifier.trusting(Files.readString(sample.resolve("source-key.txt"))).verify(sample);

    assertThat(verified.receipt().integer("format_version")).isEqualTo(version);
    // The sample has no report, whose layout is free to change.
    assertThat(verified.unchecked()).singleElement().asString().startsWith("report.html");
  }
}
