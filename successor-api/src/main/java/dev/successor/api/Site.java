package dev.successor.api;

import dev.successor.internal.Require;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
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

  private Site(Kind kind, Origin origin, @Nullable Path folder, @Nullable Origin server) {
    this(kind, origin, folder, server, null);
  }

  private Site(
      Kind kind,
      Origin origin,
      @Nullable Path folder,
      @Nullable Origin server,
      @Nullable String label) {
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
    return new Site(kind, origin, folder, server, Require.nonBlank("a site's label", label, 200));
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
