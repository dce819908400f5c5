package dev.successor.internal;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Matches the name that someone asks for with the labels on a page. */
public final class Labels {
  private static final Pattern MARKS = Pattern.compile("^[\\s*]++|(?<![\\s*:])[\\s*:]++$");

  private Labels() {}

  /** Returns the things whose label is exactly a name or, if there are none, is like it. */
  public static <T> List<T> matching(String name, List<T> things, Function<T, String> label) {
    List<T> alike = things.stream().filter(each -> areAlike(label.apply(each), name)).toList();
    List<T> exact = alike.stream().filter(each -> label.apply(each).equals(name)).toList();
    return exact.isEmpty() ? alike : exact;
  }

  /** Tells whether two labels differ at most in case, or in a colon or an asterisk at an end. */
  public static boolean areAlike(String one, String other) {
    return bare(one).equalsIgnoreCase(bare(other));
  }

  private static String bare(String label) {
    return MARKS.matcher(label).replaceAll("");
  }
}
