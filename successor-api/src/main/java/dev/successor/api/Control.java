package dev.successor.api;

import static java.util.Objects.requireNonNull;

import dev.successor.internal.Labels;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Something on the screen that a person would operate, as the browser's accessibility tree
 * describes it. Every text in it came from a page and is untrusted.
 */
public final class Control {
  /** The most options of one list that are kept. */
  public static final int MAX_OPTIONS = 1000;

  private static final int MAX_NAME = 200;
  private static final int MAX_VALUE = 4000;
  private static final int MAX_CONTEXT = 3;
  private static final int MAX_STATES = 20;
  private static final int MAX_SCROLL = 2000;
  private static final int SCROLL_PERCENT = 65;
  private static final int CLEAR_SCROLL_PERCENT = 80;

  /** How a control is operated. Later releases may add kinds. */
  public enum Kind {
    /** A button, link, tab, checkbox or the like. */
    CLICK,
    /** A field that takes text. It can also be clicked. */
    TYPE,
    /** A list from which an option is chosen. */
    SELECT,
    /** A pane that scrolls by itself. */
    SCROLL
  }

  /**
   * The part of a control that is on the screen, in pixels of a screenshot.
   *
   * @param x the left edge
   * @param y the top edge
   * @param width the width
   * @param height the height
   */
  public record Bounds(int x, int y, int width, int height) {}

  /**
   * One choice in a list.
   *
   * @param value what the form would send
   * @param label what a person reads
   */
  public record Option(String value, String label) {
    /** Cuts each text to 500 characters. */
    public Option {
      value = Text.bounded(value, 500);
      label = Text.bounded(label, 500);
    }
  }

  private final String id;
  private final Kind kind;
  private final String role;
  private final String name;
  private final Bounds bounds;
  private final Point point;
  private final String value;
  private final String description;
  private final List<String> context;
  private final SortedMap<String, String> states;
  private final List<Option> options;
  private final List<Option> chosen;
  private final Bounds clear;
  private final @Nullable String coveredBy;
  private final String element;
  private final String fingerprint;
  private final boolean ownNumber;
  private final boolean computed;
  private final boolean truncated;

  private Control(Builder builder) {
    id = builder.id;
    ownNumber = builder.ownNumber;
    kind = builder.kind;
    role = Text.bounded(builder.role, 40);
    name = Text.bounded(builder.name, MAX_NAME);
    bounds = builder.bounds;
    point = builder.point;
    value = builder.states.containsKey("password") ? "" : Text.bounded(builder.value, MAX_VALUE);
    description = Text.bounded(builder.description, MAX_NAME);
    context =
        builder.context.stream()
            .skip(Math.max(0, builder.context.size() - MAX_CONTEXT))
            .map(group -> Text.bounded(group, MAX_NAME))
            .toList();
    states = Collections.unmodifiableSortedMap(new TreeMap<>(builder.states));
    options = builder.options.stream().limit(MAX_OPTIONS).toList();
    chosen = builder.chosen.stream().limit(MAX_OPTIONS).toList();
    clear = builder.clear;
    coveredBy = builder.coveredBy == null ? null : Text.bounded(builder.coveredBy, MAX_NAME);
    element = Text.bounded(builder.element, MAX_NAME);
    fingerprint = Text.bounded(builder.fingerprint, MAX_NAME);
    computed = builder.computed;
    truncated =
        builder.truncated
            || Text.length(builder.value) > MAX_VALUE
            || builder.options.size() > MAX_OPTIONS;
  }

  /** Starts a control, which can be hit at its center unless another point is given. */
  public static Builder builder(Kind kind, String role, String name, Bounds bounds) {
    return new Builder(kind, role, name, bounds);
  }

  /**
   * Returns its ID, such as {@code t3}. In a browser it keeps the ID while it stays on the page,
   * and no other control of that page has it.
   */
  public String id() {
    return id;
  }

  /** Returns how it is operated. */
  public Kind kind() {
    return kind;
  }

  /** Returns the accessible role, such as {@code button}. */
  public String role() {
    return role;
  }

  /** Returns the accessible name, of up to 200 characters, which may be empty. */
  public String name() {
    return name;
  }

  /** Returns the part of it that is on the screen. */
  public Bounds bounds() {
    return bounds;
  }

  /** Returns a point where a click reaches it, unless it is {@linkplain #coveredBy() covered}. */
  public Point point() {
    return point;
  }

  /**
   * Returns up to 4,000 characters of a field's text, a list's chosen values, or {@code checked},
   * {@code unchecked} or {@code mixed} for a toggle. A password field's value is always empty.
   */
  public String value() {
    return value;
  }

  /** Tells whether this is its value, or the value or label of a chosen option. */
  public boolean holds(String text) {
    return kind == Kind.SELECT
        ? hasLabel(chosen(), text) || chosen().stream().anyMatch(o -> o.value().equals(text))
        : !truncated && !is("password") && value.equals(text.replace("\r\n", "\n"));
  }

