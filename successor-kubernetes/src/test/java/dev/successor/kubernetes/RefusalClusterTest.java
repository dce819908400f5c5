package dev.successor.kubernetes;

import static dev.successor.api.ErrorCode.COMPUTER_UNAVAILABLE;
import static dev.successor.api.ErrorCode.IMAGE_MISSING;
import static dev.successor.api.ErrorCode.ISOLATION_FAILED;
import static dev.successor.kubernetes.LocalCluster.IMAGE;
import static dev.successor.kubernetes.LocalCluster.browser;
import static dev.successor.kubernetes.LocalCluster.kubectl;
import static dev.successor.kubernetes.Trial.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A pod that cannot start says why. What {@code allocate} refuses leaves a permit open. */
@Tag("long")
@NeedsCluster
class RefusalClusterTest {
  @BeforeAll
  static void raiseObstacles() throws IOException, InterruptedException {
    try (InputStream in = RefusalClusterTest.class.getResourceAsStream("obstacles.yaml")) {
      LocalCluster.apply(new String(in.readAllBytes(), UTF_8));
    }
    kubectl("wait", "--namespace=successor-full", "--for=create", "serviceaccount/default");
    kubectl("wait", "--namespace=successor-full", "--for=jsonpath={.status.hard}", "quota/none");
    LocalCluster.await(
        "the policies are in force",
        () ->
            catchThrowable(obstacle("deny")::allocate) != null
                && catchThrowable(obstacle("sidecar")::allocate) != null);
  }

  @Test
  void quota() {
    assertFails(COMPUTER_UNAVAILABLE, KubernetesBrowser.of("successor-full", IMAGE)::allocate)
        .contains("the quota of namespace successor-full has no room", "limited: pods=0");
  }

  @Test
  void admission() {
    assertFails(COMPUTER_UNAVAILABLE, obstacle("deny")::allocate)
        .contains("did not admit the pod", "every pod needs a cost centre");
    assertFails(COMPUTER_UNAVAILABLE, browser().withRuntimeClass("absent")::allocate)
        .contains("RuntimeClass \"absent\" not found");
  }

  @Test
  void changedPod() {
    assertFails(ISOLATION_FAILED, obstacle("sidecar")::allocate)
        .contains("spec.containers[1] was added as \"mesh\"");
  }

  @Test
  void podChangedOnlyWhenItIsReallyCreated() {
    try (var trial = Trial.of(obstacle("sly"))) {
      assertFails(ISOLATION_FAILED, trial::open).contains("spec.containers[1] was added");
    }
  }

  @Test
  void rights() {
    assertFails(COMPUTER_UNAVAILABLE, signedInWith(LocalCluster.token("no-rights"))::allocate)
        .contains("rights are missing in namespace successor", "delete pods", "create pods/exec");
    assertFails(
            COMPUTER_UNAVAILABLE,
            KubernetesBrowser.of("default", IMAGE).withKubeconfig(LocalCluster.hostKubeconfig())
                ::allocate)
        .as("the shipped role holds in its own namespace alone")
        .contains("rights are missing in namespace default", "create pods");
  }

  @Test
  void credentials() {
    assertFails(COMPUTER_UNAVAILABLE, signedInWith("marker-0451")::allocate)
        .contains("does not accept the credentials")
        .doesNotContain("marker-0451");
  }

  @Test
  void namespace() {
    assertFails(COMPUTER_UNAVAILABLE, KubernetesBrowser.of("absent", IMAGE)::allocate)
        .contains("it has no namespace absent");
  }

  @Test
  void noRoomIsToldBeforeTheRunsOwnTimeIsUp() {
    try (var trial = Trial.of(browser().withNodeSelector("pool", "none"))) {
      assertFails(
              COMPUTER_UNAVAILABLE,
              () -> trial.open(Trial.task(Trial.PAGE).maxTime(Duration.ofSeconds(10)).build()))
          .contains("did not start within 7 s", "no node has room", "node affinity/selector");
    }
  }

  @Test
  void runtimeThatTheNodeLacks() {
    var browser = browser().withRuntimeClass("not-installed");
    try (var trial = Trial.of(browser.withStartTimeout(Duration.ofSeconds(7)))) {
      assertFails(COMPUTER_UNAVAILABLE, trial::open)
          .contains("waiting on node local", "no runtime for \"not-installed\"");
    }
  }

  @Test
  void image() {
    // The node's own loopback, where no registry listens.
    String absent = "127.0.0.1:1/absent@sha256:" + "0".repeat(64);
    try (var trial = Trial.of(KubernetesBrowser.of(LocalCluster.NAMESPACE, absent))) {
      assertFails(IMAGE_MISSING, trial::open).contains("could not pull the image", absent);
    }
  }

  private static KubernetesBrowser obstacle(String name) {
    return browser().withLabel("obstacle", name);
  }

  private static KubernetesBrowser signedInWith(String token) {
    return browser().withKubeconfig(LocalCluster.kubeconfig(LocalCluster.server(), token));
  }
}
