package dev.successor.api;

import dev.successor.internal.Require;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One thing to do to the {@link Controls} that were last read. A target is a control's ID. */
public final class Step {
  /** What a step does. JSON spells it in lower case. Later releases may add operations. */
  public enum Operation {
    /** Clicks a control. */
    CLICK,
    /** Replaces a field's text. */
    TYPE,
    /** Chooses an option. */
    SELECT,
    /** Shows what is below. */
    SCROLL_DOWN,
    /** Shows what is above. */
    SCROLL_UP,
    /** Gives the page time. */
    WAIT,
    /** Rests the pointer on a control, to show what appears then. */
    HOVER,
    /** Shows what is to the left. */
    SCROLL_LEFT,
    /** Shows what is to the right. */
    SCROLL_RIGHT,
    /** Gives lent files to a control. A subtask never does. */
    UPLOAD;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Operation operation;
  private final @Nullable String target;
  private final String value;
  private final Optional<List<String>> options;
  private final List<String> files;
  private final boolean byLabel;

  private Step(Operation operation, @Nullable String target, String value) {
    this(operation, target, value, Optional.empty(), List.of(), false);
  }

  private Step(
      Operation operation,
      @Nullable String target,
      String value,
      Optional<List<String>> options,
      List<String> files,
      boolean byLabel) {
    Require.that(
        target == null || target.matches("t[1-9][0-9]{0,8}"),
        "a target must be a control's ID, such as t1");
    this.operation = operation;
    this.target = target;
    this.value = value;
    this.options = options;
    this.files = files;
    this.byLabel = byLabel;
  }

  /** Clicks a control. A text field keeps its text. */
  public static Step click(String target) {
    return new Step(Operation.CLICK, target, "");
  }

  /** Replaces a field's text with up to 4,000 characters, which may hold a secret's placeholder. */
  public static Step type(String target, String text) {
    return new Step(Operation.TYPE, target, Require.text("text", text, 0, 4000));
  }

  /**
   * Chooses the option that has a value, or else a label, of up to 500 characters. A list that
   * takes several choices keeps those that it has.
   */
  public static Step select(String target, String option) {
    return new Step(Operation.SELECT, target, Require.text("option", option, 0, 500));
  }

  /** Makes up to 100 options, or none, the only choices of a list that takes several. */
  public static Step selectOnly(String target, List<String> options) {
    return new Step(
        Operation.SELECT,
        target,
        "",
        Optional.of(Action.requireOptions(options)),
        List.of(),
        false);
  }

  /** Gives 1 to 20 lent files to a file input, a button that opens a chooser, or a drop zone. */
  public static Step upload(String target, String... files) {
    return new Step(
        Operation.UPLOAD, target, "", Optional.empty(), Action.requireFiles(List.of(files)), false);
  }

  /** Rests the pointer on a control of any kind. */
  public static Step hover(String target) {
    return new Step(Operation.HOVER, target, "");
  }

  /** Turns to the screen's next part, or else scrolls down by about two thirds of a screen. */
  public static Step scrollDown() {
    return new Step(Operation.SCROLL_DOWN, null, "");
  }

  /** Scrolls one pane down. */
  public static Step scrollDown(String pane) {
    return new Step(Operation.SCROLL_DOWN, pane, "");
  }

  /** Turns to the screen's previous part, or else scrolls up by about two thirds of a screen. */
  public static Step scrollUp() {
    return new Step(Operation.SCROLL_UP, null, "");
  }

  /** Scrolls one pane up. */
  public static Step scrollUp(String pane) {
    return new Step(Operation.SCROLL_UP, pane, "");
  }

  /** Scrolls the page, or else its largest pane that has room, to the left. */
  public static Step scrollLeft() {
    return new Step(Operation.SCROLL_LEFT, null, "");
  }

  /** Scrolls one pane to the left. */
  public static Step scrollLeft(String pane) {
    return new Step(Operation.SCROLL_LEFT, pane, "");
  }

  /** Scrolls the page, or else its largest pane that has room, to the right. */
  public static Step scrollRight() {
    return new Step(Operation.SCROLL_RIGHT, null, "");
  }

  /** Scrolls one pane to the right. */
  public static Step scrollRight(String pane) {
    return new Step(Operation.SCROLL_RIGHT, pane, "");
  }

  /** Gives the page time. */
  public static Step waitForPage() {
    return new Step(Operation.WAIT, null, "");
  }

  /** Returns this choice of options going {@linkplain Action#byLabel by label}. */
  public Step byLabel() {
    Require.that(operation == Operation.SELECT, "only select goes by label");
    return new Step(operation, target, value, options, files, true);
  }

  /** Tells whether it goes {@linkplain #byLabel by label}. */
  public boolean isByLabel() {
    return byLabel;
  }

  /** Returns what the step does. */
  public Operation operation() {
    return operation;
  }

  /** Returns the ID of the control that it is aimed at, if any. */
  public Optional<String> target() {
    return Optional.ofNullable(target);
  }

  /** Returns the text to type or the option to choose, which is empty for other steps. */
  public String value() {
    return value;
  }

  /** Returns the options of a step that was made by {@link #selectOnly}. */
  public Optional<List<String>> onlyOptions() {
    return options;
  }

  /** Returns the names of the lent files of an upload, and none for other steps. */
  public List<String> files() {
    return files;
  }

  /** Describes the step for a log. Its value is left out, since it may be a password. */
  @Override
  public String toString() {
    return operation + (target == null ? "" : " " + target);
  }
}
