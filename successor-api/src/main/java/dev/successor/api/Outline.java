package dev.successor.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A screen's text and controls in reading order, and their division into parts. */
final class Outline {
  private static final int CONTROLS_PER_PART = 99;
  private static final int CHARACTERS_PER_PART = 6000;
  // About what the brackets, the role and the states around a name take.
  private static final int MARKS = 20;
  private static final Pattern OUTER_FEEDS = Pattern.compile("\\A\\n++|(?<!\\n)\\n++\\z");
  private static final Pattern EMPTY_CELLS = Pattern.compile("(?<![ |])[ |]++$");

  sealed interface Piece {}

  record Words(String text) implements Piece {}

  record Image(String text) implements Piece {}

  record Slot(Control control) implements Piece {}

  record Disabled(Control control) implements Piece {}

  private final List<Piece> pieces;

  Outline(List<Piece> pieces) {
    this.pieces = joinWords(pieces);
  }

  List<Control> controls() {
    return piecesOf(Slot.class).map(Slot::control).toList();
  }

  List<Control> disabled() {
    return piecesOf(Disabled.class).map(Disabled::control).toList();
  }

  private <T> Stream<T> piecesOf(Class<T> type) {
    return pieces.stream().filter(type::isInstance).map(type::cast);
  }

  /** Returns the words alone. A disabled control counts as the words that it shows. */
  String text() {
    return render(
        UnaryOperator.identity(),
        (piece, line) -> {
          if (piece instanceof Disabled disabled) {
            Control control = disabled.control();
            return control.kind() == Control.Kind.CLICK
                ? control.name()
                : control.chosen().stream()
                    .map(Control.Option::label)
                    .reduce((first, second) -> first + ", " + second)
                    .orElse(control.value());
          }
          return piece instanceof Image image ? image.text() : "";
        });
  }

  /**
   * Writes the words as they are, and each other piece between single spaces. Such a piece's writer
   * is also given its line so far.
   */
  String render(UnaryOperator<String> words, BiFunction<Piece, String, String> others) {
    List<String> lines = new ArrayList<>();
    var line = new Line();
    for (Piece piece : pieces) {
      if (piece instanceof Words run) {
        String[] parts = words.apply(run.text()).split("\n", -1);
        line.addWords(parts[0]);
        for (int i = 1; i < parts.length; i++) {
          line.end().ifPresent(lines::add);
          line = new Line();
          line.addWords(parts[i]);
        }
      } else {
        line.addApart(others.apply(piece, line.text.toString()));
      }
    }
    line.end().ifPresent(lines::add);
    return OUTER_FEEDS.matcher(String.join("\n", lines)).replaceAll("");
  }

  /** One line, from which a piece that writes nothing leaves no gap, cell or blank line behind. */
  private static final class Line {
    private final StringBuilder text = new StringBuilder();
    private boolean afterPiece;
    private boolean hasGaps;

    void addWords(String words) {
      String added = afterPiece ? words.stripLeading() : words;
      if (!added.isEmpty()) {
        append(added, afterPiece);
        afterPiece = false;
      }
    }

    void addApart(String written) {
      hasGaps |= written.isEmpty();
      append(written, !written.isEmpty());
      afterPiece = true;
    }

    private void append(String added, boolean apart) {
      boolean touches = !text.isEmpty() && !Character.isWhitespace(text.charAt(text.length() - 1));
      text.append(apart && touches ? " " : "").append(added);
    }

    Optional<String> end() {
      return hasGaps
          ? Optional.of(EMPTY_CELLS.matcher(text).replaceFirst("")).filter(rest -> !rest.isEmpty())
          : Optional.of(text.toString());
    }
  }

  Outline rewrite(UnaryOperator<String> labels, UnaryOperator<String> words) {
    return new Outline(pieces.stream().map(piece -> rewrite(piece, labels, words)).toList());
  }

  private static Piece rewrite(
      Piece piece, UnaryOperator<String> labels, UnaryOperator<String> words) {
    if (piece instanceof Slot slot) {
      return new Slot(slot.control().rewritten(labels, words).build());
    }
    if (piece instanceof Disabled disabled) {
      return new Disabled(disabled.control().rewritten(words, words).build());
    }
    return piece instanceof Image image
        ? new Image(words.apply(image.text()))
        : new Words(words.apply(((Words) piece).text()));
  }

  int parts() {
    return divide().size();
  }

  Outline part(int number) {
    return new Outline(divide().get(number));
  }

  private List<List<Piece>> divide() {
    List<List<Piece>> parts = new ArrayList<>();
    List<Piece> part = new ArrayList<>();
    int controls = 0;
    int characters = 0;
    for (Piece piece : pieces.stream().flatMap(each -> lines(each).stream()).toList()) {
      int length = lengthOf(piece);
      int count = piece instanceof Slot ? 1 : 0;
      if (controls + count > CONTROLS_PER_PART || characters + length > CHARACTERS_PER_PART) {
        parts.add(part);
        part = new ArrayList<>();
        controls = 0;
        characters = 0;
      }
      part.add(piece);
      controls += count;
      characters += length;
    }
    parts.add(part);
    return parts;
  }

  private static int lengthOf(Piece piece) {
    if (piece instanceof Disabled disabled) {
      return disabled.control().name().length() + MARKS;
    }
    if (piece instanceof Image image) {
      return image.text().length() + MARKS;
    }
    return piece instanceof Words words ? words.text().length() : 0;
  }

  /** Returns a piece in the smallest units that a part may end with. */
  private static List<Piece> lines(Piece piece) {
    if (!(piece instanceof Words words)) {
      return List.of(piece);
    }
    String text = words.text();
    List<Piece> lines = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int feed = text.indexOf('\n', start);
      int end = Math.min(feed < 0 ? text.length() : feed + 1, start + CHARACTERS_PER_PART / 2);
      end += end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? 1 : 0;
      lines.add(new Words(text.substring(start, end)));
      start = end;
    }
    return lines;
  }

  // A value that is to be hidden must not escape by spanning two pieces.
  private static List<Piece> joinWords(List<Piece> pieces) {
    List<Piece> joined = new ArrayList<>();
    var run = new StringBuilder();
    for (Piece piece : pieces) {
      if (piece instanceof Words words) {
        run.append(words.text());
      } else {
        joined.add(new Words(run.toString()));
        joined.add(piece);
        run.setLength(0);
      }
    }
    joined.add(new Words(run.toString()));
    return List.copyOf(joined);
  }
}
