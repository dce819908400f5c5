package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a browser does to a URL before it requests it, following the WHATWG URL standard. A task's
 * URLs are never normalized, so without this some could never be asked for.
 */
final class BrowserSpelling {
  private static final Pattern PARTS =
      Pattern.compile("(?is)https://(?::?@)?([^/?#:\\[]++|\\[[^\\]]++\\])(?::443|:)?(.*)");
  // Java maps these as IDNA 2003 did, to a different host than a browser would.
  private static final Pattern IDNA_DEVIATION =
      Pattern.compile("[\\u00df\\u1e9e\\u03c2\\u200c\\u200d]");
  private static final Pattern DOT = Pattern.compile("(?i)\\.|%2e");
  private static final Pattern DOT_DOT = Pattern.compile("(?i)(\\.|%2e){2}");
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private BrowserSpelling() {}

  /** Returns the URL that a browser requests for a listed one, unless that is in doubt. */
  static Optional<Url> of(String listed) {
    Matcher parts = PARTS.matcher(listed);
    if (!parts.matches() || IDNA_DEVIATION.matcher(parts.group(1)).find()) {
      return Optional.empty();
    }
    try {
      return Url.parse("https://" + IDN.toASCII(parts.group(1)) + parts.group(2))
          .map(url -> escaped(new Url(url.origin(), withoutDots(url.path()), url.query())));
    } catch (IllegalArgumentException notAHostName) {
      return Optional.empty();
    }
  }

  /** Escapes all that any version of Chromium does, so that their spellings agree. */
  static Url escaped(Url url) {
    return new Url(url.origin(), escape(url.path(), "\"<>^`{|}"), escape(url.query(), "\"'<>"));
  }

  private static String escape(String text, String unsafe) {
    var result = new StringBuilder();
    for (byte b : text.getBytes(UTF_8)) {
      if (b > ' ' && b <= '~' && unsafe.indexOf(b) < 0) {
        result.append((char) b);
      } else {
        result.append('%').append(HEX.toHexDigits(b));
      }
    }
    return result.toString();
  }

  private static String withoutDots(String path) {
    Deque<String> kept = new ArrayDeque<>();
    boolean endsInDots = false;
    for (String segment : path.substring(1).split("/", -1)) {
      boolean up = DOT_DOT.matcher(segment).matches();
      endsInDots = up || DOT.matcher(segment).matches();
      if (up) {
        kept.pollLast();
      } else if (!endsInDots) {
        kept.addLast(segment);
      }
    }
    if (endsInDots) {
      kept.addLast("");
    }
    return "/" + String.join("/", kept);
  }
}
