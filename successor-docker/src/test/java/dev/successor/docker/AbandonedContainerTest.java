package dev.successor.docker;

import static dev.successor.docker.RealEngine.IMAGE;
import static dev.successor.docker.RealEngine.await;
import static dev.successor.docker.RealEngine.docker;
import static dev.successor.docker.RealEngine.exists;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each test has a label of its own, so that its sweeps see only the containers that it made. */
@NeedsContainer
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's list of processes")
@Timeout(120)
class AbandonedContainerTest {
  private final String label = "dev.successor.test-" + UUID.randomUUID();
  private final EngineAddress address = EngineAddress.resolve(null);
  private final List<String> containers = new ArrayList<>();
  private final List<Process> hosts = new ArrayList<>();
  private StallingRelay relay;

  @TempDir Path folder;

  @BeforeEach
  void startRelay() throws Exception {
    relay = new StallingRelay(folder.resolve("s"));
  }

  @AfterEach
  void removeAll() throws Exception {
    hosts.forEach(Process::destroyForcibly);
    relay.close();
    try (var client = new EngineClient(address, Engine.LIMIT)) {
      for (String container : containers) {
        client.remove(container);
      }
    }
  }

  @Test
  void killBetweenCreateAndStartLeavesNothingThoughNoRunFollows() throws Exception {
    String name = stalledLaunch(host());

    hosts.get(0).destroyForcibly();

    await("the container is gone", () -> !exists(name));
  }

  @Test
  void withNoDockerCommandTheNextRunSweepsItButNeverWhileItsOwnerLives() throws Exception {
    ProcessBuilder host = host();
    host.environment().put("PATH", folder.toString());
    String name = stalledLaunch(host);

    sweepMuchLater();
    hosts.get(0).destroyForcibly().waitFor();
    assertThat(exists(name)).isTrue();

    nextRun();
    assertThat(exists(name)).isFalse();
  }

  @Test
  @EnabledIfEnvironmentVariable(
      named = "SUCCESSOR_UNSHARE",
      matches = ".+",
      disabledReason = "SUCCESSOR_UNSHARE names no unshare command")
  void ownerInAnotherPidNamespaceKeepsItsContainerUntilNoLaunchCouldStillWantIt() throws Exception {
    ProcessBuilder host = host();
    String unshare = System.getenv("SUCCESSOR_UNSHARE");
    host.command()
        .addAll(0, List.of(unshare, "--map-root-user", "--pid", "--mount-proc", "--kill-child"));
    String name = stalledLaunch(host);

    nextRun();
    // The whole namespace dies, the watchdog too, as when a JVM's own container is killed.
    hosts.get(0).destroyForcibly().waitFor();
    assertThat(exists(name)).isTrue();

    sweepMuchLater();
    assertThat(exists(name)).isFalse();
  }

  @Test
  void onlyAnOwnerKnownToBeDeadLosesARunningContainer() throws Exception {
    Owner self = Owner.current().orElseThrow();
    String earlierHolderOfThisPid = new Owner(self.scope(), self.pid(), self.started() - 1).label();
    String ofAnotherHost = new Owner("f".repeat(32), self.pid(), self.started() - 1).label();
    String dead = run("successor-computer-", earlierHolderOfThisPid);
    List<String> kept =
        List.of(
            run("successor-computer-", self.label()),
            run("successor-computer-", ofAnotherHost),
            run("successor-computer-", Owner.UNKNOWN),
            run("someone-elses-", earlierHolderOfThisPid));

    sweepMuchLater();

    assertThat(exists(dead)).isFalse();
    for (String name : kept) {
      assertThat(exists(name)).as(name).isTrue();
    }
  }

  private ProcessBuilder host() {
    String classPath = System.getProperty("java.class.path");
    return HostProcessTest.java(
        "-XX:-UsePerfData",
        "-cp",
        classPath,
        HostProcess.Launch.class.getName(),
        IMAGE,
        relay.address(),
        label);
  }

  private String stalledLaunch(ProcessBuilder builder) throws Exception {
    Process host = builder.start();
    hosts.add(host);
    String name = host.inputReader(UTF_8).readLine();
    assertThat(name).isNotNull();
    containers.add(name);
    relay.stalled.await();
    assertThat(docker("inspect", "--format", "{{.State.Status}}", name)).isEqualTo("created");
    return name;
  }

  private String run(String prefix, String owner) throws Exception {
    String name = prefix + UUID.randomUUID().toString().replace("-", "");
    containers.add(name);
    docker(
        "run",
        "--detach",
        "--rm",
        "--init",
        "--pids-limit=16",
        "--network=none",
        "--name",
        name,
        "--label",
        label + "=" + owner,
        IMAGE,
        "sleep",
        "120");
    return name;
  }

  private void nextRun() {
    new Engine(address, Engine.LIMIT, label).allocate(ContainerSpec.of(IMAGE));
  }

  private void sweepMuchLater() {
    Instant later = Instant.now().plus(Sweeper.ABANDONED_AFTER.multipliedBy(2));
    new Sweeper(address, label).sweep(later.toString());
  }
}
