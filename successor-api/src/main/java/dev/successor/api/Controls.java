package dev.successor.api;

import static java.util.Objects.requireNonNull;

import dev.successor.internal.Labels;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The controls that are on the screen at one moment, and the text around them, in reading order.
 * All of it came from a page and is untrusted.
 *
 * <p>A crowded screen is shown to a model in parts of up to 99 controls and 6,000 characters.
 * {@link #toText} and {@link #toJson} give the current part, and scrolling turns to the next part
 * before it moves the page. The other methods see the whole screen.
 */
public final class Controls {
  /** The most controls of one screen that are kept. */
  public static final int MAX_CONTROLS = 999;

  /** The most characters of one screen's text that are kept. */
  public static final int MAX_TEXT = 60_000;

  private static final int MAX_IMAGE_TEXT = 400;
  private static final int MAX_SIGNALS = 8;

  /**
   * What a live region says: a status line, an alert or a log.
   *
   * @param role the region's role, or {@code live}
   * @param text its words, cut to 300 characters
   */
  public record Signal(String role, String text) {
    /** Cuts the texts. */
    public Signal {
      role = Text.bounded(role, 40);
      text = Text.bounded(text, 300);
    }
  }

  private final String id;
  private final String url;
  private final String title;
  private final Viewport viewport;
  private final Outline outline;
  private final List<Signal> signals;
  private final Point scroll;
  private final Optional<Action> scrollUp;
  private final Optional<Action> scrollDown;
  private final Optional<Action> scrollLeft;
  private final Optional<Action> scrollRight;
  private final boolean cut;
  private final int part;
  private final Optional<String> visibleText;

  private Controls(Builder builder, String id, Outline outline, int part) {
    this.id = id;
    this.url = Text.bounded(builder.url, 2048);
    this.title = Text.bounded(builder.title, 120);
    this.viewport = builder.viewport;
    this.outline = outline;
    this.signals = builder.signals.stream().limit(MAX_SIGNALS).toList();
    this.scroll = builder.scroll;
    this.scrollUp = builder.scrollUp;
    this.scrollDown = builder.scrollDown;
    this.scrollLeft = builder.scrollLeft;
    this.scrollRight = builder.scrollRight;
    this.cut = builder.cut || builder.signals.size() > MAX_SIGNALS;
    this.part = part;
    this.visibleText = builder.visibleText;
  }

  /** Starts the controls of a screen. */
  public static Builder builder(String url, Viewport viewport) {
    return new Builder(url, viewport);
  }

  /** Returns the UUID of this reading, by which a session knows whether it is the latest. */
  public String id() {
    return id;
  }

  /** Returns the URL of the shown tab. */
  public String url() {
    return url;
  }

  /** Returns the page's title, cut to 120 characters. */
  public String title() {
    return title;
  }

  /** Returns the size of the screen. */
  public Viewport viewport() {
    return viewport;
  }

  /** Returns the text that is on the screen, but for the controls' own labels and values. */
  public String text() {
    return outline.text();
  }

  /** Returns every control on the screen that can be operated. */
  public List<Control> all() {
    return outline.controls();
  }

  /** Returns the controls on the screen that are disabled. They have no IDs. */
  public List<Control> disabled() {
    return outline.disabled();
  }

  /** Returns the controls of the current part. */
  public List<Control> shown() {
    return outline.part(part).controls();
  }

  /** Returns the control with an ID, such as {@code t3}. */
  public Optional<Control> byId(String id) {
    return all().stream().filter(control -> control.id().equals(id)).findFirst();
  }

  /**
   * Returns the controls that have exactly this name. If none has, it returns those whose name
   * differs only in case, or in the colon or asterisk of a label.
   */
  public List<Control> named(String name) {
    return named(name, any -> true);
  }

  /** Looks for a {@linkplain #named(String) name} among only the controls that pass a test. */
  public List<Control> named(String name, Predicate<Control> among) {
    return Labels.matching(name, all().stream().filter(among).toList(), Control::name);
  }

  /** Looks for a {@linkplain #named(String) name} within a group or a row. */
  public List<Control> named(String name, String group) {
    return named(name, control -> control.isIn(group));
  }

  /** Returns what up to eight live regions say, whether or not they are scrolled into view. */
  public List<Signal> signals() {
    return signals;
  }

  /** Returns how far the page is scrolled. */
  public Point scroll() {
    return scroll;
  }

  /** Returns the action that scrolls up the page, or else its largest pane, if one has room. */
  public Optional<Action> scrollUp() {
    return scrollUp;
  }

  /** Returns the action that scrolls down the page, or else its largest pane, if one has room. */
  public Optional<Action> scrollDown() {
    return scrollDown;
  }

  /** Returns the action that scrolls left the page, or else its largest pane, if one has room. */
  public Optional<Action> scrollLeft() {
    return scrollLeft;
  }

  /** Returns the action that scrolls right the page, or else its largest pane, if one has room. */
  public Optional<Action> scrollRight() {
    return scrollRight;
  }

  /** Returns the number of the current part, from 0. */
  public int part() {
    return part;
  }

  /** Returns how many parts the screen takes, which is nearly always 1. */
  public int parts() {
    return outline.parts();
  }

  /** Returns the same reading, turned to another part. */
  public Controls inPart(int part) {
    Require.inRange("part", part, 0, parts() - 1);
    return new Controls(copy(UnaryOperator.identity()), id, outline, part);
  }

  /**
   * Returns the same reading with all the text that a person could see by scrolling, cut to {@link
   * Observation#MAX_TEXT} characters. An {@linkplain Expectation#text expected text} is looked for
   * in it.
   */
  public Controls withVisibleText(String text) {
    Builder copy = copy(UnaryOperator.identity());
    copy.visibleText = Optional.of(Text.bounded(text, Observation.MAX_TEXT));
    return new Controls(copy, id, outline, part);
  }

  /** Tells whether the screen holds more than the current part shows. */
  public boolean isTruncated() {
    return cut || parts() > 1;
  }

  /**
   * Returns the same reading with the page's texts rewritten, as to hide a value.
   *
   * @param labels rewrites what controls are found by: names, groups and options; and the text in
   *     which expectations are looked for
   * @param words rewrites all else
   */
  public Controls rewrite(UnaryOperator<String> labels, UnaryOperator<String> words) {
    Outline rewritten = outline.rewrite(labels, words);
    Builder copy = copy(words);
    copy.visibleText = visibleText.map(labels);
    return new Controls(copy, id, rewritten, Math.min(part, rewritten.parts() - 1));
  }

  /** Returns the current part as a model should read it: the text, with each control in place. */
  public String toText() {
    return ControlsText.of(this, outline.part(part));
  }

  /** Returns the current part as JSON. */
  public JsonObject toJson() {
    return ControlsJson.of(this, outline.part(part));
  }

  @Override
  public String toString() {
    return all().size() + " controls of " + Text.quote(url);
  }

  /** Tells whether the screen holds more than all its parts together. */
  boolean isCut() {
    return cut;
  }

  Optional<String> visibleText() {
    return visibleText;
  }

  private Builder copy(UnaryOperator<String> words) {
    String origin = Origin.of(url).map(Origin::toString).filter(url::startsWith).orElse("");
    Builder copy = new Builder(origin + words.apply(url.substring(origin.length())), viewport);
    signals.forEach(signal -> copy.signal(signal.role(), words.apply(signal.text())));
    copy.scrollUp = scrollUp;
    copy.scrollDown = scrollDown;
    copy.scrollLeft = scrollLeft;
    copy.scrollRight = scrollRight;
    copy.cut = cut;
    copy.visibleText = visibleText;
    return copy.title(words.apply(title)).scroll(scroll);
  }

  /** Collects a screen's text and controls in reading order. Not thread-safe. */
  public static final class Builder {
    private final String url;
    private final Viewport viewport;
    private final List<Outline.Piece> pieces = new ArrayList<>();
    private final List<Signal> signals = new ArrayList<>();
    private String title = "";
    private Point scroll = new Point(0, 0);
    private Optional<Action> scrollUp = Optional.empty();
    private Optional<Action> scrollDown = Optional.empty();
    private Optional<Action> scrollLeft = Optional.empty();
    private Optional<Action> scrollRight = Optional.empty();
    private Optional<String> visibleText = Optional.empty();
    private boolean cut;
    private int disabled;
    private int controls;
    private int characters;

    private Builder(String url, Viewport viewport) {
      this.url = requireNonNull(url);
      this.viewport = requireNonNull(viewport);
    }

    /** Sets the title. */
    public Builder title(String title) {
      this.title = requireNonNull(title);
      return this;
    }

    /** Adds text, whose spaces and line feeds are all kept. What is past the limit is cut. */
    public Builder text(String text) {
      pieces.add(new Outline.Words(kept(text)));
      return this;
    }

    /** Adds the text that stands for an image. It counts as text against the limit. */
    public Builder image(String text) {
      String kept = kept(Text.bounded(text, MAX_IMAGE_TEXT));
      if (!kept.isEmpty()) {
        pieces.add(new Outline.Image(kept));
      }
      return this;
    }

    private String kept(String text) {
      String kept = Text.bounded(text, MAX_TEXT - characters);
      cut |= kept.length() < text.length();
      characters += Text.length(kept);
      return kept;
    }

    /**
     * Adds a control, and gives it the next ID unless it has a number. What is past the limit is
     * cut.
     */
    public Builder control(Control control) {
      if (controls == MAX_CONTROLS) {
        return truncated();
      }
      pieces.add(new Outline.Slot(control.numbered(++controls)));
      return this;
    }

    /** Adds a control that is shown but cannot be operated. What is past the limit is cut. */
    public Builder disabled(Control control) {
      if (disabled == MAX_CONTROLS) {
        return truncated();
      }
      disabled++;
      pieces.add(new Outline.Disabled(control));
      return this;
    }

    /** Adds what a live region says. */
    public Builder signal(String role, String text) {
      signals.add(new Signal(role, text));
      return this;
    }

    /** Sets how far the page is scrolled. */
    public Builder scroll(Point scroll) {
      this.scroll = requireNonNull(scroll);
      return this;
    }

    /** Says that there is more above, and which action shows it. */
    public Builder scrollUp(Action action) {
      this.scrollUp = Optional.of(action);
      return this;
    }

    /** Says that there is more below, and which action shows it. */
    public Builder scrollDown(Action action) {
      this.scrollDown = Optional.of(action);
      return this;
    }

    /** Says that there is more to the left, and which action shows it. */
    public Builder scrollLeft(Action action) {
      this.scrollLeft = Optional.of(action);
      return this;
    }

    /** Says that there is more to the right, and which action shows it. */
    public Builder scrollRight(Action action) {
      this.scrollRight = Optional.of(action);
      return this;
    }

    /** Says that the screen holds more than was read. */
    public Builder truncated() {
      cut = true;
      return this;
    }

    /** Returns the controls, under a new ID. */
    public Controls build() {
      return new Controls(this, UUID.randomUUID().toString(), new Outline(pieces), 0);
    }
  }
}
