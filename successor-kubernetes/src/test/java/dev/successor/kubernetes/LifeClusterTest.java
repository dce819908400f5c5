package dev.successor.kubernetes;

import static dev.successor.kubernetes.LocalCluster.kubectl;
import static dev.successor.kubernetes.Trial.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Observation;
import dev.successor.api.Site;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a pod ends when its host, its stream or its cluster does not behave. */
@Tag("long")
@NeedsCluster
class LifeClusterTest {
  @Test
  void podOfASilentHostStopsWhileThatOfAnIdleOneLivesOn() throws Exception {
    try (var relay = new ApiRelay();
        var idle = Trial.of(LocalCluster.browser());
        var lost = Trial.of(LocalCluster.browser())) {
      Computer waiting = idle.start();
      new Trial(LocalCluster.browser().withKubeconfig(relay.kubeconfig()), lost.handle()).start();

      relay.fallSilent();

      LocalCluster.awaitEnd(lost.name());
      assertThat(lost.actuator().isAbandoned(lost.handle())).isTrue();
      assertThat(waiting.perform(Action.screenshot()).text()).contains("marker-0451");
      relay.comeBack();
      LocalCluster.awaitAbsence(lost.name());
    }
  }

  @Test
  void podWhoseHostNeverConnectsStops() throws IOException {
    try (var trial = Trial.of(LocalCluster.browser())) {
      new Pod(Credentials.load(LocalCluster.hostKubeconfig()), LocalCluster.NAMESPACE, trial.name())
          .create(
              PodSpec.of(LocalCluster.NAMESPACE, LocalCluster.IMAGE)
                  .request(trial.name(), Duration.ofHours(1)),
              Deadline.after(Cluster.CALL_LIMIT));

      LocalCluster.awaitEnd(trial.name());
    }
  }

  @Test
  void droppedStreamStopsThePodAndItsHostDeletesItAsSoonAsItCan() throws Exception {
    try (var relay = new ApiRelay();
        var trial = Trial.of(LocalCluster.browser().withKubeconfig(relay.kubeconfig()))) {
      Computer computer = trial.start();

      relay.goDown();
      LocalCluster.awaitEnd(trial.name());
      relay.comeBack();

      LocalCluster.awaitAbsence(trial.name());
      assertFails(ErrorCode.COMPUTER_FAILED, () -> computer.perform(Action.click(20, 20)))
          .contains("the stream to its pod ended");
    }
  }

  @Test
  void podOfALiveHostIsNotAbandonedEvenOnceItsBrowserHasDied() throws Exception {
    try (var trial = Trial.of(LocalCluster.browser())) {
      KubernetesBrowser other = LocalCluster.browser();
      assertThat(other.isAbandoned(trial.handle())).as("before it exists").isFalse();
      trial.start();
      assertThat(other.isAbandoned(trial.handle())).as("while it runs").isFalse();

      kubectl("exec", trial.name(), "--", "sh", "-c", "(sleep 1; kill 1) >&- 2>&- &");

      assertThat(other.isAbandoned(trial.handle())).as("as it ends").isFalse();
      LocalCluster.awaitAbsence(trial.name());
    }
  }

  @Test
  void megabytesPassInBothDirections(@TempDir Path site) throws Exception {
    String page =
        """
        <canvas id="c" width="1280" height="720"></canvas><script>
        const noise = new ImageData(1280, 720);
        noise.data.forEach((_, i) => noise.data[i] = i % 4 == 3 ? 255 : Math.random() * 256);
        c.getContext('2d').putImageData(noise, 0, 0);
        </script>
        """;
    Files.writeString(
        site.resolve("index.html"),
        "<meta charset=utf-8>" + page + "<!--" + "é".repeat(2_000_000) + "--><p>the end");
    try (var trial = Trial.of(LocalCluster.browser())) {
      Observation seen = trial.open(Site.folder("https://app.test", site)).start();

      assertThat(seen.text()).contains("the end");
      assertThat(seen.png().length).isGreaterThan(1_000_000);
    }
  }

  @Test
  void removalIsNotClaimedWhileAFinalizerHoldsThePodAndOutlastsAnInterrupt() throws Exception {
    try (var trial = Trial.of(LocalCluster.browser().withNodeSelector("pool", "none"))) {
      var opening = new FutureTask<Computer>(trial::open);
      var opener = new Thread(opening);
      opener.start();
      LocalCluster.await("the pod exists", () -> LocalCluster.pod(trial.name()).isObject());
      opener.interrupt();
      assertThat(opening)
          .failsWithin(Duration.ofMinutes(1))
          .withThrowableThat()
          .withCauseInstanceOf(InterruptedException.class);
      setFinalizers(trial, "[\"example.test/hold\"]");
      var impatient =
          new Cluster(Credentials.load(LocalCluster.hostKubeconfig()), Duration.ofSeconds(5));

      Thread.currentThread().interrupt();
      try {
        assertFails(ErrorCode.CLEANUP_FAILED, () -> impatient.remove(trial.handle()))
            .contains("may still exist", "example.test/hold");
      } finally {
        assertThat(Thread.interrupted()).isTrue();
        setFinalizers(trial, "null");
      }
    }
  }

  @Test
  void anyBrowserOnTheClusterRemovesAPodButAbsenceElsewhereProvesNothing() throws Exception {
    try (var trial = Trial.of(LocalCluster.browser())) {
      trial.open();
      var other = KubernetesBrowser.of("default", LocalCluster.IMAGE);
      var elsewhere = new ComputerHandle(trial.name(), "namespace successor with UID 0451");

      assertFails(ErrorCode.CLEANUP_FAILED, () -> other.ensureGone(elsewhere))
          .contains("it belongs to namespace successor with UID 0451");
      assertThat(LocalCluster.pod(trial.name()).at("/status/phase").asText()).isEqualTo("Running");

      other.ensureGone(trial.handle());
      assertThat(LocalCluster.pod(trial.name())).isEmpty();
    }
  }

  @Test
  void deletionSparesAPodOfTheSameNameAndAnotherUid() throws Exception {
    try (var trial = Trial.of(LocalCluster.browser())) {
      var pod =
          new Pod(
              Credentials.load(LocalCluster.hostKubeconfig()),
              LocalCluster.NAMESPACE,
              trial.name());
      var request =
          PodSpec.of(LocalCluster.NAMESPACE, LocalCluster.IMAGE)
              .with(Placement.ANYWHERE.withNodeSelector("pool", "none"))
              .request(trial.name(), Duration.ofMinutes(1));
      Deadline deadline = Deadline.after(Duration.ofMinutes(1));
      String uid = new PodStatus(pod.create(request, deadline)).uid();

      pod.delete("0451", deadline);

      assertThat(pod.await("0451", status -> false, deadline)).isEmpty();
      assertThat(new PodStatus(pod.create(request, deadline)).uid())
          .as("a creation that is repeated finds the first one's pod")
          .isEqualTo(uid);
    }
  }

  private static void setFinalizers(Trial trial, String json) {
    kubectl(
        "patch",
        "pod",
        trial.name(),
        "--type=merge",
        "--patch={\"metadata\":{\"finalizers\":" + json + "}}");
  }
}
