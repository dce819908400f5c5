package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Target;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a batch was aimed at. Its driver chose every action from one screenshot, so a later action
 * must not land on something that an earlier one has put in its target's place.
 */
final class BatchTargets {
  private static final Set<Action.Type> PRESSES =
      EnumSet.of(
          Action.Type.CLICK,
          Action.Type.DOUBLE_CLICK,
          Action.Type.TRIPLE_CLICK,
          Action.Type.DRAG,
          Action.Type.FILL,
          Action.Type.SELECT);

  // Whoever moves the page on purpose knows that what follows is not in the screenshot.
  private static final Set<Action.Type> MOVES =
      EnumSet.of(Action.Type.SCROLL, Action.Type.NAVIGATE, Action.Type.BACK, Action.Type.FORWARD);

  private static final Set<Note.Kind> UNFINISHED =
      EnumSet.of(
          Note.Kind.NOT_SENT,
          Note.Kind.CUT_SHORT,
          Note.Kind.SECRET_REFUSED,
          Note.Kind.CLICK_MISSED);
  private static final Set<Note.Kind> OTHER_TAB =
      EnumSet.of(Note.Kind.TAB_OPENED, Note.Kind.TAB_CLOSED);

  private final RecordedComputer computer;
  private final Map<Integer, Target> controls = new HashMap<>();
  private boolean dialogSeen;

  BatchTargets(List<Action> batch, RecordedComputer computer) {
    this.computer = computer;
    this.dialogSeen = computer.shows(Note.Kind.DIALOG_OPEN);
    for (int i = 1; i < batch.size() && !MOVES.contains(batch.get(i - 1).type()); i++) {
      int index = i;
      if (PRESSES.contains(batch.get(i).type()) && !dialogSeen) {
        computer
            .locate(batch.get(i))
            .filter(target -> target.kind() != Target.Kind.CONTENT)
            .ifPresent(control -> controls.put(index, control));
      }
    }
  }

  /** Returns why an action, which would now reach some target, is no longer what was meant. */
  Optional<String> lost(int index, Optional<Target> now) {
    if (index > 0 && isDialogUnseen()) {
      return Optional.of("a dialog opened, and must be seen before it is answered");
    }
    if (index > 0 && UNFINISHED.stream().anyMatch(computer::shows)) {
      return Optional.of("action " + index + " was not carried out whole");
    }
    if (index > 0 && OTHER_TAB.stream().anyMatch(computer::shows)) {
      return Optional.of("another tab is shown, and must be seen before it is acted on");
    }
    Target meant = controls.get(index);
    if (meant == null || now.filter(found -> isSame(meant, found)).isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        "action "
            + (index + 1)
            + " was aimed at "
            + meant
            + ", but would now reach "
            + now.map(Target::toString).orElse("nothing"));
  }

  private boolean isDialogUnseen() {
    dialogSeen &= computer.shows(Note.Kind.DIALOG_OPEN) && !computer.shows(Note.Kind.DIALOG_CLOSED);
    return computer.shows(Note.Kind.DIALOG_OPEN) && !dialogSeen;
  }

  // A counter's button keeps its element as its name changes; a redrawn one keeps only its name.
  private static boolean isSame(Target meant, Target found) {
    return meant.element().equals(found.element())
        || (meant.role().equals(found.role()) && meant.name().equals(found.name()));
  }
}
