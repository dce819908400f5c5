package dev.successor.macos.run;

import java.util.regex.Pattern;

/** The grammar of an unqualified yes. The runner reads the answer, and the model never decides. */
final class UnqualifiedYes {
  private static final Pattern YES =
      Pattern.compile(
          "(?i)(yes|y|yep|yeah|ok|okay|go ahead|do it|proceed|confirm|confirmed|approve|approved)\\b"
              + "[\\s.!,]*+(please|go ahead|do it|send it|proceed|thanks)?[\\s.!]*+");
  private static final Pattern BLANK = Pattern.compile("[\\p{IsWhite_Space}\\uFEFF]");

  private UnqualifiedYes() {}

  static boolean isUnqualified(String answer) {
    return YES.matcher(BLANK.matcher(answer).replaceAll(" ").strip()).matches();
  }
}
