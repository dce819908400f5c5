package dev.successor.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.internal.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.Locale;
import java.util.Objects;

/**
 * Streams a page. Tags and attribute names are the caller's constants; every value and all text is
 * escaped here, so nothing that a page or a model wrote can become markup.
 */
final class Html {
  private final OutputStream out;
  private final Deque<String> open = new ArrayDeque<>();

  Html(OutputStream out) {
    this.out = out;
  }

  /** Reads a style sheet. */
  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens the page and writes its head. */
  void head(String title, String style) {
    // Escaping already keeps text inert. Should it ever fail, this lets nothing run, load or leave.
    String policy =
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data: 'self'; style-src"
            + " 'sha256-"
            + Base64.getEncoder().encodeToString(Sha256.start().digest(style.getBytes(UTF_8)))
            + "'";
    constant("<!doctype html>\n").open("html", "lang", "en");
    open("head").empty("meta", "charset", "utf-8");
    empty("meta", "http-equiv", "Content-Security-Policy", "content", policy);
    empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    // With no icon named, a browser would ask a server for one.
    empty("link", "rel", "icon", "href", "data:,");
    element("title", title).open("style").constant(style).close().close().constant("\n");
  }

  /** Opens an element. Attributes come as names and values in turn. */
  Html open(String tag, Object... attributes) {
    open.push(tag);
    return empty(tag, attributes);
  }

  /** Writes an element that has no end tag. */
  Html empty(String tag, Object... attributes) {
    var markup = new StringBuilder("<").append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      markup.append(' ').append(attributes[i]).append("=\"");
      markup.append(escape(attributes[i + 1].toString())).append('"');
    }
    return constant(markup.append('>').toString());
  }

  Html close() {
    return constant("</" + open.pop() + ">");
  }

  /** Writes a whole element that holds text. */
  Html element(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close();
  }

  /** Writes what a page, a model or a task said, set apart from the report's own words. */
  Html quote(String text) {
    return element("bdi", text, "class", "said");
  }

  /**
   * Opens what the reader can unfold, which takes two calls of {@link #close}. Browsers do not
   * print a closed {@code details}, so this is a checkbox, and only a screen hides what follows it.
   */
  Html openFold(Phrase summary) {
    open("div", "class", "fold").open("label").empty("input", "type", "checkbox");
    return summary.writeTo(this).close().open("div");
  }

  Html text(String text) {
    return constant(escape(text));
  }

  /** Writes a picture into an SVG, bytes and all. */
  Html png(String id, int width, int height, byte[] png) {
    constant("<image id=\"" + escape(id) + "\" width=\"" + width + "\" height=\"" + height);
    constant("\" href=\"data:image/png;base64,");
    write(Base64.getEncoder().encode(png));
    return constant("\"/>\n");
  }

  /** Writes markup of the report's own. */
  Html constant(String markup) {
    write(markup.getBytes(UTF_8));
    return this;
  }

  private void write(byte[] bytes) {
    try {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String escape(String text) {
    var escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '&' -> escaped.append("&amp;");
        case '<' -> escaped.append("&lt;");
        case '>' -> escaped.append("&gt;");
        case '"' -> escaped.append("&quot;");
        default -> {
          if (isHidden(c)) {
            escaped.append(String.format(Locale.ROOT, "[U+%04X]", (int) c));
          } else {
            escaped.append(c);
          }
        }
      }
    }
    return escaped.toString();
  }

  // A reviewer must see what was there, so characters that hide or reorder text are spelled out.
  private static boolean isHidden(char c) {
    return (Character.isISOControl(c) && c != '\n' && c != '\t')
        || (c >= 0x202a && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
