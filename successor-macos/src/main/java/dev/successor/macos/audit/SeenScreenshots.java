package dev.successor.macos.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.internal.Text;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The screenshots that a turn's reads produced. Not thread-safe. */
final class SeenScreenshots {
  private final Set<String> seen = new LinkedHashSet<>();
  private final Set<String> current = new HashSet<>();
  private Optional<String> lastImage = Optional.empty();

  /** Takes note of a read's pictures, and tells whether it had any. */
  boolean note(ReadOutput screen, List<String> images) {
    List<String> names = new ArrayList<>();
    screen.screenshots().forEach(url -> names.add(normalize(url)));
    for (String image : images) {
      lastImage = Optional.of("data:image;base64," + image);
      names.add(lastImage.get());
    }
    seen.addAll(names);
    current.addAll(names);
    return !names.isEmpty();
  }

  /** Notes that the screen has changed since every picture so far. */
  void expire() {
    current.clear();
    lastImage = Optional.empty();
  }

  boolean has(String name) {
    return seen.contains(name);
  }

  boolean isCurrent(String name) {
    return current.contains(name);
  }

  /** Returns the last picture that came inside a result, which the model has no name for. */
  Optional<String> lastImage() {
    return lastImage;
  }

  List<String> names() {
    return seen.stream().map(SeenScreenshots::abbreviate).toList();
  }

  /** Gives one spelling to a path, its URL and its percent-encoded form. */
  static String normalize(String name) {
    if (name.startsWith("data:")) {
      return "data:image;base64," + name.substring(name.indexOf(',') + 1);
    }
    String path = name.strip().replaceFirst("^file://(localhost)?", "");
    try {
      return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return path;
    }
  }

  static String abbreviate(String name) {
    return name.startsWith("data:") ? Text.bounded(name, 60) + "..." : Text.bounded(name, 1000);
  }
}