  /**
   * Is like {@link #holds}, but takes a text for an option's value only if the list has {@link
   * #options} and none has it as its label.
   */
  public boolean shows(String text) {
    boolean isLabel = kind == Kind.SELECT && (options.isEmpty() || hasLabel(options, text));
    return isLabel ? hasLabel(chosen(), text) : holds(text);
  }

  private static boolean hasLabel(List<Option> options, String text) {
    return options.stream().anyMatch(option -> option.label().equals(text.strip()));
  }

  /** Returns the accessible description, which often holds a hint or an error message. */
  public String description() {
    return description;
  }

  /**
   * Returns the names of up to three groups around it, such as a form or a row, outermost first.
   */
  public List<String> context() {
    return context;
  }

  /** Tells whether a name is in its context, as {@link Controls#named} compares names. */
  public boolean isIn(String group) {
    return context.stream().anyMatch(each -> Labels.areAlike(each, group));
  }

  /**
   * Returns its states, such as {@code checked}, {@code expanded}, {@code required}, {@code
   * invalid}, {@code multiline} and {@code password}. Most are present only when {@code true}.
   */
  public Map<String, String> states() {
    return states;
  }

  /** Tells whether it has a state, with any value but {@code false}. */
  public boolean is(String state) {
    return !states.getOrDefault(state, "false").equals("false");
  }

  /** Returns the options that can be chosen from a list. */
  public List<Option> options() {
    return options;
  }

  /** Returns a list's chosen options, which may be several if it has the state {@code multiple}. */
  public List<Option> chosen() {
    return chosen.isEmpty() && !is("multiple")
        ? options.stream().filter(option -> option.value().equals(value)).limit(1).toList()
        : chosen;
  }

