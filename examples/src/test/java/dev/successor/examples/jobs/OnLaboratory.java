package dev.successor.examples.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Json;
import dev.successor.api.JsonObject;
import dev.successor.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a home on a laboratory, and the command line in processes of its own. */
@Timeout(600)
abstract class OnLaboratory {
  static final String NEEDS = "needs SUCCESSOR_EVM, the folder that scripts/evm-tools prints";
  static final String NEEDS_CONTAINER = "needs a Docker engine and SUCCESSOR_COMPUTER_IMAGE";

  @AutoClose static Laboratory laboratory;

  @TempDir Path home;
  private final List<Process> started = new ArrayList<>();

  @BeforeAll
  static void startLaboratory(@TempDir Path folder) throws Exception {
    laboratory =
        new Laboratory(
            folder,
            Path.of("jobs"),
            Path.of(System.getenv("SUCCESSOR_EVM")),
            System.getenv("SUCCESSOR_COMPUTER_IMAGE"),
            Duration.ZERO);
  }

  @BeforeEach
  void equipHome() throws Exception {
    laboratory.equip(home);
  }

  @AfterEach
  void endProcesses() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }

  /** Starts a command, whose messages go to a file in the home. */
  Process start(Object... arguments) throws IOException {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "--home=" + home);
    Process process =
        new ProcessBuilder(Stream.concat(java, Stream.of(arguments)).map(Object::toString).toList())
            .redirectError(Files.createTempFile(home, "stderr", ".txt").toFile())
            .start();
    started.add(process);
    return process;
  }

  /** Waits for a command to exit with a code, and returns what it printed. */
  static JsonObject finish(Process process, int exitCode) throws Exception {
    byte[] printed = process.getInputStream().readAllBytes();
    assertThat(process.waitFor()).as(new String(printed, UTF_8)).isEqualTo(exitCode);
    return Json.parse(printed);
  }

  /** Sends a process the signal that ends it politely, and keeps its output readable. */
  static void signal(Process process) {
    process.toHandle().destroy();
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (!condition.call()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait for " + what).isPositive();
      Thread.sleep(25);
    }
  }
}
