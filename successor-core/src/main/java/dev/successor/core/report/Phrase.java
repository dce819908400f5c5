package dev.successor.core.report;

import java.util.List;
import java.util.stream.Stream;

/** Some of the report's words, among which what others wrote is set apart. */
record Phrase(List<Part> parts) {
  static final Phrase NONE = new Phrase(List.of());

  private enum Style {
    PLAIN,
    STRONG,
    KEY,
    QUOTE,
    MESSAGE
  }

  private record Part(Style style, String text) {}

  static Phrase of(String text) {
    return NONE.text(text);
  }

  /** Starts with words that stand out. */
  static Phrase lead(String text) {
    return NONE.with(Style.STRONG, text);
  }

  Phrase text(String text) {
    return with(Style.PLAIN, text);
  }

  Phrase key(String name) {
    return with(Style.KEY, name);
  }

  /** Adds what a page, a model or a task said. */
  Phrase quote(String text) {
    return with(Style.QUOTE, text);
  }

  /** Adds a recorded sentence in English, which may itself quote a page. */
  Phrase message(String text) {
    return with(Style.MESSAGE, text);
  }

  Phrase plus(Phrase more) {
    return new Phrase(Stream.concat(parts.stream(), more.parts.stream()).toList());
  }

  private Phrase with(Style style, String text) {
    return text.isEmpty() ? this : plus(new Phrase(List.of(new Part(style, text))));
  }

  Html writeTo(Html html) {
    for (Part part : parts) {
      switch (part.style) {
        case PLAIN -> html.text(part.text);
        case STRONG -> html.element("strong", part.text);
        case KEY -> html.element("kbd", part.text);
        case QUOTE -> Directions.lines(html.open("span", "class", "said"), part.text).close();
        case MESSAGE -> Directions.message(html, part.text);
      }
    }
    return html;
  }
}