  /** Returns the one option that has this value, or else the one that has this label. */
  public Optional<Option> option(String valueOrLabel) {
    List<Option> found = options.stream().filter(o -> o.value().equals(valueOrLabel)).toList();
    if (found.size() != 1) {
      found = options.stream().filter(o -> o.label().equals(valueOrLabel.strip())).toList();
    }
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  /** Describes what a click would reach in its place, if no point of it can be hit. */
  public Optional<String> coveredBy() {
    return Optional.ofNullable(coveredBy);
  }

  /** Returns what tells its element from every other in the run, as {@link Target#element} does. */
  public String element() {
    return element;
  }

  /** Returns a text that changes whenever its link, its form's address or its form's values do. */
  public String fingerprint() {
    return fingerprint;
  }

  /** Tells whether the browser computed its role and name, which are otherwise read from markup. */
  public boolean isComputed() {
    return computed;
  }

  /** Tells whether its value or its options were cut. */
  public boolean isTruncated() {
    return truncated;
  }

  /** Returns a click on its point. */
  public Action click() {
    return Action.click(point.x(), point.y());
  }

  /** Returns the action that replaces its text. */
  public Action fill(String text) {
    return Action.fill(point.x(), point.y(), text);
  }

  /** Returns the action that gives it lent files, by their names. */
  public Action upload(String... files) {
    return Action.upload(point.x(), point.y(), files);
  }

  /** Returns the action that chooses an option, by its value or its label. */
  public Action select(String option) {
    return Action.select(point.x(), point.y(), option);
  }

  /** Returns the action that makes some options the only choices of a list that takes several. */
  public Action selectOnly(List<String> options) {
    return Action.selectOnly(point.x(), point.y(), options);
  }

  /** Returns the action that rests the pointer on it. */
  public Action hover() {
    return Action.move(point.x(), point.y());
  }

  /**
   * Returns the turn of the wheel that scrolls this pane by about two thirds of its size, or by
   * less if bars hide so much of it that something would be skipped.
   *
   * @param direction one of the four scrolling operations
   */
  public Action scroll(Step.Operation direction) {
    int across = stride(bounds.width(), clear.width());
    int down = stride(bounds.height(), clear.height());
    return switch (direction) {
      case SCROLL_DOWN -> Action.scroll(point.x(), point.y(), 0, down);
      case SCROLL_UP -> Action.scroll(point.x(), point.y(), 0, -down);
      case SCROLL_RIGHT -> Action.scroll(point.x(), point.y(), across, 0);
      case SCROLL_LEFT -> Action.scroll(point.x(), point.y(), -across, 0);
      default -> throw Require.invalid(direction + " does not scroll");
    };
  }

  private static int stride(long whole, long clear) {
    long stride = Math.min(whole * SCROLL_PERCENT, clear * CLEAR_SCROLL_PERCENT) / 100;
    return (int) Math.max(1, Math.min(stride, MAX_SCROLL));
  }

  /** Returns it as JSON, with the start of its value and its first 16 options. */
  public JsonObject toJson() {
    return ControlsJson.of(this);
  }

  /** Returns the role and name, as in {@code button "Save"}. */
  @Override
  public String toString() {
    return Text.oneLine(role) + (name.isEmpty() ? "" : " " + Text.quote(name));
  }

  /** Returns it with an ID, unless its computer has given it one. */
  Control numbered(int number) {
    if (ownNumber) {
      return this;
    }
    Builder copy = rewritten(UnaryOperator.identity(), UnaryOperator.identity());
    copy.id = "t" + number;
    return copy.build();
  }

  Builder rewritten(UnaryOperator<String> labels, UnaryOperator<String> words) {
    Builder copy =
        new Builder(kind, role, labels.apply(name), bounds)
            .point(point)
            .value((kind == Kind.TYPE ? words : labels).apply(value))
            .description(words.apply(description))
            .context(context.stream().map(labels).toList())
            .element(element, fingerprint)
            .computed(computed);
    options.forEach(o -> copy.option(labels.apply(o.value()), labels.apply(o.label())));
    chosen.forEach(o -> copy.chosen(labels.apply(o.value()), labels.apply(o.label())));
    copy.clear = clear;
    copy.ownNumber = ownNumber;
    copy.states.putAll(states);
    copy.coveredBy = coveredBy == null ? null : words.apply(coveredBy);
    copy.truncated = truncated;
    copy.id = id;
    return copy;
  }

  /** Collects a control, making a page's texts well-formed and bounded. Not thread-safe. */
  public static final class Builder {
    private final Kind kind;
    private final String role;
    private final String name;
    private final Bounds bounds;
    private final Map<String, String> states = new TreeMap<>();
    private final List<Option> options = new ArrayList<>();
    private final List<Option> chosen = new ArrayList<>();
    private String id = "";
    private boolean ownNumber;
    private Bounds clear;
    private Point point;
    private String value = "";
    private String description = "";
    private List<String> context = List.of();
    private @Nullable String coveredBy;
    private String element;
    private String fingerprint = "";
    private boolean computed = true;
    private boolean truncated;

    private Builder(Kind kind, String role, String name, Bounds bounds) {
      this.kind = requireNonNull(kind);
      this.role = requireNonNull(role);
      this.name = requireNonNull(name);
      this.bounds = bounds;
      clear = bounds;
      point = new Point(bounds.x() + bounds.width() / 2, bounds.y() + bounds.height() / 2);
      element = role + " at " + point;
    }

    /**
     * Sets the number in its ID. A computer numbers all its controls, or leaves all to be counted.
     */
    public Builder number(int number) {
      id = "t" + Require.inRange("a control's number", number, 1, 999_999_999);
      ownNumber = true;
      return this;
    }

    /** Sets where it can be hit. */
    public Builder point(Point point) {
      this.point = requireNonNull(point);
      return this;
    }

    /** Sets the value, which is dropped if the control has the state {@code password}. */
    public Builder value(String value) {
      this.value = requireNonNull(value);
      return this;
    }

    /** Sets the description. */
    public Builder description(String description) {
      this.description = requireNonNull(description);
      return this;
    }

    /** Sets the groups' names, outermost first, keeping the innermost three. */
    public Builder context(List<String> context) {
      this.context = List.copyOf(context);
      return this;
    }

    /** Sets one of up to 20 states, whose name is ASCII letters and whose value is cut to 40. */
    public Builder state(String state, String value) {
      Require.that(state.matches("[A-Za-z]{1,40}"), "a state's name must be 1 to 40 letters");
      states.put(state, Text.bounded(value, 40));
      Require.that(states.size() <= MAX_STATES, "a control may have at most 20 states");
      return this;
    }

    /** Adds an option. */
    public Builder option(String value, String label) {
      options.add(new Option(value, label));
      return this;
    }

    /** Adds an option that is chosen now, whether or not it can be chosen. */
    public Builder chosen(String value, String label) {
      chosen.add(new Option(value, label));
      return this;
    }

    /** Sets the part of a pane that no sticky or fixed bar hides; by default all of it. */
    public Builder clear(Bounds clear) {
      this.clear = requireNonNull(clear);
      return this;
    }

    /** Says that it holds more than its value tells. */
    public Builder truncated() {
      truncated = true;
      return this;
    }

    /** Says what lies over it. */
    public Builder coveredBy(String description) {
      this.coveredBy = requireNonNull(description);
      return this;
    }

    /** Sets what identifies its element, and what changes with its link or its form. */
    public Builder element(String element, String fingerprint) {
      this.element = requireNonNull(element);
      this.fingerprint = requireNonNull(fingerprint);
      return this;
    }

    /** Says whether the browser computed its role and name; by default it did. */
    public Builder computed(boolean computed) {
      this.computed = computed;
      return this;
    }

    /** Returns the control. */
    public Control build() {
      return new Control(this);
    }
  }
}
