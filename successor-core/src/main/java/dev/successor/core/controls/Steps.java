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
  private static final int OPTIONS_QUOTED = 100;

  private Steps() {}

  /** Returns the control that a step names, if the step can be done to it at all. */
  public static Optional<Control> targetOf(Step step, Controls seen) {
    return step.target().map(id -> requireFit(step, listed(seen, id)));
  }

  /** Returns the control with an ID, if its text may be read. */
  public static Control readable(Controls seen, String id) {
    Control control = listed(seen, id);
    if (control.is("password")) {
      throw incompatible(control + " holds a password, which is never read");
    }
    return control;
  }

  /** Returns the control with an ID. */
  public static Control listed(Controls seen, String id) {
    String hint = "; it may be gone, disabled or scrolled out of view";
    return seen.byId(id)
        .orElseThrow(
            () ->
                incompatible(
                    "the observation has no control " + Text.oneLine(Text.bounded(id, 20)) + hint));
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
    Control current = find(seen, now);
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

  /** Returns the same element's control in another reading, unless it has gone. */
  public static Control find(Control seen, Controls other) {
    return other.all().stream()
        .filter(each -> each.element().equals(seen.element()) && each.kind() == seen.kind())
        .findFirst()
        .orElseThrow(() -> stale(seen + " is no longer on the screen, or is disabled"));
  }

  /** Returns the action for a step that is aimed at a control. */
  public static Action actionOn(Control control, Step step) {
    return switch (step.operation()) {
      case CLICK -> control.click();
      case HOVER -> control.hover();
      case UPLOAD -> control.upload(step.files().toArray(String[]::new));
      case TYPE -> control.fill(step.value());
      case SELECT -> choice(control, step);
      case SCROLL_DOWN, SCROLL_UP, SCROLL_LEFT, SCROLL_RIGHT -> control.scroll(step.operation());
      case WAIT -> Action.waitForPage();
    };
  }

  /** Returns the action for a step that is aimed at the page. */
  public static Action actionOn(Controls page, Step step) {
    return switch (step.operation()) {
      case SCROLL_DOWN -> page.scrollDown().orElseThrow(() -> nothingMore("below"));
      case SCROLL_UP -> page.scrollUp().orElseThrow(() -> nothingMore("above"));
      case SCROLL_LEFT -> page.scrollLeft().orElseThrow(() -> nothingMore("to the left"));
      case SCROLL_RIGHT -> page.scrollRight().orElseThrow(() -> nothingMore("to the right"));
      default -> Action.waitForPage();
    };
  }

  /** Tells whether an operation can be done to a kind of control. */
  static boolean fits(Step.Operation operation, Control.Kind kind) {
    return switch (operation) {
      case CLICK -> kind == Control.Kind.CLICK || kind == Control.Kind.TYPE;
      case HOVER, UPLOAD -> true;
      case TYPE -> kind == Control.Kind.TYPE;
      case SELECT -> kind == Control.Kind.SELECT;
      case SCROLL_DOWN, SCROLL_UP, SCROLL_LEFT, SCROLL_RIGHT, WAIT -> kind == Control.Kind.SCROLL;
    };
  }

  /** Returns the refusal of a step on what is no longer so. */
  public static SuccessorException stale(String why) {
    return new SuccessorException(ErrorCode.STALE_OBSERVATION, why + "; observe again");
  }

  /**
   * Returns what a control says, apart from its place, its focus, and how it can be clicked,
   * hovered or scrolled.
   */
  static List<Object> substance(Control control) {
    Map<String, String> states = new TreeMap<>(control.states());
    states
        .keySet()
        .removeAll(
            List.of(
                "focused",
                "clickable",
                "hoverable",
                "moreAbove",
                "moreBelow",
                "moreLeft",
                "moreRight"));
    return List.of(control.value(), states, control.context(), control.options(), control.chosen());
  }

  /** Returns the one option that has a text as its label or, if none has, as its value. */
  private static Optional<Control.Option> labelled(Control list, String text) {
    List<Control.Option> found =
        list.options().stream().filter(option -> option.label().equals(text.strip())).toList();
    // A value may still tell apart those that share the label.
    return found.size() == 1
        ? Optional.of(found.get(0))
        : list.option(text).filter(option -> found.isEmpty() || found.contains(option));
  }

  static Optional<Control.Option> option(Control list, Step step, String text) {
    return step.isByLabel() ? labelled(list, text) : list.option(text);
  }

  private static Action choice(Control list, Step step) {
    List<String> options = wanted(step).stream().map(each -> spelling(list, step, each)).toList();
    Action action =
        step.onlyOptions().isPresent() && list.is("multiple")
            ? list.selectOnly(options)
            : list.select(options.get(0));
    // The plain action is kept wherever it means the same, since every actuator knows it.
    boolean mayDiffer =
        list.isTruncated()
            || options.stream().anyMatch(each -> !list.option(each).equals(labelled(list, each)));
    return step.isByLabel() && mayDiffer ? action.byLabel() : action;
  }

  /** Prefers an option's label, which tells an approver or a reader more than its value does. */
  private static String spelling(Control list, Step step, String wanted) {
    return option(list, step, wanted)
        .filter(option -> option(list, step, option.label()).equals(Optional.of(option)))
        .map(Control.Option::label)
        // A label that was scrubbed is not the one in the page.
        .filter(label -> !label.contains("{{secret:"))
        .orElse(wanted);
  }

  private static Control requireFit(Step step, Control control) {
    if (!fits(step.operation(), control.kind())) {
      String kind = control.kind().name().toLowerCase(Locale.ROOT);
      String instead =
          step.operation() != Step.Operation.SELECT || control.kind() == Control.Kind.SCROLL
              ? ""
              : control.kind() == Control.Kind.TYPE
                  ? "; click it or type into it, then click the option that appears"
                  : "; click it, then click the option that appears";
      throw incompatible(control + " is for " + kind + ", not " + step.operation() + instead);
    }
    if (step.operation() == Step.Operation.SELECT) {
      requireOptions(control, step);
    }
    boolean breaksLine = step.value().chars().anyMatch(c -> c == '\n' || c == '\r');
    if (step.operation() == Step.Operation.TYPE && breaksLine && !control.is("multiline")) {
      throw incompatible(control + " holds one line, and the text has a line break");
    }
    return control;
  }

  private static void requireOptions(Control list, Step step) {
    List<String> wanted = wanted(step);
    if (wanted.size() != 1 && !list.is("multiple")) {
      throw incompatible(list + " takes exactly one choice");
    }
    if (wanted.stream().anyMatch(each -> option(list, step, each).isEmpty())) {
      throw new SuccessorException(
          ErrorCode.UNKNOWN_OPTION,
          list.options().stream()
              .limit(OPTIONS_QUOTED)
              .map(option -> Text.quote(option.label()))
              .collect(
                  joining(
                      ", ",
                      list + " has no single option with that value or label; it has ",
                      list.options().size() > OPTIONS_QUOTED ? " and more" : "")));
    }
  }

  private static List<String> wanted(Step select) {
    return select.onlyOptions().orElseGet(() -> List.of(select.value()));
  }

  private static SuccessorException nothingMore(String where) {
    return incompatible("there is nothing more " + where);
  }

  private static SuccessorException incompatible(String why) {
    return new SuccessorException(ErrorCode.INCOMPATIBLE_TARGET, why);
  }
}
