package dev.successor.api;

import dev.successor.internal.Require;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An origin that the host lends to the browser for a web task. The JVM answers the page's requests,
 * so the container still has no network.
 *
 * <p>A permit binds the origin and the kind. It does not bind the folder's path or the server's
 * port, which change from machine to machine, nor what they hold: the record has the hash of
 * everything that was read. To tell one server from another, give each a {@linkplain #withLabel
 * label}.
 */
public final class Site {
  private static final int MAX_HEADERS = 16;
  // What frames a message or says who sent it. Cookies are lent as a saved state.
  private static final Pattern RESERVED_HEADER =
      Pattern.compile(
          "accept-encoding|connection|content-.*|cookie|expect|host|keep-alive|origin|proxy-.*|referer|sec-.*|te|trailer|transfer-encoding|upgrade|x-(http-)?method.*");

  /** Where a site's answers come from. Later releases may add kinds. */
  public enum Kind {
    /** Static files. */
    FOLDER,
    /** The host's own server, which also takes writes. */
    SERVER,
    /** The public origin itself, read-only. */
    PUBLIC,
    /** The loopback or public origin itself, which also takes writes. */
    FORWARDED
  }

  private final Kind kind;
  private final Origin origin;
  private final @Nullable Path folder;
  private final @Nullable Origin server;

  private final @Nullable String label;
  private final Map<String, String> headers;

  private Site(Kind kind, Origin origin, @Nullable Path folder, @Nullable Origin server) {
    this(kind, origin, folder, server, null, Map.of());
  }

  private Site(
      Kind kind,
      Origin origin,
      @Nullable Path folder,
      @Nullable Origin server,
      @Nullable String label,
      Map<String, String> headers) {
    this.headers = headers;
    this.label = label;
    this.kind = kind;
    this.origin = origin;
    this.folder = folder;
    this.server = server;
  }

  /** Serves the files of a folder, and nothing outside it, as an origin. */
  public static Site folder(String origin, Path folder) {
    return new Site(Kind.FOLDER, Origin.parse(origin), folder.toAbsolutePath().normalize(), null);
  }

  /**
   * Forwards an origin to the host's own server, such as {@code http://127.0.0.1:8080}. Each write
   * is reserved in the journal before it is forwarded.
   */
  public static Site server(String origin, URI server) {
    return new Site(Kind.SERVER, Origin.parse(origin), null, Origin.parse(server.toString()));
  }

  /** Lets the page read all of a public HTTPS origin, under the read broker's address rules. */
  public static Site publicReadOnly(String origin) {
    Origin parsed = Origin.parse(origin);
    Require.that(
        parsed.scheme().equals("https") && parsed.port() == 443,
        "a public origin must be https on port 443, but is " + parsed);
    return new Site(Kind.PUBLIC, parsed, null, null);
  }

  /**
   * Forwards an origin as itself, with its cookies and its writes. It must be loopback, or HTTPS on
   * port 443 with only public addresses, as the read broker requires.
   */
  public static Site forwarded(String origin) {
    Origin parsed = Origin.parse(origin);
    Require.that(
        parsed.isLoopback() || (parsed.scheme().equals("https") && parsed.port() == 443),
        "a forwarded origin must be loopback, or https on port 443, but is "
            + parsed
            + "; lend a server of your own as a site (--site)");
    return new Site(Kind.FORWARDED, parsed, null, parsed);
  }

  /**
   * Returns this site under a name of up to 200 characters, such as {@code staging}. The permit
   * binds it, so one that was approved for one label opens no run under another.
   */
  public Site withLabel(String label) {
    return new Site(
        kind, origin, folder, server, Require.nonBlank("a site's label", label, 200), headers);
  }

  /**
   * Returns this site with a secret header, of up to 16, on every request to its server and to no
   * other. It replaces a page's header of that name. The browser never has the value, and a permit
   * binds only the name.
   *
   * @param value 4 to 16,000 printable ASCII characters; space around them is dropped
   */
  public Site withHeader(String name, String value) {
    Require.that(server != null, "a site header needs a server, and " + this + " has none");
    Require.that(
        name.matches("[\\w-]{1,64}"), "a header's name must be 1 to 64 letters, digits, - or _");
    String lower = name.toLowerCase(Locale.ROOT);
    Require.that(
        !RESERVED_HEADER.matcher(lower).matches(),
        name + " is the browser's own header, and cannot be lent");
    Require.that(!headers.containsKey(lower), origin + " has two headers named " + name);
    Require.that(headers.size() < MAX_HEADERS, "a site may have at most 16 headers");
    Require.that(
        value.strip().matches("[ -~]{4,16000}"),
        "the value of header "
            + name
            + " must be 4 to 16,000 printable ASCII characters on one line");
    Map<String, String> more = new TreeMap<>(headers);
    more.put(lower, value.strip());
    return new Site(kind, origin, folder, server, label, Collections.unmodifiableMap(more));
  }

  /**
   * Returns the secret headers, by their names in lower case. Only an actuator sending a request,
   * or code scrubbing text, has reason to read the values.
   */
  public Map<String, String> exposeHeaders() {
    return headers;
  }

  /** Returns the host's name for what is behind the origin. */
  public Optional<String> label() {
    return Optional.ofNullable(label);
  }

  /** Returns where the answers come from. */
  public Kind kind() {
    return kind;
  }

  /** Returns the origin that the page sees. */
  public Origin origin() {
    return origin;
  }

  /** Returns a folder site's folder. */
  public Optional<Path> folder() {
    return Optional.ofNullable(folder);
  }

  /** Returns where a server's or a forwarded origin's requests go. */
  public Optional<Origin> server() {
    return Optional.ofNullable(server);
  }

  @Override
  public String toString() {
    return origin + " (" + kind + ")";
  }
}
