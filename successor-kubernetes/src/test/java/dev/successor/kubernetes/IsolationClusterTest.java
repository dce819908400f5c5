package dev.successor.kubernetes;

import static dev.successor.kubernetes.LocalCluster.kubectl;
import static dev.successor.kubernetes.Trial.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.spi.Computer;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inspects a running pod from outside and from within. Nothing here connects to anything. */
@Tag("long")
@NeedsCluster
class IsolationClusterTest {
  private static Trial trial;
  private static Computer computer;

  @BeforeAll
  static void start() throws InterruptedException {
    LocalCluster.apply(
        """
        apiVersion: node.k8s.io/v1
        kind: RuntimeClass
        metadata: {name: plain}
        handler: runc
        """);
    trial =
        Trial.of(
            LocalCluster.browser()
                .withMemory(768L << 20)
                .withCpus(1.5)
                .withLabel("example.test/team", "ferries")
                .withNodeSelector("kubernetes.io/hostname", "local")
                .withToleration("pool=browsers:NoSchedule")
                .withPullSecret("registry")
                .withRuntimeClass("plain"));
    computer = trial.start();
  }

  @AfterAll
  static void remove() {
    trial.close();
  }

  @Test
  void restrictedNamespaceAdmittedThePodWithWhatTheHostAdded() {
    JsonNode pod = LocalCluster.pod(trial.name());
    JsonNode spec = pod.path("spec");

    assertThat(kubectl("get", "namespace", LocalCluster.NAMESPACE, "--show-labels"))
        .contains("pod-security.kubernetes.io/enforce=restricted");
    assertThat(pod.at("/metadata/labels/example.test~1team").asText()).isEqualTo("ferries");
    assertThat(spec.at("/nodeSelector/kubernetes.io~1hostname").asText()).isEqualTo("local");
    assertThat(spec.at("/tolerations/0").toString())
        .isEqualTo("{\"effect\":\"NoSchedule\",\"key\":\"pool\",\"value\":\"browsers\"}");
    assertThat(spec.at("/imagePullSecrets/0/name").asText()).isEqualTo("registry");
    assertThat(spec.path("runtimeClassName").asText()).isEqualTo("plain");
    assertThat(spec.path("activeDeadlineSeconds").asInt()).isEqualTo(180 + 60);
    assertThat(spec.path("volumes").findValuesAsText("medium")).containsExactly("Memory", "Memory");
  }

  @Test
  void kernelHoldsThePodToItsLimits() {
    assertThat(shell("cd /sys/fs/cgroup; cat memory.max 2>&- || cat memory/memory.limit_in_bytes"))
        .isEqualTo("" + (768L << 20));
    assertThat(shell("cd /sys/fs/cgroup; cat cpu.max 2>&- || cat cpu/cpu.cfs_quota_us"))
        .startsWith("150000");
  }

  @Test
  void everyProcessOfOursHasOneMoreFilterThanTheRuntimeGivesAndNoPrivileges() {
    int runtimes = Integer.parseInt(shell("sed -n 's/^Seccomp_filters://p' /proc/self/status"));
    List<String> processes =
        shell(
                """
                for p in /proc/[0-9]*; do
                  grep -qsaE '^(perl.-e.eval|[^ ]*chromium)' $p/cmdline &&
                    echo $(grep -sE '^(Name|Uid|CapBnd|NoNewPrivs|Seccomp)' $p/status)
                done; true
                """)
            .lines()
            .toList();

    assertThat(processes).filteredOn(line -> line.contains("perl")).hasSize(2);
    assertThat(processes).filteredOn(line -> line.contains("chromium")).hasSizeGreaterThan(2);
    assertThat(processes)
        .allSatisfy(
            status ->
                assertThat(status)
                    .contains("Uid: 1000 1000", "CapBnd: 0000000000000000", "NoNewPrivs: 1")
                    .endsWith("Seccomp: 2 Seccomp_filters: " + (runtimes + 1)));
  }

