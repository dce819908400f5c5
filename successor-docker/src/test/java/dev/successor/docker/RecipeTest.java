package dev.successor.docker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecipeTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 511, 512, 513, 70_000})
  void contextIsATarOfTheDockerfileAlone(int length) throws IOException {
    byte[] dockerfile = new byte[length];
    new Random(length).nextBytes(dockerfile);
    byte[] context = new Recipe(dockerfile).context();

    try (var tar = new TarArchiveInputStream(new ByteArrayInputStream(context))) {
      TarArchiveEntry entry = tar.getNextEntry();
      assertThat(entry.getName()).isEqualTo("Dockerfile");
      assertThat(entry.isCheckSumOK()).isTrue();
      assertThat(tar.readAllBytes()).isEqualTo(dockerfile);
      assertThat(tar.getNextEntry()).isNull();
    }
  }
}
