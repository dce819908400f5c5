package dev.successor.docker;

import static dev.successor.api.ErrorCode.CLEANUP_FAILED;
import static dev.successor.api.ErrorCode.COMPUTER_UNAVAILABLE;
import static dev.successor.api.ErrorCode.IMAGE_MISSING;
import static dev.successor.api.ErrorCode.INVALID_INPUT;
import static dev.successor.api.ErrorCode.ISOLATION_FAILED;
import static dev.successor.docker.DockerBrowserTest.IMAGE;
import static dev.successor.docker.DockerBrowserTest.NAME;
import static dev.successor.docker.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.JsonObject;
import dev.successor.docker.EngineClient.Reply;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults that a real engine cannot be made to show, played by a scripted one on loopback. */
@Timeout(120)
class EngineTest {
  private static final InetSocketAddress FREE_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final ContainerSpec SPEC = ContainerSpec.of(IMAGE);
  private static final ComputerHandle HANDLE = new ComputerHandle(NAME, "E1 /data");
  private static final String CREATE = "POST /containers/create";
  private static final String INSPECT = "GET /containers/" + NAME + "/json";
  private static final String ATTACH = "POST /containers/" + NAME + "/attach";
  private static final String LIST = "GET /containers/json";

  private final Map<String, Reply> script = new ConcurrentHashMap<>();
  private ScriptedEngine server;
  private List<String> calls;
  private String address;
  private Engine engine;

  @BeforeEach
  void startScriptedEngine() throws IOException {
    script.put("GET /info", new Reply(200, "{\"ID\":\"E1\",\"DockerRootDir\":\"/data\"}"));
    script.put(CREATE, new Reply(201, "{}"));
    server = new ScriptedEngine(call -> script.getOrDefault(call, new Reply(404, "{}")));
    calls = server.calls;
    address = server.address().toString();
    engine = engineAt(address, 30);
  }

  @AfterEach
  void stopScriptedEngine() {
    server.close();
  }

  @Test
  void missingImageIsNeverPulled() {
    assertFails(IMAGE_MISSING, () -> engine.allocate(SPEC));

    assertThat(calls).containsExactly("GET /info", LIST, "GET /images/" + IMAGE + "/json");
  }

  @ParameterizedTest
  @CsvSource({"1.41, v1.41", "1.44, v1.44", "1.100, v1.51"})
  void everyCallUsesTheNewestVersionThatBothKnow(String offered, String used) {
    server.newestVersion = offered;
    script.put(INSPECT, new Reply(200, account()));

    assertFails(COMPUTER_UNAVAILABLE, () -> engine.launch(HANDLE, SPEC, List.of()));

    assertThat(calls).endsWith(ATTACH);
    assertThat(server.versionsUsed).containsExactly(used);
  }

  @Test
  void engineOlderThanAnyTestedStartsNothingButStillCleansUp() {
    server.newestVersion = "1.40";
    script.put(LIST, new Reply(200, "[]"));

    assertFails(COMPUTER_UNAVAILABLE, () -> engine.allocate(SPEC))
        .hasMessageContainingAll("1.40", "1.41");
    engine.remove(HANDLE);
  }

  @Test
  void launchWhoseTimeIsUpSendsNothingMore() throws IOException {
    try (var late = new EngineClient(server.address(), Duration.ZERO)) {
      assertThatThrownBy(() -> late.post("/containers/" + NAME + "/start"))
          .hasMessageContaining("no answer");
    }
    assertThat(calls).isEmpty();
  }

  @Test
  void failedSweepRefusesNoRun() {
    script.put(LIST, new Reply(500, "{}"));
    script.put("GET /images/" + IMAGE + "/json", new Reply(200, "{}"));

    assertThat(engine.allocate(SPEC).location()).startsWith("E1 /data");
  }

  @Test
  void engineWhoseIdChangesIsKnownByItsMachineAndRoot() throws IOException {
    script.put(LIST, new Reply(200, "[]"));
    script.put("GET /images/" + IMAGE + "/json", new Reply(200, "{}"));
    var machine = new AtomicReference<>("first");
    String info = "{\"ID\":\"%s\",\"DockerRootDir\":\"/my data\",\"Name\":\"%s\"}";
    try (var changing =
        new ScriptedEngine(
            call ->
                call.equals("GET /info")
                    ? new Reply(200, info.formatted(UUID.randomUUID(), machine.get()))
                    : script.getOrDefault(call, new Reply(404, "{}")))) {
      var podman = new Engine(changing.address());
      ComputerHandle handle = podman.allocate(SPEC);

      podman.remove(handle);
      podman.remove(new ComputerHandle(NAME, "stored-without-a-machine /my data"));
      assertFails(CLEANUP_FAILED, () -> podman.remove(new ComputerHandle(NAME, "id /other")));
      machine.set("second");
      assertFails(CLEANUP_FAILED, () -> podman.remove(handle));
    }
  }

