package dev.successor.provider;

import static java.util.Objects.requireNonNull;

import dev.successor.core.provider.Endpoint;
import dev.successor.internal.Require;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How calls reach a model: through which proxy, and trusting whom. Immutable.
 *
 * <p>A permit binds the proxy's host and port, a digest of the trusted certificates and the name of
 * a host's own client. It never binds the proxy's login. This has no bearing on the browser, which
 * has no network.
 */
public final class Network {
  private final Function<Endpoint, Optional<HttpProxy>> proxies;
  private final @Nullable Supplier<String> login;
  private final @Nullable TrustStore trust;
  private final Route.@Nullable HostClient client;

  private Network(
      Function<Endpoint, Optional<HttpProxy>> proxies,
      @Nullable Supplier<String> login,
      @Nullable TrustStore trust,
      Route.@Nullable HostClient client) {
    Require.that(
        client == null || (login == null && trust == null),
        "a host's own HttpClient has its own proxy and trust; set them on that client");
    this.proxies = proxies;
    this.login = login;
    this.trust = trust;
    this.client = client;
  }

  /**
   * Returns the default, which takes the HTTP proxy that the JVM's {@link java.net.ProxySelector}
   * names when a supplier is given its base URL or its network. That follows {@code
   * https.proxyHost}, {@code https.proxyPort} and {@code http.nonProxyHosts}. SOCKS proxies are not
   * used.
   */
  public static Network jvm() {
    return new Network(HttpProxy::ofJvm, null, null, null);
  }

  /** Returns a network with no proxy, whatever the JVM's settings. */
  public static Network direct() {
    return new Network(endpoint -> Optional.empty(), null, null, null);
  }

  /**
   * Returns a network through an HTTP proxy, such as {@code http://proxy.example:3128}. The URL may
   * hold a percent-encoded login, as {@link #withProxyLogin} describes.
   */
  public static Network proxy(String url) {
    Optional<HttpProxy> proxy = Optional.of(HttpProxy.parse(url));
    Network network = new Network(endpoint -> proxy, null, null, null);
    return HttpProxy.loginIn(url).map(login -> network.withProxyLogin(() -> login)).orElse(network);
  }

  /**
   * Returns a network that sends through the host's own client, as for mutual TLS. The client must
   * follow no redirect, and is never closed.
   *
   * @param name what a permit binds in the client's place, in up to 160 characters
   */
  public static Network client(String name, HttpClient client) {
    return new Network(
        endpoint -> Optional.empty(), null, null, new Route.HostClient(name, client));
  }

  /**
   * Returns this network with the proxy's {@code user:password}, asked for as each run opens and
   * sent as Basic authentication. For an HTTPS endpoint the JDK sends it only if the JVM was
   * started with {@code -Djdk.http.auth.tunneling.disabledSchemes=}, since it travels unencrypted.
   */
  public Network withProxyLogin(Supplier<String> login) {
    return new Network(proxies, requireNonNull(login, "login"), trust, client);
  }

  /** Returns this network trusting the certificates now in a store, in place of the JVM's. */
  public Network withTrustStore(KeyStore store) {
    return new Network(proxies, login, TrustStore.of(store), client);
  }

  /**
   * Returns this network trusting the certificates in a PEM or DER file of up to 10,000,000 bytes,
   * in place of the JVM's. The file is read now.
   */
  public Network withTrustedCertificates(Path file) {
    return new Network(proxies, login, TrustStore.read(file), client);
  }

  Route to(Endpoint endpoint) {
    return new Route(proxies.apply(endpoint).orElse(null), login, trust, client);
  }
}
