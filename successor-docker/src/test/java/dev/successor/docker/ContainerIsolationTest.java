package dev.successor.docker;

import static dev.successor.api.ErrorCode.COMPUTER_UNAVAILABLE;
import static dev.successor.api.ErrorCode.IMAGE_MISSING;
import static dev.successor.api.ErrorCode.ISOLATION_FAILED;
import static dev.successor.docker.Failures.assertFails;
import static dev.successor.docker.RealEngine.IMAGE;
import static dev.successor.docker.RealEngine.docker;
import static dev.successor.docker.RealEngine.inspect;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.browser.chromium.BrowserProcess;
import dev.successor.browser.chromium.Chromium;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NeedsContainer
@Timeout(120)
class ContainerIsolationTest {
  private static final ContainerSpec SPEC = ContainerSpec.of(IMAGE).withRuntime("runc");
  private static final List<String> FLAGS = Chromium.flags();

  private static Engine engine;
  private static ComputerHandle handle;
  private static BrowserProcess process;
  private static JsonNode account;

  @BeforeAll
  static void launch() throws Exception {
    engine = new Engine(EngineAddress.resolve(null));
    handle = engine.allocate(SPEC);
    process = engine.launch(handle, SPEC, FLAGS);
    account = inspect(handle);
  }

  @AfterAll
  static void remove() {
    try (BrowserProcess closing = process) {
      engine.remove(handle);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /Mounts                     | []                                  | [{"Type":"bind"}]
          /Config/NetworkDisabled     | true                                | false
          /Config/User                | "1000:1000"                         | "0"
          /Config/StdinOnce           | true                                | false
          /HostConfig/AutoRemove      | true                                | false
          /HostConfig/Init            | true                                | null
          /HostConfig/NetworkMode     | "none"                              | "bridge"
          /HostConfig/PortBindings    | null                                | {"80/tcp":[]}
          /HostConfig/ReadonlyRootfs  | true                                | false
          /HostConfig/Privileged      | false                               | true
          /HostConfig/CapDrop         | ["ALL"]                             | ["NET_RAW"]
          /HostConfig/CapAdd          | null                                | ["SYS_ADMIN"]
          /HostConfig/SecurityOpt     | ["no-new-privileges"]               | ["no-new-privileges","seccomp=unconfined"]
          /HostConfig/PidMode         | ""                                  | "host"
          /HostConfig/IpcMode         | "private"                           | "host"
          /HostConfig/Memory          | 1073741824                          | 0
          /HostConfig/NanoCpus        | 1000000000                          | 0
          /HostConfig/PidsLimit       | 256                                 | null
          /HostConfig/ShmSize         | 134217728                           | 67108864
          /HostConfig/Tmpfs           | {"/tmp":"rw,nosuid,size=536870912"} | {"/tmp":"rw,nosuid,size=536870912","/etc":""}
          /HostConfig/LogConfig/Type  | "none"                              | "json-file"
          /HostConfig/Runtime         | "runc"                              | "other"
          """)
  void restrictionIsInForceAndItsLossWouldBeNoticed(String field, String value, String weakened)
      throws Exception {
    JsonPointer pointer = JsonPointer.compile(field);
    JsonNode tampered = account.deepCopy();
    ((ObjectNode) tampered.at(pointer.head()))
        .set(pointer.last().getMatchingProperty(), EngineClient.parse(weakened));

    assertThat(account.at(pointer)).hasToString(value);
    assertThat(faultsOf(tampered))
        .singleElement()
        .asString()
        .contains(pointer.last().getMatchingProperty());
  }

  @Test
  void networkJoinedAfterCreationWouldBeNoticed() throws Exception {
    JsonNode tampered = account.deepCopy();
    tampered.withObject("/NetworkSettings/Networks/bridge");

    assertThat(faultsOf(tampered)).singleElement().asString().contains("bridge");
  }

  @Test
  void kernelAgreesThatThereIsNoPrivilegeAndNoRoute() throws Exception {
    assertThat(docker("exec", handle.name(), "cat", "/proc/1/status"))
        .contains("Uid:\t1000\t1000", "CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2");
    assertThat(docker("exec", handle.name(), "cat", "/proc/mounts")).containsPattern(" / \\S+ ro,");
    assertThat(docker("exec", handle.name(), "tail", "-n", "+2", "/proc/net/route")).isEmpty();
    // Some kernels put idle tunnels beside loopback (772), but Ethernet (1) would lead somewhere.
    assertThat(docker("exec", handle.name(), "sh", "-c", "cat /sys/class/net/*/type").lines())
        .contains("772")
        .doesNotContain("1");
  }

  @Test
  void imageHasFontsForEveryScriptAndACacheThatHolds() throws Exception {
    // A, the picker's tick, an Arabic letter, a kana, a Han character, a Hangul syllable, an emoji.
    for (String point : List.of("41", "2713", "627", "3042", "4e2d", "d55c", "1f9d1")) {
      assertThat(docker("exec", handle.name(), "fc-list", ":charset=" + point))
          .as("fonts with U+%s", point)
          .isNotEmpty();
    }
    assertThat(docker("exec", "--env", "HOME=/tmp/cold", handle.name(), "fc-cache", "--verbose"))
        .contains("existing cache is valid")
        .doesNotContain("new cache contents");
  }

  @Test
  void imageThatDeclaresAVolumeAndAPortIsNeverStartedAndLeavesNoVolume() throws Exception {
    String source = docker("create", "--network", "none", IMAGE, "true");
    String image = docker("commit", "--change", "VOLUME /data", "--change", "EXPOSE 9222", source);
    docker("rm", source);
    DockerBrowser browser = DockerBrowser.image(image);
    ComputerHandle refused = browser.allocate();
    String volume;
    try {
      assertFails(ISOLATION_FAILED, () -> browser.open(refused, Requests.page("<p>Unseen")))
          .hasMessageContainingAll("Mounts", "/data", "9222");
      JsonNode container = inspect(refused);
      assertThat(container.at("/State/Status").asText()).isEqualTo("created");
      volume = container.at("/Mounts/0/Name").asText();
    } finally {
      browser.ensureGone(refused);
      docker("rmi", "--no-prune", image);
    }
    assertThat(docker("volume", "ls", "--quiet")).doesNotContain(volume);
  }

  @Test
  void missingImageOrRuntimeRefusesTheRunWithTheRemedy() {
    assertFails(IMAGE_MISSING, DockerBrowser.image(DockerBrowserTest.IMAGE)::allocate)
        .hasMessageContainingAll("has no image " + DockerBrowserTest.IMAGE, "scripts/setup");
    assertFails(COMPUTER_UNAVAILABLE, DockerBrowser.image(IMAGE).withRuntime("absent")::allocate)
        .hasMessageContainingAll("no runtime named absent", "docker info");
  }

  private static List<String> faultsOf(JsonNode container) throws IOException {
    return Inspection.faults(EngineClient.parse(SPEC.toJson(FLAGS).toString()), container);
  }
}
