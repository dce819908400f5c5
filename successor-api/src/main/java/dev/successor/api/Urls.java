package dev.successor.api;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.regex.Pattern;

/** The rules for URLs in tasks and actions. A URL is checked as written and never normalized. */
final class Urls {
  private static final int MAX_LENGTH = 2048;

  // An empty user, password, port or fragment is as good as none.
  private static final Pattern LISTED =
      Pattern.compile(
          "(?i:https)://(:?@)?([^/?#@:\\[\\]]++|\\[[0-9a-fA-F:.]++])(:443|:)?([/?][^#]*+)?#?");

  private Urls() {}

  /** Returns a URL that the read broker may fetch. */
  static String listed(String field, String url) {
    return checked(
        field,
        url,
        LISTED.matcher(url).matches(),
        "an https URL on port 443 with no user, password or fragment");
  }

  /** Returns a URL that a tab may be asked to open. */
  static String page(String field, String url) {
    return checked(
        field,
        url,
        Origin.of(url).isPresent(),
        "an absolute http or https URL with an ASCII host and no user or password");
  }

  private static String checked(String field, String url, boolean hasShape, String shape) {
    Require.text(field, url, 1, MAX_LENGTH);
    // The URL is not quoted back: it may have been refused for holding a password.
    Require.that(hasShape, field + " must be " + shape);
    Require.that(
        url.chars().allMatch(c -> c > ' ' && c != '\\'),
        field + " must have no space, control character or backslash, but is " + Text.quote(url));
    return url;
  }
}
