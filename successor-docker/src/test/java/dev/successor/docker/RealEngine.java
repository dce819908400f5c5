package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Looks at the engine through the docker command, which shares no code with what is tested. */
final class RealEngine {
  static final String IMAGE = System.getenv("SUCCESSOR_COMPUTER_IMAGE");

  private RealEngine() {}

  static String docker(String... arguments) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Stream.concat(Stream.of("docker"), Stream.of(arguments)).toList())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("docker %s", String.join(" ", arguments)).isZero();
    return output.strip();
  }

  static JsonNode inspect(ComputerHandle handle) throws IOException, InterruptedException {
    return EngineClient.parse(docker("container", "inspect", handle.name())).get(0);
  }

  static boolean exists(String name) throws IOException, InterruptedException {
    return !docker("ps", "--all", "--quiet", "--filter", "name=" + name).isEmpty();
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      assertThat(System.nanoTime() - start)
          .as("waiting until %s", what)
          .isLessThan(60_000_000_000L);
      Thread.sleep(50);
    }
  }
}