  @Test
  void underTheFilterOnlyAUnixSocketCanBeCreated() {
    String families = "print join ' ', grep { socket my $s, $_, 2, 0 } 0 .. 63";
    String filter = "eval $ENV{PROGRAM} =~ s/^\\@ARGV.*//mr; die $@ if $@;";

    assertThat(exec("perl", "-e", families).split(" ")).as("without it").contains("1", "2");
    assertThat(exec("perl", "-e", filter + families)).isEqualTo("1");
    assertThat(shell("tail -q -n +2 /proc/net/tcp* /proc/net/udp* /proc/net/raw*")).isEmpty();
  }

  @Test
  void nothingIsWritableButMemoryAndThereIsNoToken() {
    String writable =
        "find / '(' -path /proc -o -path /sys -o -path /dev -o -path /tmp -o -path /usr ')' -prune"
            + " -o ! -type l -writable -print 2>/dev/null; true";

    assertThat(shell(writable)).isEmpty();
    assertThat(shell("stat --file-system --format %T /tmp /dev/shm")).isEqualTo("tmpfs\ntmpfs");
    assertThat(shell("cat /proc/mounts")).doesNotContain("secrets");
  }

  @Test
  void nothingOfAPageReachesThePodsLog() throws InterruptedException {
    computer.perform(Action.click(20, 20));

    assertThat(computer.perform(Action.type("marker-0452")).text()).contains("marker-0452");
    assertThat(kubectl("logs", trial.name())).isEmpty();
    assertThat(shell("ls /proc/1/fd").lines()).doesNotContain("1", "2");
  }

  @ParameterizedTest
  @CsvSource({
    "060000000000ff7f, the socket filter is not in force",
    "ffff000000000000, the node did not take the socket filter"
  })
  void noBrowserStartsUnlessTheFilterIsInForce(String filter, String reason) {
    assertRefused(
        request ->
            changeContainer(
                request,
                "env",
                List.of(
                    PodProgram.environment().get(0),
                    JsonObject.builder()
                        .put("name", "SOCKET_FILTER")
                        .put("value", filter)
                        .build())),
        reason);
  }

  @Test
  void noBrowserStartsWithAWritableMountBesidesItsOwn() {
    JsonObject mount = JsonObject.builder().put("name", "tmp").put("mountPath", "/srv/a b").build();

    assertRefused(
        request -> changeContainer(request, "volumeMounts", List.of(mount)),
        "/srv/a b is mounted writable");
  }

  /** Launches a pod that passes inspection, since it was asked for so, and yet is not confined. */
  private static void assertRefused(UnaryOperator<JsonObject> change, String reason) {
    try (var broken = Trial.of(LocalCluster.browser())) {
      var pod =
          new Pod(
              Credentials.load(LocalCluster.hostKubeconfig()),
              LocalCluster.NAMESPACE,
              broken.name());
      JsonObject request =
          PodSpec.of(LocalCluster.NAMESPACE, LocalCluster.IMAGE)
              .request(broken.name(), Duration.ofMinutes(2));
      var launch = new Launch(pod, change.apply(request), Deadline.after(Duration.ofMinutes(1)));

      assertFails(ErrorCode.ISOLATION_FAILED, () -> launch.start(List.of())).contains(reason);
    }
  }

  private static JsonObject changeContainer(JsonObject request, String field, Object value) {
    JsonObject spec = request.object("spec");
    JsonObject container = spec.objects("containers").get(0).toBuilder().put(field, value).build();
    return request.toBuilder()
        .put("spec", spec.toBuilder().put("containers", List.of(container)).build())
        .build();
  }

  private static String shell(String script) {
    return exec("sh", "-c", script);
  }

  private static String exec(String program, String flag, String script) {
    return kubectl("exec", trial.name(), "--", program, flag, script).strip();
  }
}
