package dev.successor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Advice;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A TLS server with a certificate of its own and a proxy, both on loopback. */
@Timeout(120)
class NetworkTest {
  private static final String KEY = "sk-proj-Zq8Vw31Lm0TxB7ycd92Rk";
  private static final String PASSWORD = "changeit";

  @TempDir private static Path folder;
  private static KeyStore store;
  private static String pem;
  private static HttpsServer server;

  @BeforeAll
  static void serve() throws Exception {
    Path file = folder.resolve("server.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-alias", "it", "-keyalg", "EC", "-dname", "CN=models"));
    command.addAll(
        List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD, "-keystore", file.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    pem =
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
            .formatted(
                Base64.getMimeEncoder(64, new byte[] {'\n'})
                    .encodeToString(store.getCertificate("it").getEncoded()));
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, 0);
            exchange
                .getResponseBody()
                .write(exchange.getRequestHeaders().keySet().toString().getBytes(UTF_8));
          }
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  @Test
  void anUnknownCertificateIsRefusedForGoodAndUnbilled() {
    SuccessorException refusal =
        catchThrowableOfType(SuccessorException.class, () -> post(secure(Network.direct())));

    assertThat(refusal).hasMessageContaining("--trust-store");
    assertThat(refusal.callFailure().orElseThrow()).hasToString("permanent, unbilled");
  }

  @Test
  void aTunnelHidesTheKeyFromTheProxy() throws Exception {
    try (var proxy = new LoopbackProxy(server.getAddress(), "")) {
      ServiceReply reply = post(secure(Network.proxy(proxy.url()).withTrustStore(store)));

      assertThat(reply.body()).contains("Authorization");
      assertThat(proxy.heads())
          .singleElement()
          .asString()
          .startsWith("CONNECT 127.0.0.1:")
          .doesNotContain(KEY);
    }
  }

  @Test
  void aProxyThatWantsALoginSaysSoAndNothingIsBilled() throws Exception {
    try (var proxy = new LoopbackProxy(server.getAddress(), "me:north-star")) {
      Advice advice =
          post(secure(Network.proxy(proxy.url())))
              .advice(Optional.empty(), () -> Advice.done("answered"));

      assertThat(advice.text()).contains("HTTP 407", "the proxy wants a login", proxy.url());
      assertThat(advice.callFailure().orElseThrow()).hasToString("permanent, unbilled");
    }
  }

  @Test
  void aLoginOpensATunnelInAJvmThatAllowsItAndGoesNoFurther() throws Exception {
    try (var proxy = new LoopbackProxy(server.getAddress(), "me:north-star")) {
      Process host =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-Djdk.http.auth.tunneling.disabledSchemes=",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Host.class.getName(),
                  "https://127.0.0.1:" + server.getAddress().getPort(),
                  proxy.url().replace("//", "//me:north-star@"),
                  Files.writeString(folder.resolve("host.pem"), pem).toString())
              .start();

      assertThat(host.getInputStream())
          .asString(UTF_8)
          .contains("Content-type")
          .doesNotContain("Proxy");
    }
  }

  /** Prints the headers that a server got through a proxy. */
  static final class Host {
    private Host() {}

    public static void main(String[] args) throws InterruptedException {
      Network network = Network.proxy(args[1]).withTrustedCertificates(Path.of(args[2]));
      System.out.println(
          post(ModelService.openAi("model").withBaseUrl(args[0]).withNetwork(network)).body());
    }
  }

  @Test
  void aLoginGoesToTheProxyAndIsNeitherBoundNorShown() throws Exception {
    try (var proxy = ScriptedProvider.builder().raw(502, "no way for me:p@ss+word").start();
        var provider = ScriptedProvider.builder().start()) {
      String url = proxy.baseUrl().replace("/v1", "");
      ModelService service =
          plain(provider).withNetwork(Network.proxy(url.replace("//", "//me:p%40ss+word@")));

      Advice advice = post(service).advice(Optional.empty(), () -> Advice.done("answered"));

      assertThat(proxy.requests().get(0).header("Proxy-Authorization"))
          .contains("Basic " + Base64.getEncoder().encodeToString("me:p@ss+word".getBytes(UTF_8)));
      assertThat(advice.text()).endsWith("no way for me:[key]");
      assertThat(bound(service)).isEqualTo(bound(plain(provider).withNetwork(Network.proxy(url))));
      assertThat(bound(service).string("proxy")).isEqualTo(url);
    }
  }

  @Test
  void theJvmsProxyIsFixedWithTheSettingsUnlessTheNetworkIsDirect() throws Exception {
    ProxySelector usual = ProxySelector.getDefault();
    try (var proxy = new LoopbackProxy(server.getAddress(), "")) {
      ProxySelector.setDefault(ProxySelector.of(proxy.address()));
      ModelService proxied = secure(Network.jvm().withTrustStore(store));
      post(secure(Network.direct().withTrustStore(store)));
      assertThat(proxy.heads()).isEmpty();

      ProxySelector.setDefault(usual);
      post(proxied);

      assertThat(proxy.heads()).hasSize(1);
      assertThat(bound(proxied).string("proxy")).endsWith(":" + proxy.address().getPort());
    } finally {
      ProxySelector.setDefault(usual);
    }
  }

  @Test
  void plainHttpNeverLeavesThisMachine() {
    ProxySelector usual = ProxySelector.getDefault();
    try (var provider = ScriptedProvider.builder().start()) {
      ProxySelector.setDefault(
          ProxySelector.of(InetSocketAddress.createUnresolved("proxy.invalid", 3128)));

      assertThat(bound(plain(provider)).has("proxy")).isFalse();
      assertThatThrownBy(
              () -> plain(provider).withNetwork(Network.proxy("http://proxy.invalid")).open("/ask"))
          .hasMessageContaining("proxy elsewhere");
    } finally {
      ProxySelector.setDefault(usual);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hunter2",
        "socks5://me:hunter2@proxy.test",
        "https://me:hunter2@proxy.test",
        "http://proxy.test/hunter2",
        "http://me:hunter2%@proxy.test"
      })
  void aBadProxyIsRefusedAndNeverQuoted(String url) {
    assertThatThrownBy(() -> Network.proxy(url))
        .hasMessageContaining("the proxy's")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void certificatesAreTheSameHoweverTheyAreSaved() throws Exception {
    JsonObject expected = bound(secure(Network.direct().withTrustStore(store)));
    for (byte[] saved :
        List.of(
            pem.getBytes(UTF_8),
            ("\uFEFF" + pem.replace("\n", "\r\n")).getBytes(UTF_8),
            ("# Our authority, café\n\n" + pem + pem.strip()).getBytes(UTF_8),
            store.getCertificate("it").getEncoded())) {
      Path file = Files.write(folder.resolve("ca.pem"), saved);
      assertThat(bound(secure(Network.direct().withTrustedCertificates(file)))).isEqualTo(expected);
    }
    assertThat(expected).isNotEqualTo(bound(secure(Network.direct())));
  }

  @Test
  void aFileWithNoWholeCertificateIsNamed() throws IOException {
    for (String text : List.of("", "hello", pem + pem.substring(0, 200))) {
      Path file = Files.writeString(folder.resolve("bad.pem"), text);
      assertThatThrownBy(() -> Network.direct().withTrustedCertificates(file))
          .hasMessageStartingWith(file + ": not whole certificates");
    }
  }

  @Test
  void aHostsOwnClientIsBoundByNameAndOutlivesTheExchange() throws Exception {
    HttpClient own = HttpClient.newBuilder().sslContext(TrustStore.of(store).context()).build();
    ModelService service = secure(Network.client("corporate", own));

    assertThat(List.of(post(service), post(service))).allMatch(reply -> reply.status() == 200);
    assertThat(bound(service).string("http_client")).isEqualTo("corporate");
    assertThatThrownBy(
            () ->
                Network.client(
                    "eager",
                    HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build()))
        .hasMessageContaining("no redirect");
  }

  private static ModelService secure(Network network) {
    return ModelService.openAi("model")
        .withBaseUrl("https://127.0.0.1:" + server.getAddress().getPort())
        .withKey(() -> KEY)
        .withNetwork(network);
  }

  private static ModelService plain(ScriptedProvider provider) {
    return ModelService.openAi("model").withBaseUrl(provider.baseUrl());
  }

  private static JsonObject bound(ModelService service) {
    return service.identity("any", JsonObject.empty()).settings();
  }

  private static ServiceReply post(ModelService service) throws InterruptedException {
    try (Exchange exchange = service.open("/ask")) {
      return exchange.post("{}");
    }
  }
}
