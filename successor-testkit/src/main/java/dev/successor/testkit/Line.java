package dev.successor.testkit;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Note;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import dev.successor.spi.Turn;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One line of a {@link ScriptedSupplier}'s script. */
sealed interface Line {
  /**
   * What a line says in one turn.
   *
   * @param finished whether the next turn goes to the next line
   */
  record Saying(Advice advice, boolean finished) {}

  Saying say(Turn turn);

  /** Returns why a turn's actions did not all run and reach something, if they did not. */
  static Optional<String> mishap(Turn turn) {
    Stream<String> notRun =
        turn.results().stream().map(ActionResult::reason).flatMap(Optional::stream);
    Stream<String> inVain =
        turn.results().stream()
            .filter(result -> result.status() == ActionResult.Status.OBSERVED)
            .flatMap(result -> result.observation().notes().stream())
            .filter(
                note -> note.kind() == Note.Kind.NO_EFFECT || note.kind() == Note.Kind.CUT_SHORT)
            .map(Note::text);
    return turn.refusal().or(() -> Stream.concat(inVain, notRun).findFirst());
  }

  /** Advice that is given whatever is shown. */
  record Fixed(Advice advice) implements Line {
    @Override
    public Saying say(Turn turn) {
      return new Saying(advice, true);
    }
  }

  /**
   * An action on the one control that has a name, which is scrolled to, down and then right, if
   * need be.
   */
  record Named(String name, Optional<String> group, Function<Control, Action> action)
      implements Line {
    private static final int MAX_LISTED = 30;

    @Override
    public Saying say(Turn turn) {
      Controls screen = turn.observation().controls().orElseThrow();
      List<Control> found =
          group.map(it -> screen.named(name, it)).orElseGet(() -> screen.named(name));
      if (found.isEmpty()) {
        return screen
            .scrollDown()
            .or(screen::scrollRight)
            .map(scroll -> new Saying(Advice.act(List.of(scroll)), false))
            .orElseGet(() -> failed("is not on the screen, which has " + listed(screen.all())));
      }
      if (found.size() > 1) {
        return failed("could be any of " + listed(found) + "; name its group too");
      }
      Control control = found.get(0);
      return control
          .coveredBy()
          .map(cover -> failed("is covered by " + cover))
          .orElseGet(() -> new Saying(Advice.act(List.of(action.apply(control))), true));
    }

    private Saying failed(String problem) {
      String where = group.map(it -> " in " + Text.quote(it)).orElse("");
      return new Saying(
          Advice.failed("the control " + Text.quote(name) + where + " " + problem), true);
    }

    private static String listed(List<Control> controls) {
      return controls.isEmpty()
          ? "none"
          : controls.stream().limit(MAX_LISTED).map(Named::describe).collect(joining(", "))
              + (controls.size() > MAX_LISTED ? " and more" : "");
    }

    private static String describe(Control control) {
      List<String> groups = control.context();
      return control + (groups.isEmpty() ? "" : " in " + Text.quote(groups.get(groups.size() - 1)));
    }
  }
}
