package dev.successor.bench;

import java.io.PrintStream;
import java.util.Locale;

/** The table of results, printed row by row. */
final class Report {
  private final PrintStream out;
  private boolean missed;

  Report(PrintStream out) {
    this.out = out;
    out.println("| Measure | Median (p95) | Compared with | Ratio | Target |");
    out.println("|---|---|---|---|---|");
  }

  /** Compares two medians, for which there is no target. */
  void compare(String measure, Samples ours, Samples other, String otherName) {
    row(measure, ours.toString(), other + ", " + otherName, decimal(ours.over(other)), "");
  }

  /** Compares two medians, whose ratio must not pass a limit. */
  void compare(String measure, Samples ours, Samples other, String otherName, double limit) {
    double ratio = ours.over(other);
    String target = verdict("at most " + limit, ratio <= limit);
    row(measure, ours.toString(), other + ", " + otherName, decimal(ratio), target);
  }

  String verdict(String target, boolean met) {
    missed |= !met;
    return target + (met ? ": met" : ": **missed**");
  }

  void row(String measure, String ours, String other, String ratio, String target) {
    out.println("| " + String.join(" | ", measure, ours, other, ratio, target) + " |");
  }

  boolean hasMiss() {
    return missed;
  }

  static String decimal(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : "%,.0f", value);
  }
}