  @Test
  void engineWithALastingIdIsKnownByItThoughItsMachineIsRenamed() {
    script.put(LIST, new Reply(200, "[]"));
    script.put("GET /images/" + IMAGE + "/json", new Reply(200, "{}"));
    ComputerHandle handle = engine.allocate(SPEC);

    script.put(
        "GET /info",
        new Reply(200, "{\"ID\":\"E1\",\"DockerRootDir\":\"/data\",\"Name\":\"new\"}"));
    engine.remove(handle);
    engine.remove(HANDLE);

    script.put("GET /info", new Reply(200, "{\"ID\":\"E2\",\"DockerRootDir\":\"/data\"}"));
    assertFails(CLEANUP_FAILED, () -> engine.remove(handle));
  }

  @Test
  void containerWhoseLimitWasDroppedIsNeitherAttachedNorStarted() {
    script.put(INSPECT, new Reply(200, account().replace("\"PidsLimit\":256", "\"PidsLimit\":0")));

    assertFails(ISOLATION_FAILED, () -> engine.launch(HANDLE, SPEC, List.of()))
        .hasMessageContaining("HostConfig.PidsLimit is 0 but must be 256");
    assertThat(calls).containsExactly(CREATE, INSPECT);
  }

  @Test
  void containerThatCannotBeAttachedIsNotStarted() {
    script.put(INSPECT, new Reply(200, account()));

    assertFails(COMPUTER_UNAVAILABLE, () -> engine.launch(HANDLE, SPEC, List.of()))
        .hasMessageContaining("404");
    assertThat(calls).containsExactly(CREATE, INSPECT, ATTACH);
  }

  @Test
  void refusalToCreateIsGivenInTheEnginesWords() {
    script.put(CREATE, new Reply(500, "{\"message\":\"no space left on device\"}"));

    assertFails(COMPUTER_UNAVAILABLE, () -> engine.launch(HANDLE, SPEC, List.of()))
        .hasMessageContaining("no space left on device");
  }

  @Test
  void interruptedLaunchCreatesNothing() {
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> engine.launch(HANDLE, SPEC, List.of()))
        .isInstanceOf(InterruptedException.class);
    assertThat(calls).isEmpty();
  }

  @Test
  void removalThatIsReportedButStillListedIsAFailure() {
    script.put("DELETE /containers/" + NAME, new Reply(200, "{}"));
    script.put(LIST, new Reply(200, "[{}]"));

    assertFails(CLEANUP_FAILED, () -> engineAt(address, 1).remove(HANDLE));
  }

  @Test
  void listingThatFailsOrIsNoListProvesNothing() {
    script.put(LIST, new Reply(500, "[]"));
    assertFails(CLEANUP_FAILED, () -> engine.remove(HANDLE));

    script.put(LIST, new Reply(200, "{}"));
    assertFails(CLEANUP_FAILED, () -> engine.remove(HANDLE));
  }

  @Test
  void absenceFromAnotherEngineProvesNothing() {
    script.put(LIST, new Reply(200, "[]"));

    assertFails(CLEANUP_FAILED, () -> engine.remove(new ComputerHandle(NAME, "E2 /data")))
        .hasMessageContaining("belongs to E2");
  }

  @Test
  void handleCannotNameSomeoneElsesContainer() {
    assertFails(INVALID_INPUT, () -> engine.remove(new ComputerHandle("database", "E1 /data")));

    assertThat(calls).isEmpty();
  }

  @Test
  void silentEngineOnALocalSocketIsGivenUpAndHungUpOn(@TempDir Path folder) throws IOException {
    Path socket = folder.resolve("s");
    try (var silent = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      silent.bind(UnixDomainSocketAddress.of(socket));
      assertGivenUp("unix://" + socket, silent);
    }
  }

  @Test
  void silentEngineOnTcpIsGivenUpAndHungUpOn() throws IOException {
    try (var silent = ServerSocketChannel.open().bind(FREE_PORT)) {
      assertGivenUp("tcp://127.0.0.1:" + silent.socket().getLocalPort(), silent);
    }
  }

  private void assertGivenUp(String silentAddress, ServerSocketChannel silent) throws IOException {
    // A first call loads the classes, so that the short limit is spent on waiting.
    assertFails(IMAGE_MISSING, () -> engine.allocate(SPEC));

    assertFails(COMPUTER_UNAVAILABLE, () -> engineAt(silentAddress, 2).allocate(SPEC))
        .hasMessageContaining("no answer within 2 s");
    try (SocketChannel connection = silent.accept()) {
      assertThat(Channels.newInputStream(connection).readAllBytes())
          .asString(UTF_8)
          .startsWith("GET /_ping ");
    }
  }

  private static Engine engineAt(String address, int seconds) {
    return new Engine(
        new EngineAddress(URI.create(address), null),
        Duration.ofSeconds(seconds),
        Sweeper.OWNER_LABEL);
  }

  private static String account() {
    JsonObject request = SPEC.toJson(List.of());
    return JsonObject.builder()
        .put("Config", request)
        .put("HostConfig", request.object("HostConfig"))
        .build()
        .toString();
  }
}
