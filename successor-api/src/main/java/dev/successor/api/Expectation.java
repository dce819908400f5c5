package dev.successor.api;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a page shows once a {@link Subtask} has worked. Code checks it, and no model sees it. */
public final class Expectation {
  private static final String[] STATES = {
    "checked", "pressed", "expanded", "selected", "focused", "required", "invalid", "busy", "filled"
  };

  private final String subject;
  private final @Nullable String group;
  private final @Nullable Predicate<Control> test;
  private final String conditions;

  private Expectation(
      String subject,
      @Nullable String group,
      @Nullable Predicate<Control> test,
      String conditions) {
    this.subject = subject;
    this.group = group;
    this.test = test;
    this.conditions = conditions;
  }

  /**
   * Expects up to 2,000 characters somewhere in the text that a person could see in the page,
   * scrolled into view or not. Case matters; the kind and amount of white space do not.
   */
  public static Expectation text(String text) {
    return new Expectation(
        Text.squeeze(Require.nonBlank("the expected text", text, 2000)), null, null, "");
  }

  /** Expects exactly one control of this {@linkplain Controls#named name} on the screen. */
  public static Expectation control(String name) {
    return new Expectation(
        Require.nonBlank("the expected control's name", name, 200), null, any -> true, "");
  }

  /** Returns this expectation of a control, looking only within a group or a row. */
  public Expectation in(String group) {
    return new Expectation(
        subject, Require.nonBlank("the group", group, 200), requireControl(), conditions);
  }

  /** Returns this expectation of a control with its value, or its chosen option's label. */
  public Expectation withValue(String value) {
    return withValue(value, control -> control.holds(value));
  }

  /** Returns this expectation of a control that {@linkplain Control#shows shows} a value. */
  public Expectation withShownValue(String value) {
    return withValue(value, control -> control.shows(value));
  }

  private Expectation withValue(String value, Predicate<Control> hasIt) {
    Require.text("the expected value", value, 0, 4000);
    return new Expectation(
        subject,
        group,
        requireControl().and(hasIt),
        conditions + " with the value " + Text.quote(value));
  }

  /** Returns this expectation of a control with a state, such as {@code checked}, on or off. */
  public Expectation withState(String state, boolean on) {
    // An unknown state would always read as off.
    Require.oneOf("the expected state", state, STATES, name -> name);
    return new Expectation(
        subject,
        group,
        requireControl().and(control -> control.is(state) == on),
        conditions + (on ? " " : " not ") + state);
  }

  /**
   * Tells whether it holds for a page's text and the controls that were read with it. A session's
   * controls know {@linkplain Controls#withVisibleText which text can be seen}; with any others,
   * all of it counts.
   */
  public boolean holdsFor(Observation page, Controls controls) {
    if (test == null) {
      return Text.squeeze(controls.visibleText().orElseGet(page::text)).contains(subject);
    }
    List<Control> found =
        Optional.ofNullable(group)
            .map(within -> controls.named(subject, within))
            .orElseGet(() -> controls.named(subject));
    return found.size() == 1 && test.test(found.get(0));
  }

  @Override
  public String toString() {
    return (test == null ? "text " : "control ")
        + Text.quote(subject)
        + (group == null ? "" : " in " + Text.quote(group))
        + conditions;
  }

  private Predicate<Control> requireControl() {
    if (test == null) {
      throw Require.invalid("an expected text has no group, value or state");
    }
    return test;
  }
}
