package dev.successor.jobs;

import static dev.successor.jobs.Samples.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.jobs.chain.StubMarket;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Resources;
import dev.successor.jobs.studio.ApiToken;
import dev.successor.jobs.studio.LoopbackServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Speaks plain HTTP to the studio's own port, since a client library would mend its mistakes. */
@Timeout(120)
class StudioTest {
  private static final String API = "/api/supplier-browser/";

  private final AtomicInteger reports = new AtomicInteger();
  @AutoClose private Office office;
  @AutoClose private Studio studio;
  private int port;
  private String host;
  private String bearer;
  private String journal;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    office = new Office(home);
    studio =
        Studio.builder(office.jobs)
            .get("/v1/count", () -> JsonObject.builder().put("n", reports.addAndGet(1)).build())
            .start();
    aimAt(studio.url().getPort());
    bearer = "Authorization: Bearer " + Files.readString(studio.tokenFile()).strip();
    journal = "X-AGIALPHA-Journal: " + office.jobs.identity();
  }

  @Test
  void pageIsPublicAndLockedDown() throws IOException {
    assertThat(send("GET /supplier-studio", "", host))
        .startsWith("HTTP/1.1 200")
        .contains("default-src 'none'", "frame-ancestors 'none'", "no-store", "nosniff")
        .doesNotContain("unsafe-inline");
  }

  @Test
  void addedRouteRunsOnlyBehindEveryCheck() throws IOException {
    String get = "GET /v1/count";

    assertThat(send(get, "", host)).startsWith("HTTP/1.1 401");
    assertThat(send(get, "", host, bearer + "0")).startsWith("HTTP/1.1 401");
    assertThat(send(get, "", "Host: other.invalid:" + port, bearer)).startsWith("HTTP/1.1 400");
    assertThat(send(get, "", bearer)).startsWith("HTTP/1.1 400");
    assertThat(send(get, "", host, bearer, "Origin: null")).startsWith("HTTP/1.1 403");
    assertThat(send(get, "", host, bearer, "Origin: http://127.0.0.1")).startsWith("HTTP/1.1 403");
    assertThat(reports).hasValue(0);
    assertThat(send(get, "", host, bearer, "Origin: http://127.0.0.1:" + port))
        .endsWith("{\"n\":1}");
  }

  @Test
  void bodyMustBeFramedAndSmall() throws IOException {
    String post = "POST " + API + "show";

    assertThat(send(post, "", host, bearer)).startsWith("HTTP/1.1 411");
    assertThat(send(post, "0\r\n\r\n", host, bearer, "Transfer-Encoding: chunked"))
        .startsWith("HTTP/1.1 400");
    assertThat(send(post, "", host, bearer, "Content-Length: 524289")).startsWith("HTTP/1.1 413");
    assertThat(send(post, "{", host, bearer, "Content-Length: 2")).startsWith("HTTP/1.1 400");
    assertThat(send("GET " + API + "stop", "", host, bearer)).startsWith("HTTP/1.1 405");
  }

  @Test
  void bodyThatStallsIsCutOff() throws IOException {
    try (var impatient =
        LoopbackServer.start(
            0,
            ApiToken.in(studio.tokenFile()),
            StudioRoutes.of(office.jobs, office.jobs::identity),
            Duration.ofMillis(50))) {
      aimAt(impatient.port());
      try (Socket socket = open("POST " + API + "show", "{", host, bearer, "Content-Length: 2")) {
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .startsWith("HTTP/1.1 408");
      }
    }
  }

  @Test
  void actionNeedsThisJournalAndItsConfirmation() throws IOException {
    JsonObject admission =
        JsonObject.builder()
            .put("spec_base64", Samples.SPEC.base64())
            .put("job_id", StubMarket.JOB)
            .put("worker", StubMarket.WORKER)
            .put("assignment_tx", StubMarket.TRANSACTION)
            .put("confirm", true)
            .build();

    assertThat(post("admit", admission, journal + "0")).startsWith("HTTP/1.1 409");
    assertThat(post("admit", Samples.with(admission, "confirm", false), journal))
        .startsWith("HTTP/1.1 422");
    assertThat(post("admit", Samples.with(admission, "image", "x"), journal))
        .startsWith("HTTP/1.1 422");
    assertThat(office.jobs.status().objects("records")).isEmpty();
    assertThat(post("admit", admission, journal)).contains("\"state\":\"admitted\"");
    assertThat(post("show", JsonObject.builder().put("binding", "0".repeat(64)).build(), journal))
        .startsWith("HTTP/1.1 404");
  }

  @Test
  void hangingUpStopsNoWork() throws IOException, InterruptedException {
    String id = office.admit().id();
    String body =
        JsonObject.builder()
            .put("binding", id)
            .put("permit", office.jobs.prepare(id).permit().toString())
            .put("confirm", true)
            .build()
            .toString();
    var checking = new CountDownLatch(1);
    var hungUp = new Semaphore(0);
    office.market.compute(
        "eth_chainId",
        () -> {
          checking.countDown();
          hungUp.acquireUninterruptibly();
          return "0x539";
        });

    try (Socket socket =
        open("POST " + API + "execute", body, host, bearer, journal, lengthOf(body))) {
      checking.await();
    }
    hungUp.release();

    while (office.jobs.show(id).state() != Binding.State.REVIEW) {
      Thread.sleep(20);
    }
    assertThat(office.model.requests()).hasSize(1);
  }

  @Test
  void tokenIsOwnerOnlyKeptAndRefusedOnceShared() throws IOException {
    Path file = studio.tokenFile();
    String token = Files.readString(file);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    Studio.builder(office.jobs).start().close();
    assertThat(file).hasContent(token);
    assertFails(ErrorCode.INVALID_INPUT, () -> Studio.builder(office.jobs).port(port).start())
        .hasMessageContaining("port " + port);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    assertFails(ErrorCode.INVALID_INPUT, () -> Studio.builder(office.jobs).start())
        .hasMessageContaining("other users");
  }

  @Test
  void bothLanguagesHaveTheSameTextsAndBlanks() {
    assertThat(keysAndBlanks("fr.js")).hasSizeGreaterThan(100).isEqualTo(keysAndBlanks("en.js"));
  }

  @Test
  void everyCauseHasItsFrenchWithNoBlankThatItLacks() {
    Map<String, String> french =
        Pattern.compile("(?m)^ *'(\\w+)': (.*)")
            .matcher(Resources.text(LoopbackServer.class, "fr-causes.js"))
            .results()
            .collect(
                Collectors.toMap(
                    line -> line.group(1).toUpperCase(Locale.ROOT), line -> line.group(2)));

    assertThat(french.keySet())
        .containsExactlyInAnyOrderElementsOf(Stream.of(Cause.values()).map(Cause::name).toList());
    french.forEach(
        (name, text) ->
            assertThat(
                    Pattern.compile("\\{(\\w+)}")
                        .matcher(text)
                        .results()
                        .map(blank -> blank.group(1))
                        .toList())
                .as(name)
                .isSubsetOf(Cause.valueOf(name).blanks()));
  }

  private static List<String> keysAndBlanks(String file) {
    return Pattern.compile("(?m)^ *'[^']+':|\\{\\w+}")
        .matcher(Resources.text(LoopbackServer.class, file))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private void aimAt(int port) {
    this.port = port;
    this.host = "Host: 127.0.0.1:" + port;
  }

  private String post(String action, JsonObject json, String identity) throws IOException {
    String body = json.toString();
    return send("POST " + API + action, body, host, bearer, identity, lengthOf(body));
  }

  private static String lengthOf(String body) {
    return "Content-Length: " + body.length();
  }

  private String send(String line, String body, String... headers) throws IOException {
    try (Socket socket = open(line, body, headers)) {
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private Socket open(String line, String body, String... headers) throws IOException {
    var socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
    socket.setSoTimeout(60_000);
    String request = line + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n" + body;
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }
}
