package dev.successor.docker;

import static dev.successor.api.ErrorCode.CLEANUP_FAILED;
import static dev.successor.docker.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Filter;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.MDC;

class LogTest {
  private final Logger logger = Logger.getLogger(Engine.class.getName());
  private final List<String> lines = new CopyOnWriteArrayList<>();

  @BeforeEach
  void listen() {
    Filter listener = record -> !lines.add(record.getLevel() + " " + record.getMessage());
    logger.setFilter(listener);
  }

  @AfterEach
  void stopListening() {
    logger.setFilter(null);
    MDC.clear();
  }

  @Test
  @NeedsContainer
  void startAndRemovalNameTheRunAndTheContainer() throws InterruptedException {
    MDC.put("successor.run", "r1");
    DockerBrowser browser = DockerBrowser.image(RealEngine.IMAGE);
    ComputerHandle handle = browser.allocate();
    try (Computer computer = browser.open(handle, Requests.page("<p>Hello"))) {
      computer.start();
    } finally {
      browser.ensureGone(handle);
    }

    assertThat(lines)
        .satisfiesExactly(
            line -> assertThat(line).startsWith("INFO run r1: started " + handle.name()),
            line -> assertThat(line).startsWith("INFO run r1: " + handle.name() + " is gone"));
  }

  @Test
  void failedRemovalIsAWarningEvenOutsideARun(@TempDir Path folder) {
    DockerBrowser stranded =
        DockerBrowser.image(DockerBrowserTest.IMAGE).withEngine("unix://" + folder.resolve("none"));

    assertFails(
        CLEANUP_FAILED, () -> stranded.ensureGone(new ComputerHandle(DockerBrowserTest.NAME, "E")));

    assertThat(lines)
        .singleElement()
        .asString()
        .startsWith("WARNING " + DockerBrowserTest.NAME + " may still exist");
  }
}
