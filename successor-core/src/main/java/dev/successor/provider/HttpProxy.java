package dev.successor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Origin;
import dev.successor.core.provider.Endpoint;
import dev.successor.internal.Require;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URLDecoder;
import java.util.Optional;

/** Where an HTTP proxy listens. */
record HttpProxy(Origin origin) {
  /** Reads a proxy's URL. A refusal never quotes it, since it may hold a password. */
  static HttpProxy parse(String url) {
    Require.text("the proxy's URL", url, 1, 8192);
    String bare = url.replaceFirst("(?s)//.*@", "//");
    return Origin.of(bare)
        .filter(origin -> origin.scheme().equals("http") && bare.matches("[^/]++//[^/?#]++/?"))
        .map(HttpProxy::new)
        .orElseThrow(
            () ->
                Require.invalid(
                    "the proxy's URL must be http://, a host and perhaps a port, as in"
                        + " http://proxy.example:3128; HTTPS is then tunnelled through it"));
  }

  /** Returns the {@code user:password} in a URL that {@link #parse} accepts. */
  static Optional<String> loginIn(String url) {
    int end = url.lastIndexOf('@');
    if (end < 0) {
      return Optional.empty();
    }
    String written = url.substring(url.indexOf("//") + 2, end);
    try {
      // The decoder is for forms, in which a plus sign is a space.
      return Optional.of(URLDecoder.decode(written.replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException e) {
      throw Require.invalid("write each % in the proxy's login as %25");
    }
  }

  /** Returns the JVM's first choice for an endpoint, if that is an HTTP proxy that may be used. */
  static Optional<HttpProxy> ofJvm(Endpoint endpoint) {
    return Optional.ofNullable(ProxySelector.getDefault())
        .flatMap(selector -> selector.select(endpoint.resolve("")).stream().findFirst())
        .filter(proxy -> proxy.type() == Proxy.Type.HTTP)
        .map(proxy -> at((InetSocketAddress) proxy.address()))
        .filter(proxy -> proxy.mayCarry(endpoint));
  }

  private static HttpProxy at(InetSocketAddress address) {
    String host = address.getHostString();
    boolean ipv6 = host.contains(":") && !host.startsWith("[");
    return parse("http://" + (ipv6 ? "[" + host + "]" : host) + ":" + address.getPort());
  }

  /** Tells whether calls would stay encrypted, or else on this machine. */
  boolean mayCarry(Endpoint endpoint) {
    return endpoint.origin().scheme().equals("https") || origin.isLoopback();
  }

  ProxySelector selector() {
    return ProxySelector.of(InetSocketAddress.createUnresolved(origin.host(), origin.port()));
  }

  @Override
  public String toString() {
    return origin.toString();
  }
}
