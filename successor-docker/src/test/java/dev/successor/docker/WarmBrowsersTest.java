package dev.successor.docker;

import static dev.successor.api.ErrorCode.CONFLICT;
import static dev.successor.api.ErrorCode.IMAGE_MISSING;
import static dev.successor.docker.Failures.assertFails;
import static dev.successor.docker.RealEngine.await;
import static dev.successor.docker.RealEngine.docker;
import static dev.successor.docker.RealEngine.exists;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@NeedsContainer
@Timeout(180)
class WarmBrowsersTest {
  private final DockerBrowser browser = DockerBrowser.image(RealEngine.IMAGE);
  // Other tests' containers are on the same engine, so this test's carry a label of their own.
  private final String label = "dev.successor.test." + UUID.randomUUID();

  @Test
  void runTakesOverASpareUnderItsOwnNameAndAnotherIsStarted() throws Exception {
    try (WarmBrowsers warm = keepWarm(1)) {
      String spare = awaitRunning(1).get(0);
      ComputerHandle handle = warm.allocate();

      try (Computer computer = warm.open(handle, Requests.page("<p>Hello"))) {
        assertThat(computer.start().text()).contains("Hello");
        assertThat(RealEngine.inspect(handle).path("Id").asText()).isEqualTo(spare);
        assertThat(RealEngine.inspect(handle).at("/HostConfig/NetworkMode").asText())
            .isEqualTo("none");
        assertThat(awaitRunning(2)).contains(spare);

        // As recovery does, in a process that keeps nothing warm.
        browser.ensureGone(handle);
        assertThat(exists(handle.name())).isFalse();
      }
    }
  }

  @Test
  void runStartsItsOwnContainerIfTheSpareIsFrozenOrDead() throws Exception {
    for (String harm : List.of("pause", "kill")) {
      try (WarmBrowsers warm = keepWarm(1)) {
        String spare = awaitRunning(1).get(0);
        docker(harm, spare);

        try (Computer computer = warm.open(warm.allocate(), Requests.page("<p>Hello"))) {
          assertThat(computer.start().text()).contains("Hello");
          assertThat(containers("--all")).doesNotContain(spare);
        }
      }
    }
  }

  @Test
  void closingRemovesSparesThatAreStartingAndContainersInUse() throws Exception {
    WarmBrowsers warm = keepWarm(2);
    ComputerHandle late = warm.allocate();
    try (Computer computer = warm.open(warm.allocate(), Requests.page("<p>Hello"))) {
      warm.close();

      assertThat(containers("--all")).isEmpty();
    }
    assertFails(CONFLICT, warm::allocate);
    assertFails(CONFLICT, () -> warm.open(late, Requests.page("<p>Hello")));
  }

  @Test
  void missingImageIsToldToTheRunAndLeavesNothingToRemove() {
    try (WarmBrowsers warm = DockerBrowser.image("sha256:" + "0".repeat(64)).keepWarm(2)) {
      assertFails(IMAGE_MISSING, warm::allocate);
    }
  }

  @Test
  void permitForThePlainBrowserHoldsForTheWarmOne() {
    try (WarmBrowsers warm = browser.keepWarm(1)) {
      assertThat(warm.identity()).usingRecursiveComparison().isEqualTo(browser.identity());
    }
  }

  private WarmBrowsers keepWarm(int spares) {
    var engine = new Engine(EngineAddress.resolve(null), Engine.LIMIT, label);
    return WarmBrowsers.start(
        browser.identity(), engine, ContainerSpec.of(RealEngine.IMAGE), spares);
  }

  private List<String> awaitRunning(int count) throws Exception {
    await(count + " run", () -> containers("--filter=status=running").size() == count);
    return containers("--filter=status=running");
  }

  private List<String> containers(String which) throws Exception {
    return docker("ps", "--quiet", "--no-trunc", "--filter=label=" + label, which).lines().toList();
  }
}
