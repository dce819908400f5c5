package dev.successor.kubernetes;

import static dev.successor.api.ErrorCode.CLEANUP_FAILED;
import static dev.successor.api.ErrorCode.COMPUTER_UNAVAILABLE;
import static dev.successor.api.ErrorCode.INVALID_INPUT;
import static dev.successor.kubernetes.Trial.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpServer;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kubeconfigs, and answers that a sound cluster does not give, from a scripted API server. */
@Timeout(60)
class ApiFailureTest {
  private record Answer(int status, String body) {}

  private static final ComputerHandle HANDLE =
      new ComputerHandle("successor-computer-" + "0".repeat(32), "namespace browsers with UID 7");
  private static final Answer NAMESPACE = new Answer(200, "{\"metadata\":{\"uid\":\"7\"}}");
  private static final Answer NO_POD =
      new Answer(404, "{\"reason\":\"NotFound\",\"details\":{\"name\":\"pod\"}}");

  @TempDir Path folder;
  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestURI() + " " + exchange.getRequestHeaders().get("Authorization"));
          Answer answer = answers.poll();
          if (answer != null) {
            try (exchange) {
              exchange.sendResponseHeaders(answer.status(), 0);
              exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            }
          }
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void busyServerIsAskedAgain() throws IOException {
    answers.addAll(List.of(new Answer(429, ""), NAMESPACE, new Answer(503, "busy"), NO_POD));

    browser(kubeconfig()).ensureGone(HANDLE);

    assertThat(requests).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"<h1>Not found</h1>", "{\"reason\":\"NotFound\",\"details\":{}}"})
  void notFoundFromAProxyIsNoProofOfAbsence(String body) throws IOException {
    answers.addAll(List.of(NAMESPACE, new Answer(404, body)));
    KubernetesBrowser browser = browser(kubeconfig());

    assertFails(CLEANUP_FAILED, () -> browser.ensureGone(HANDLE)).contains("may still exist");
  }

  @Test
  void serverThatNeverAnswersIsGivenUp() throws IOException {
    var cluster = new Cluster(Credentials.load(file(kubeconfig())), Duration.ofSeconds(1));

    assertFails(CLEANUP_FAILED, () -> cluster.remove(HANDLE)).contains("no answer within 1 s");
  }

  @Test
  void handleThatNamesAnotherPodAsksNothing() throws IOException {
    KubernetesBrowser browser = browser(kubeconfig());

    assertFails(
        INVALID_INPUT, () -> browser.ensureGone(new ComputerHandle("etcd", HANDLE.location())));
    assertFails(
        INVALID_INPUT,
        () -> browser.ensureGone(new ComputerHandle(HANDLE.name(), "namespace ../a with UID 7")));
    assertThat(requests).isEmpty();
  }

  @Test
  void kubeconfigAsWindowsSavesItReachesAClusterBehindAPath() throws IOException {
    answers.addAll(List.of(NAMESPACE, NO_POD));

    browser("\uFEFF" + kubeconfig().replace("\n", "\r\n")).ensureGone(HANDLE);

    assertThat(requests.get(0)).isEqualTo("/proxy/api/v1/namespaces/browsers [Bearer marker-0451]");
  }

  @Test
  void brokenKubeconfigIsNamedAndNotQuoted() throws IOException {
    Path broken = file(kubeconfig().replace("marker-0451}", "marker-0451 ]"));

    assertThat(catchThrowable(() -> Credentials.load(broken)))
        .hasNoCause()
        .message()
        .contains(broken + " is not a valid kubeconfig")
        .doesNotContain("marker-0451");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "token: \"marker-0451\\nmore\"",
        "token: \"marker-0451\u2026\"",
        "client-certificate-data: marker-0451, client-key-data: marker-0451"
      })
  void unusableCredentialIsNotQuoted(String credential) throws IOException {
    Path file = file(kubeconfig().replace("token: marker-0451", credential));
    var browser =
        KubernetesBrowser.of("browsers", KubernetesBrowserTest.IMAGE).withKubeconfig(file);
    var trace = new StringWriter();

    assertFails(COMPUTER_UNAVAILABLE, browser::allocate);
    catchThrowable(browser::allocate).printStackTrace(new PrintWriter(trace));

    assertThat(trace.toString()).doesNotContain("marker-0451");
    assertThat(requests).isEmpty();
  }

  @Test
  void kubeconfigThatNamesNoClusterGivesNoClient() throws IOException {
    Path lost = file(kubeconfig().replace("current-context: test", "current-context: other"));

    assertFails(COMPUTER_UNAVAILABLE, () -> Credentials.load(lost)).contains("no current context");
    assertFails(COMPUTER_UNAVAILABLE, () -> Credentials.load(folder.resolve("absent")))
        .contains("there is no file");
  }

  private String kubeconfig() {
    return """
        current-context: test
        contexts: [{name: test, context: {cluster: scripted, user: host}}]
        clusters: [{name: scripted, cluster: {server: "http://127.0.0.1:%d/proxy"}}]
        users: [{name: host, user: {token: marker-0451}}]
        """
        .formatted(server.getAddress().getPort());
  }

  private Path file(String kubeconfig) throws IOException {
    return Files.writeString(folder.resolve("config"), kubeconfig);
  }

  /** Loads the file first, so that one that is misread fails before anything is sent. */
  private KubernetesBrowser browser(String kubeconfig) throws IOException {
    assertThat(Credentials.load(file(kubeconfig))).asString().contains("127.0.0.1");
    return KubernetesBrowser.of("other", KubernetesBrowserTest.IMAGE)
        .withKubeconfig(file(kubeconfig));
  }
}
