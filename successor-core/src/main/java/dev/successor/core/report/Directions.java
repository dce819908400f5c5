package dev.successor.core.report;

/**
 * Writes text that may run from right to left. Laid out as part of an English line, Arabic with a
 * Latin word in it would have its halves swapped.
 */
final class Directions {
  private Directions() {}

  /** Writes each line of someone's text in the direction that it starts in or mostly runs in. */
  static Html lines(Html html, String text) {
    for (String line : text.split("(?<=\n)|(?=\n)", -1)) {
      long rightToLeft = line.codePoints().filter(Directions::isRightToLeft).count();
      if (rightToLeft == 0) {
        html.text(line);
      } else {
        boolean mostly = 2 * rightToLeft > line.codePoints().filter(Character::isLetter).count();
        html.element("bdi", line, "dir", mostly ? "rtl" : "auto");
      }
    }
    return html;
  }

  /** Writes an English sentence, which has a page's words in quotation marks or after a colon. */
  static Html message(Html html, String text) {
    int written = 0;
    int opening = 0;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '"' || text.startsWith(": ", i - 1)) {
        opening = i + 1;
      } else if (isRightToLeft(text.codePointAt(i))) {
        int closing = text.startsWith("\"", opening - 1) ? text.indexOf('"', i) : -1;
        i = closing < 0 ? text.length() : closing;
        lines(html.text(text.substring(written, opening)), text.substring(opening, i));
        written = i;
        opening = i + 1;
      }
    }
    return html.text(text.substring(written));
  }

  private static boolean isRightToLeft(int codePoint) {
    byte direction = Character.getDirectionality(codePoint);
    return direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT
        || direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC;
  }
}
