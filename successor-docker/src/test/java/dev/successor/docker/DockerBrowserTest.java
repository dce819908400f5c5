package dev.successor.docker;

import static dev.successor.api.ErrorCode.CLEANUP_FAILED;
import static dev.successor.api.ErrorCode.COMPUTER_UNAVAILABLE;
import static dev.successor.api.ErrorCode.INVALID_INPUT;
import static dev.successor.docker.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.ComputerHandle;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DockerBrowserTest {
  static final String IMAGE =
      "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";
  static final String NAME = "successor-computer-" + "0".repeat(32);

  private final DockerBrowser browser = DockerBrowser.image(IMAGE);

  @ParameterizedTest
  @ValueSource(strings = {IMAGE, "images.test:5000/team/computer:1@" + IMAGE})
  void idsAndDigestsAreBoundAsGiven(String image) {
    ActuatorIdentity identity = DockerBrowser.image(image).identity();

    assertThat(identity.image()).isEqualTo(image);
    assertThat(identity.isolation()).isEqualTo(ActuatorIdentity.Isolation.CONTAINER);
    assertThat(identity.isTestDouble()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "computer:latest", "sha256:0123abc", IMAGE + "\n", "@" + IMAGE})
  void anyOtherReferenceIsRefused(String image) {
    assertFails(INVALID_INPUT, () -> DockerBrowser.image(image))
        .hasMessageContaining("never a tag");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/tmp/engine.sock", "ssh://me@engine.test", "tcp://engine.test"})
  void addressesThatCannotBeDialledAreRefused(String address) {
    assertFails(INVALID_INPUT, () -> browser.withEngine(address))
        .hasMessageContaining("unix:///PATH");
  }

  @Test
  void runtimeMustBeAName() {
    assertFails(INVALID_INPUT, () -> browser.withRuntime("runsc --debug"));
  }

  @Test
  void limitsOutsideTheirRangeAreRefused() {
    assertFails(INVALID_INPUT, () -> browser.withMemory(2048)).hasMessageContaining("2048 bytes");
    assertFails(INVALID_INPUT, () -> browser.withMemory(Long.MAX_VALUE));
    for (double cpus : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertFails(INVALID_INPUT, () -> browser.withCpus(cpus));
    }
  }

  @Test
  void settingsKeepEachOtherInAnyOrder() {
    assertThat(browser.withMemory(2L << 30).withCpus(2).withRuntime("runsc").identity().settings())
        .isEqualTo(
            browser.withRuntime("runsc").withCpus(2).withMemory(2L << 30).identity().settings())
        .asString()
        .contains("2147483648", "2000000000", "runsc");
  }

  @Test
  void permitBindsTheRuntimeButNotTheEngine() {
    assertThat(browser.withRuntime("runsc").identity().settings())
        .isNotEqualTo(browser.identity().settings());
    assertThat(browser.withEngine("unix:///elsewhere.sock").identity().settings())
        .isEqualTo(browser.identity().settings());
  }

  @Test
  void noEngineRefusesTheRunAndProvesNoRemoval(@TempDir Path folder) {
    String address = "unix://" + folder.resolve("none.sock");
    DockerBrowser stranded = browser.withEngine(address);

    assertFails(COMPUTER_UNAVAILABLE, stranded::allocate)
        .hasMessageContainingAll("no Docker engine answers", address, "scripts/setup");
    assertFails(CLEANUP_FAILED, () -> stranded.ensureGone(new ComputerHandle(NAME, "engine")))
        .hasMessageContainingAll(NAME, "may still exist");
  }
}
