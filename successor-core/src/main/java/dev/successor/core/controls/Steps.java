package dev.successor.core.controls;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Step;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Turns a step into the action that carries it out, or refuses it with a code and a reason. */
public final class Steps {
  private static final int SCROLL_PERCENT = 65;
  private static final int OPTIONS_QUOTED = 100;

  private Steps() {}

  /** Returns the control that a step names, if the step can be done to it at all. */
  public static Optional<Control> targetOf(Step step, Controls seen) {
    return step.target()
        .map(
            id ->
                seen.byId(id)
                    .orElseThrow(() -> incompatible("the observation has no control " + id)))
        .map(control -> requireFit(step, control));
  }

  /**
   * Returns a control as it is now, unless it has gone, changed or been covered since it was seen.
   */
  public static Control requireUnchanged(Control seen, Controls now) {
    Control current = requireSame(seen, now);
    if (current.coveredBy().isPresent()) {
      throw new SuccessorException(
          ErrorCode.TARGET_COVERED,
          seen + " is covered by " + Text.oneLine(current.coveredBy().get()));
    }
    return current;
  }

  /** Returns a control as it is now, unless it has gone or changed since it was seen. */
  public static Control requireSame(Control seen, Controls now) {
    Control current =
        now.all().stream()
            .filter(each -> each.element().equals(seen.element()) && each.kind() == seen.kind())
            .findFirst()
            .orElseThrow(() -> stale(seen + " is no longer on the screen, or is disabled"));
    if (!current.name().equals(seen.name()) || !current.role().equals(seen.role())) {
      throw stale(seen + " has become " + current);
    }
    if (!substance(current).equals(substance(seen))) {
      throw stale(seen + " has changed its value, state or group");
    }
    if (!current.fingerprint().equals(seen.fingerprint())) {
      throw stale("the form or the link of " + seen + " has changed");
    }
    return current;
  }

  /** Returns the action for a step that is aimed at a control. */
  public static Action actionOn(Control control, Step step) {
    int distance = Math.max(1, Math.min(control.bounds().height(), 2000) * SCROLL_PERCENT / 100);
    return switch (step.operation()) {
      case CLICK -> control.click();
      case TYPE -> control.fill(step.value());
      case SELECT -> control.select(spelling(control, step.value()));
      case SCROLL_DOWN -> Action.scroll(control.point().x(), control.point().y(), 0, distance);
      case SCROLL_UP -> Action.scroll(control.point().x(), control.point().y(), 0, -distance);
      case WAIT -> Action.waitForPage();
    };
  }

  /** Returns the action for a step that is aimed at the page. */
  public static Action actionOn(Controls page, Step step) {
    return switch (step.operation()) {
      case SCROLL_DOWN ->
          page.scrollDown().orElseThrow(() -> incompatible("there is nothing more below"));
      case SCROLL_UP ->
          page.scrollUp().orElseThrow(() -> incompatible("there is nothing more above"));
      default -> Action.waitForPage();
    };
  }

  /** Returns the kind of control that an operation is for. */
  public static Control.Kind kindFor(Step.Operation operation) {
    return switch (operation) {
      case CLICK -> Control.Kind.CLICK;
      case TYPE -> Control.Kind.TYPE;
      case SELECT -> Control.Kind.SELECT;
      case SCROLL_DOWN, SCROLL_UP, WAIT -> Control.Kind.SCROLL;
    };
  }

  /** Returns the refusal of a step on what is no longer so. */
  public static SuccessorException stale(String why) {
    return new SuccessorException(ErrorCode.STALE_OBSERVATION, why + "; observe again");
  }

  /** Returns what a control says, apart from where it is and whether it has the focus. */
  static List<Object> substance(Control control) {
    Map<String, String> states = new TreeMap<>(control.states());
    states.keySet().removeAll(List.of("focused", "moreAbove", "moreBelow"));
    return List.of(control.value(), states, control.context(), control.options());
  }

  /** Prefers an option's label, which tells an approver or a reader more than its value does. */
  private static String spelling(Control list, String wanted) {
    return list.option(wanted)
        .filter(option -> list.option(option.label()).equals(Optional.of(option)))
        .map(Control.Option::label)
        // A label that was scrubbed is not the one in the page.
        .filter(label -> !label.contains("{{secret:"))
        .orElse(wanted);
  }

  private static Control requireFit(Step step, Control control) {
    if (control.kind() != kindFor(step.operation())) {
      String kind = control.kind().name().toLowerCase(Locale.ROOT);
      throw incompatible(control + " is for " + kind + ", not " + step.operation());
    }
    if (step.operation() == Step.Operation.SELECT && control.option(step.value()).isEmpty()) {
      throw new SuccessorException(
          ErrorCode.UNKNOWN_OPTION,
          control.options().stream()
              .limit(OPTIONS_QUOTED)
              .map(option -> Text.quote(option.label()))
              .collect(
                  joining(
                      ", ",
                      control + " has no single option with that value or label; it has ",
                      control.options().size() > OPTIONS_QUOTED ? " and more" : "")));
    }
    boolean breaksLine = step.value().chars().anyMatch(c -> c == '\n' || c == '\r');
    if (step.operation() == Step.Operation.TYPE && breaksLine && !control.is("multiline")) {
      throw incompatible(control + " holds one line, and the text has a line break");
    }
    return control;
  }

  private static SuccessorException incompatible(String why) {
    return new SuccessorException(ErrorCode.INCOMPATIBLE_TARGET, why);
  }
}
