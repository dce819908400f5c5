package dev.successor.browser.network;

import dev.successor.api.Origin;
import java.util.Optional;

/**
 * An HTTP or HTTPS URL as it is requested.
 *
 * @param path the path, which starts with a slash and is not decoded
 * @param query the query with its question mark, or nothing
 */
record Url(Origin origin, String path, String query) {
  /** Splits a URL, dropping its fragment, unless it is not HTTP or HTTPS or it names a user. */
  static Optional<Url> parse(String url) {
    return Origin.of(url).map(origin -> split(origin, url));
  }

  private static Url split(Origin origin, String url) {
    int path = find(url, "/?#", url.indexOf("//") + 2);
    int query = find(url, "?#", path);
    int fragment = find(url, "#", query);
    return new Url(
        origin, path == query ? "/" : url.substring(path, query), url.substring(query, fragment));
  }

  private static int find(String text, String delimiters, int from) {
    int index = from;
    while (index < text.length() && delimiters.indexOf(text.charAt(index)) < 0) {
      index++;
    }
    return index;
  }

  /** Returns an origin's host, and its port unless that is the default. */
  static String authority(Origin origin) {
    return origin.toString().substring(origin.scheme().length() + "://".length());
  }

  /** Returns what a request line names. */
  String target() {
    return path + query;
  }

  Url at(Origin other) {
    return new Url(other, path, query);
  }

  @Override
  public String toString() {
    return origin + target();
  }
}
