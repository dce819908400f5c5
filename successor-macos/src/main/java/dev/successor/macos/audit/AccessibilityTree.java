package dev.successor.macos.audit;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The app's accessibility tree as the model last saw it. Not thread-safe. */
final class AccessibilityTree {
  /**
   * One line of the tree.
   *
   * @param line its role, label and fields, as printed
   * @param label the words that say what activating it does
   */
  record Element(String line, String label) {
    boolean takesText() {
      return TEXT_INPUT.matcher(line).lookingAt();
    }

    boolean offers(String action) {
      int list = line.indexOf(ACTIONS);
      return list >= 0 && Words.of(line.substring(list + ACTIONS.length())).has(Words.of(action));
    }

    private Element alsoLabelled(String more) {
      return label.length() > MAX_LABEL ? this : new Element(line, label + " / " + more);
    }
  }

  private record Ancestor(int depth, int index, String label) {}

  private static final int MAX_LABEL = 20_000;
  private static final String ACTIONS = "Secondary Actions:";
  private static final Pattern ELEMENT =
      Pattern.compile("([+~]?)([\\t ]*+)(\\d{1,9}) (.*)", Pattern.DOTALL);
  private static final Pattern REMOVED =
      Pattern.compile("^Removed element IDs:(.*)", Pattern.MULTILINE);
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:\\s*[-–]\\s*(\\d{1,9}))?");
  private static final Pattern UNCHANGED = Pattern.compile("no change in the accessibility tree");
  private static final Pattern FOCUS =
      Pattern.compile("^The focused UI element is (\\d{1,9})", Pattern.MULTILINE);
  private static final Pattern TEXT_INPUT =
      Pattern.compile("(secure |search )?text (field|area|entry area|view)\\b|combo box\\b");
  private static final Pattern CONTROL = Pattern.compile("button|link|menu item");

  private static final Pattern DIALOG = Pattern.compile("(system )?dialog|sheet|alert");
  private static final Pattern ASSENT =
      Pattern.compile("(?i)button .{0,40}?\\b(ok|yes|continue|confirm|proceed|accept|agree)\\b");

  private final TreeMap<Integer, Element> elements = new TreeMap<>();
  private OptionalInt focus = OptionalInt.empty();

  /** Tells whether a text holds a tree or a difference. */
  static boolean isIn(String text) {
    return text.lines().anyMatch(ELEMENT.asMatchPredicate())
        || REMOVED.matcher(text).find()
        || UNCHANGED.matcher(text).find();
  }

  /** Takes in a whole tree or a difference, and tells whether the text was either. */
  boolean update(String text) {
    if (!isIn(text)) {
      return false;
    }
    List<MatchResult> lines =
        text.lines()
            .map(ELEMENT::matcher)
            .filter(Matcher::matches)
            .map(Matcher::toMatchResult)
            .toList();
    if (!lines.isEmpty() && lines.get(0).group(1).isEmpty()) {
      forget();
    }
    REMOVED.matcher(text).results().forEach(removed -> remove(removed.group(1)));
    add(lines);
    List<MatchResult> focused = FOCUS.matcher(text).results().toList();
    focus =
        focused.isEmpty()
            ? OptionalInt.empty()
            : OptionalInt.of(Integer.parseInt(focused.get(focused.size() - 1).group(1)));
    return true;
  }

  void forget() {
    elements.clear();
    focus = OptionalInt.empty();
  }

  Optional<Element> element(int index) {
    return Optional.ofNullable(elements.get(index));
  }

  Optional<Element> focused() {
    return focus.isPresent() ? element(focus.getAsInt()) : Optional.empty();
  }

  private void remove(String ranges) {
    for (MatchResult range : RANGE.matcher(ranges).results().toList()) {
      int from = Integer.parseInt(range.group(1));
      int to = range.group(2) == null ? from : Integer.parseInt(range.group(2));
      elements.subMap(from, true, Math.max(from, to), true).clear();
    }
  }

  private void add(List<MatchResult> lines) {
    Set<Integer> seen = new HashSet<>();
    Ancestor control = null;
    Ancestor dialog = null;
    for (MatchResult line : lines) {
      int depth = line.group(2).length();
      int index = Integer.parseInt(line.group(3));
      var element = new Element(line.group(4), labelOf(line.group(4)));
      if (dialog == null || depth <= dialog.depth()) {
        dialog =
            DIALOG.matcher(element.line()).lookingAt()
                ? new Ancestor(depth, index, element.label())
                : null;
      } else if (ASSENT.matcher(element.label()).lookingAt()) {
        // What "OK" does is whatever its dialog asks.
        element = element.alsoLabelled(dialog.label());
      } else if (element.line().startsWith("text ") && dialog.label().length() < MAX_LABEL) {
        dialog =
            new Ancestor(dialog.depth(), dialog.index(), dialog.label() + " / " + element.label());
      }
      if (control != null && depth > control.depth()) {
        // A click on a button's caption presses the button, and a button may have only a caption.
        String caption = element.label();
        elements.computeIfPresent(control.index(), (unused, outer) -> outer.alsoLabelled(caption));
        element = element.alsoLabelled(control.label());
      } else {
        boolean isControl = CONTROL.matcher(element.line()).lookingAt();
        control = isControl ? new Ancestor(depth, index, element.label()) : null;
      }
      if (seen.add(index) && !line.group(1).isEmpty()) {
        elements.put(index, element);
      } else {
        // A document's text can pose as a line of the tree, so it may add to a label and no more.
        elements.merge(index, element, (first, second) -> first.alsoLabelled(second.label()));
      }
    }
  }

  private static String labelOf(String line) {
    int actions = line.lastIndexOf(ACTIONS);
    String label = actions < 0 ? line : line.substring(0, actions);
    int value = label.indexOf("Value:");
    // What has been typed into a field is not what clicking the field does.
    boolean typedInto = value >= 0 && TEXT_INPUT.matcher(label).lookingAt();
    label = (typedInto ? label.substring(0, value) : label).strip();
    return label.endsWith(",") ? label.substring(0, label.length() - 1) : label;
  }
}
