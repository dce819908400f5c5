package dev.successor.api;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A screen's text and controls in reading order, and their division into parts. */
final class Outline {
  private static final int CONTROLS_PER_PART = 99;
  private static final int CHARACTERS_PER_PART = 6000;

  sealed interface Piece {}

  record Words(String text) implements Piece {}

  record Slot(Control control) implements Piece {}

  private final List<Piece> pieces;

  Outline(List<Piece> pieces) {
    this.pieces = joinWords(pieces);
  }

  List<Control> controls() {
    return pieces.stream()
        .filter(Slot.class::isInstance)
        .map(piece -> ((Slot) piece).control())
        .toList();
  }

  String text() {
    return render(UnaryOperator.identity(), (control, line) -> "");
  }

  /**
   * Writes each piece, and drops the blank lines and cells that are then left over. A control's
   * writer is also given its line so far.
   */
  String render(UnaryOperator<String> words, BiFunction<Control, String, String> controls) {
    var text = new StringBuilder();
    for (Piece piece : pieces) {
      text.append(
          piece instanceof Slot slot
              ? " "
                  + controls.apply(slot.control(), text.substring(text.lastIndexOf("\n") + 1))
                  + " "
              : words.apply(((Words) piece).text()));
    }
    return text.toString()
        .lines()
        .map(line -> line.replaceAll("\\s++", " ").replaceFirst("(?<![ |])[ |]++$", "").strip())
        .filter(line -> !line.isEmpty() && !line.equals("|"))
        .collect(Collectors.joining("\n"));
  }

  Outline rewrite(UnaryOperator<String> labels, UnaryOperator<String> words) {
    return new Outline(
        pieces.stream()
            .<Piece>map(
                piece ->
                    piece instanceof Slot slot
                        ? new Slot(slot.control().rewritten(labels, words).build())
                        : new Words(words.apply(((Words) piece).text())))
            .toList());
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
      int length = piece instanceof Words words ? words.text().length() : 0;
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
