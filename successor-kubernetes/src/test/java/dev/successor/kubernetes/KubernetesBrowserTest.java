package dev.successor.kubernetes;

import static dev.successor.api.ErrorCode.INVALID_INPUT;
import static dev.successor.kubernetes.Trial.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.JsonObject;
import dev.successor.spi.ActuatorIdentity.Isolation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubernetesBrowserTest {
  static final String IMAGE = "registry.test:5000/computer@sha256:" + "a".repeat(64);
  private static final KubernetesBrowser BROWSER = KubernetesBrowser.of("browsers", IMAGE);

  @Test
  void permitBindsThePodAndNotTheWayToItsCluster() {
    assertThat(BROWSER.identity().isolation()).isEqualTo(Isolation.POD);
    assertThat(settings(BROWSER).toString()).contains(SocketFilter.hex());
    assertThat(
            Stream.of(
                    BROWSER,
                    KubernetesBrowser.of("other", IMAGE),
                    BROWSER.withMemory((1L << 30) + 1),
                    BROWSER.withCpus(2),
                    BROWSER.withLabel("a", "b"),
                    BROWSER.withNodeSelector("a", "b"),
                    BROWSER.withToleration("a"),
                    BROWSER.withPullSecret("a"),
                    BROWSER.withRuntimeClass("a"))
                .map(KubernetesBrowserTest::settings))
        .doesNotHaveDuplicates();
    assertThat(settings(BROWSER.withKubeconfig(Path.of("a")).withStartTimeout(Duration.ofHours(1))))
        .isEqualTo(settings(BROWSER));
  }

  @Test
  void programHoldsNothingThatKubernetesWouldExpand() {
    assertThat(settings(BROWSER).object("pod").toString()).doesNotContain("$(", "$$");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spot                  | {"key":"spot","operator":"Exists"}
          a.test/spot:NoExecute | {"effect":"NoExecute","key":"a.test/spot","operator":"Exists"}
          pool=web              | {"key":"pool","value":"web"}
          pool=:NoSchedule      | {"effect":"NoSchedule","key":"pool","value":""}
          """)
  void tolerationIsWrittenLikeATaint(String taint, String json) {
    JsonObject spec = settings(BROWSER.withToleration(taint)).object("pod").object("spec");

    assertThat(spec.objects("tolerations")).singleElement().hasToString(json);
  }

  @Test
  void mistakeIsRefusedWhereItIsMade() {
    assertFails(INVALID_INPUT, () -> KubernetesBrowser.of("../secrets", IMAGE))
        .contains("the namespace must be");
    assertFails(INVALID_INPUT, () -> KubernetesBrowser.of("a", "computer:1"))
        .contains("never a tag");
    assertFails(INVALID_INPUT, () -> KubernetesBrowser.of("a", "sha256:" + "a".repeat(64)))
        .contains("local ID");
    assertFails(INVALID_INPUT, () -> BROWSER.withMemory(1024)).contains("256 MiB");
    assertFails(INVALID_INPUT, () -> BROWSER.withCpus(Double.NaN)).contains("cpus");
    assertFails(INVALID_INPUT, () -> BROWSER.withLabel("a b", "c")).contains("label's key");
    assertFails(INVALID_INPUT, () -> BROWSER.withLabel("a", "c".repeat(64))).contains("up to 63");
    assertFails(INVALID_INPUT, () -> BROWSER.withLabel("app.kubernetes.io/managed-by", "me"))
        .contains("is always successor");
    assertFails(INVALID_INPUT, () -> BROWSER.withNodeSelector("kubernetes.io/os", "windows"))
        .contains("is always linux");
    assertFails(INVALID_INPUT, () -> BROWSER.withToleration("a=b:noschedule"))
        .contains("NoSchedule");
    assertFails(INVALID_INPUT, () -> BROWSER.withToleration("")).contains("toleration's key");
    assertFails(INVALID_INPUT, () -> BROWSER.withPullSecret("My Secret")).contains("pull secret");
    assertFails(INVALID_INPUT, () -> BROWSER.withRuntimeClass("")).contains("runtime class");
    assertFails(INVALID_INPUT, () -> BROWSER.withStartTimeout(Duration.ZERO)).contains("timeout");
  }

  @Test
  void thereIsALimitToWhatAHostAdds() {
    assertFails(
            INVALID_INPUT,
            () -> {
              KubernetesBrowser browser = BROWSER;
              for (int i = 0; i <= 100; i++) {
                browser = browser.withToleration("taint-" + i);
              }
            })
        .contains("at most 100 tolerations");
  }

  private static JsonObject settings(KubernetesBrowser browser) {
    return browser.identity().settings();
  }
}
