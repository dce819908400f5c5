package dev.successor.core.run;

import dev.successor.internal.Text;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Makes a name that a page suggests into one that means only itself on any system. */
final class DownloadNames {
  private static final int MAX_STEM = 100;
  private static final Pattern EXTENSION = Pattern.compile("(\\.tar)?\\.[A-Za-z0-9]{1,12}$");
  private static final Pattern WINDOWS_DEVICE =
      Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

  private DownloadNames() {}

  /** Returns a name in ASCII that differs from all that are taken, in more than its case. */
  static String safe(String suggested, Collection<String> taken) {
    String plain =
        Normalizer.normalize(suggested, Normalizer.Form.NFKD)
            .replaceAll("(?s).*[/\\\\]|\\p{M}", "")
            .replaceAll("[^A-Za-z0-9._-]++", "_");
    String extension =
        EXTENSION.matcher(plain).results().map(MatchResult::group).findFirst().orElse("");
    String stem =
        plain.substring(0, plain.length() - extension.length()).replaceFirst("^[._-]++", "");
    stem = Text.bounded(stem, MAX_STEM).replaceFirst("[._]+$", "");
    if (stem.isEmpty() || WINDOWS_DEVICE.matcher(stem).matches()) {
      stem = stem.isEmpty() ? "download" : "download-" + stem;
    }
    Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    used.addAll(taken);
    String name = stem + extension;
    for (int copy = 2; used.contains(name); copy++) {
      name = stem + "-" + copy + extension;
    }
    return name;
  }
}
