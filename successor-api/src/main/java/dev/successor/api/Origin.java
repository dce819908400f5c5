package dev.successor.api;

import dev.successor.internal.Require;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The scheme, host and port of an HTTP or HTTPS URL, spelled as a browser spells them. */
public final class Origin {
  // Stricter than any URL parser, so that none can find another host in what this accepts.
  private static final Pattern START_OF_URL =
      Pattern.compile(
          "(https?)://([a-z0-9._-]{1,253}|\\[[0-9a-f:.]{2,45}])(?::(\\d{1,5}))?(?=[/?#]|\\z)",
          Pattern.CASE_INSENSITIVE);
  private static final int MAX_PORT = 65_535;

  private final String scheme;
  private final String host;
  private final int port;

  private Origin(String scheme, String host, @Nullable String port) {
    this.scheme = scheme.toLowerCase(Locale.ROOT);
    this.host = host.toLowerCase(Locale.ROOT);
    this.port = port == null ? defaultPort() : Integer.parseInt(port);
  }

  /** Reads an origin such as {@code https://app.test}, with at most a slash after it. */
  public static Origin parse(String origin) {
    return of(origin)
        .filter(unused -> origin.matches("[^/]+//[^/?#]+/?"))
        .orElseThrow(
            () ->
                Require.invalid(
                    "an origin is http:// or https://, an ASCII host and perhaps a port, with no"
                        + " path or user, as in https://app.test"));
  }

  /** Returns the origin of a URL, unless it is not HTTP or HTTPS or it names a user. */
  public static Optional<Origin> of(String url) {
    Matcher match = START_OF_URL.matcher(url);
    return match.lookingAt()
        ? Optional.of(new Origin(match.group(1), match.group(2), match.group(3)))
            .filter(origin -> origin.port >= 1 && origin.port <= MAX_PORT)
        : Optional.empty();
  }

  /** Returns {@code http} or {@code https}. */
  public String scheme() {
    return scheme;
  }

  /** Returns the host in lower case, with brackets around an IPv6 address. */
  public String host() {
    return host;
  }

  /** Returns the port, written or not. */
  public int port() {
    return port;
  }

  /** Tells whether the host is {@code localhost}, {@code 127.0.0.1} or {@code [::1]}. */
  public boolean isLoopback() {
    return host.equals("localhost") || host.equals("127.0.0.1") || host.equals("[::1]");
  }

  /** Tells whether a URL has this origin. */
  public boolean contains(String url) {
    return of(url).filter(this::equals).isPresent();
  }

  private int defaultPort() {
    return scheme.equals("https") ? 443 : 80;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Origin that && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** Returns the origin with no default port and no trailing slash. */
  @Override
  public String toString() {
    return scheme + "://" + host + (port == defaultPort() ? "" : ":" + port);
  }
}
