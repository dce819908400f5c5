package dev.successor.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.InputRights;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.Actuator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** What a measure works with: the real container, and a scratch folder on the real disk. */
final class Rig implements AutoCloseable {
  private static final String ORIGIN = "https://bench.test";

  private final Path scratch;
  private final int samples;

  Rig(Path parent, int samples) throws IOException {
    this.scratch = Files.createTempDirectory(parent, "scratch").toAbsolutePath();
    this.samples = samples;
  }

  /** Returns how often to time something quick. */
  int samples() {
    return samples;
  }

  /** Returns how often to time something that starts a process. */
  int fewSamples() {
    return Math.max(3, samples / 5);
  }

  /** Returns how often to time something that takes many seconds. */
  int fewestSamples() {
    return Math.max(3, samples / 20);
  }

  /** Returns a path in the scratch folder that nothing has yet. */
  Path newPath() {
    return scratch.resolve(UUID.randomUUID().toString());
  }

  static Actuator container() {
    return DockerBrowser.image(setting("SUCCESSOR_COMPUTER_IMAGE"));
  }

  /** Returns an instance with the default journal and signer, in a new home. */
  Successor successor(Actuator actuator) {
    return Successor.builder().home(newPath()).actuator(actuator).build();
  }

  /** Returns a task that opens a page, with the highest limits. */
  static Task task(BenchPage page) {
    return Task.web("Press the button", ORIGIN + "/" + page.file().getFileName())
        .rights(InputRights.SYNTHETIC, "Apache-2.0")
        .viewport(BenchPage.VIEWPORT)
        .maxTurns(500)
        .maxActions(2000)
        .maxTime(Duration.ofHours(1))
        .build();
  }

  /** Starts the options of a new attempt that can reach the pages. */
  static RunOptions.Builder options() {
    return RunOptions.builder()
        .site(Site.folder(ORIGIN, BenchPage.FOLDER))
        .attempt(UUID.randomUUID().toString());
  }

  Session open(Successor successor, BenchPage page) {
    return successor.openUnattended(successor.prepare(task(page), options().build()), newPath());
  }

  /** Runs a program that must succeed, and returns its output. */
  static String run(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    check(process.waitFor() == 0, command + " failed: " + output);
    return output.strip();
  }

  /** Fails the benchmark, since the time of work that went wrong means nothing. */
  static void check(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalStateException(problem);
    }
  }

  static String setting(String variable) {
    return Objects.requireNonNull(System.getenv(variable), variable + " is not set");
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  @Override
  public void close() throws IOException {
    delete(scratch);
  }
}
