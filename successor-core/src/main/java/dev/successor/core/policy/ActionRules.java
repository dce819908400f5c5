package dev.successor.core.policy;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.LentFile;
import dev.successor.api.Origin;
import dev.successor.api.Point;
import dev.successor.api.Task;
import dev.successor.internal.Text;
import dev.successor.spi.Briefing;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Judges a batch by exactly what the model was briefed with. Objections are worded for it. */
public final class ActionRules {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{secret:[^{}]{0,80}}}");

  private final Briefing briefing;

  /** Makes the rules of one run. */
  public ActionRules(Briefing briefing) {
    this.briefing = briefing;
  }

  /** Returns the types of action that a policy allows in a kind of task. */
  public static Set<Action.Type> typesOf(ActionPolicy policy, Task.Kind kind) {
    Set<Action.Type> types =
        EnumSet.of(
            Action.Type.CLICK,
            Action.Type.DOUBLE_CLICK,
            Action.Type.MOVE,
            Action.Type.DRAG,
            Action.Type.SCROLL,
            Action.Type.TYPE,
            Action.Type.KEYPRESS,
            Action.Type.WAIT,
            Action.Type.SCREENSHOT);
    if (policy == ActionPolicy.STANDARD) {
      types.addAll(List.of(Action.Type.TRIPLE_CLICK, Action.Type.BACK, Action.Type.FORWARD));
      if (kind == Task.Kind.WEB) {
        types.addAll(List.of(Action.Type.NAVIGATE, Action.Type.READ_TEXT));
      }
    }
    return types;
  }

  /** Returns why none of a batch may run, if that is so. */
  public Optional<String> objection(List<Action> batch) {
    int most = briefing.policy().maxBatch();
    if (batch.size() > most) {
      return Optional.of("a batch may hold " + most + " actions, and this has " + batch.size());
    }
    for (int i = 0; i < batch.size(); i++) {
      Optional<String> objection = objection(batch.get(i));
      if (objection.isPresent()) {
        return Optional.of("action " + (i + 1) + " is refused: " + objection.get());
      }
    }
    return Optional.empty();
  }

  /** Returns why an action may not run, if that is so. */
  public Optional<String> objection(Action action) {
    if (!briefing.actionTypes().contains(action.type())) {
      return Optional.of(
          action.type().name().toLowerCase(Locale.ROOT) + " is not available in this run");
    }
    if (briefing.policy() == ActionPolicy.STRICT && !action.modifiers().isEmpty()) {
      return Optional.of("keys cannot be held during a pointer action in this run");
    }
    for (Point point : action.points()) {
      if (!briefing.task().viewport().contains(point)) {
        return Optional.of(point + " is outside the " + briefing.task().viewport() + " screen");
      }
    }
    return switch (action.type()) {
      case KEYPRESS ->
          Chords.accepts(briefing.policy(), action.chord())
              ? Optional.empty()
              : Optional.of(
                  action.chord()
                      + (briefing.policy() == ActionPolicy.STRICT
                          ? " is not allowed; only keys that edit or move within the page are"
                          : " is not allowed; it is a shortcut of the browser or the system"));
      case WAIT ->
          briefing.policy() == ActionPolicy.STRICT && !action.equals(Action.waitForPage())
              ? Optional.of("a wait lasts one second in this run")
              : Optional.empty();
      case NAVIGATE ->
          canOpen(action.url())
              ? Optional.empty()
              : Optional.of(Text.quote(action.url()) + " is outside what this run may open");
      case UPLOAD -> objectionToUpload(action.files());
      case TYPE, FILL ->
          unknownPlaceholder(action.text()).map(name -> "there is no secret " + name);
      default -> Optional.empty();
    };
  }

  /** Tells whether a URL is listed in the task or belongs to one of the host's sites. */
  public boolean canOpen(String url) {
    String document = url.replaceFirst("(?s)#.*", "");
    return briefing.task().allowedUrls().contains(document)
        || Origin.of(url).filter(briefing.origins()::contains).isPresent();
  }

  private Optional<String> objectionToUpload(List<String> names) {
    List<String> lent = briefing.files().stream().map(LentFile::name).toList();
    long bytes =
        briefing.files().stream()
            .filter(file -> names.contains(file.name()))
            .mapToLong(LentFile::size)
            .sum();
    return names.stream()
        .filter(name -> !lent.contains(name))
        .findFirst()
        .map(name -> "no file is lent as " + name + "; the names are " + String.join(", ", lent))
        .or(
            () ->
                Optional.of("the files are over 25 MiB together")
                    .filter(unused -> bytes > LentFile.MAX_BYTES));
  }

  private Optional<String> unknownPlaceholder(String text) {
    if (briefing.task().kind() != Task.Kind.WEB) {
      return Optional.empty();
    }
    return PLACEHOLDER
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(placeholder -> !briefing.placeholders().containsKey(placeholder))
        .findFirst();
  }
}
