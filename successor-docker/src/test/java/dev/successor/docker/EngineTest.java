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
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Faults that a real engine cannot be made to show, played by a scripted one on loopback. */
@Timeout(120)
class EngineTest {
  private static final InetSocketAddress FREE_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final ContainerSpec SPEC = new ContainerSpec(IMAGE, null);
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
  void missingImageIsNeverPulledAndNoApiVersionIsPinned() {
    assertFails(IMAGE_MISSING, () -> engine.allocate(SPEC));

    assertThat(calls).containsExactly("GET /info", "GET /images/" + IMAGE + "/json");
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
  void anotherEnginesContainerIsNeitherRemovedNorCalledGone() {
    script.put(LIST, new Reply(200, "[]"));

    assertFails(CLEANUP_FAILED, () -> engine.remove(new ComputerHandle(NAME, "E2 /data")))
        .hasMessageContaining("belongs to E2");
    assertThat(calls).containsExactly("GET /info");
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
          .startsWith("GET /info ");
    }
  }

  private static Engine engineAt(String address, int seconds) {
    return new Engine(new EngineAddress(URI.create(address), null), Duration.ofSeconds(seconds));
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
