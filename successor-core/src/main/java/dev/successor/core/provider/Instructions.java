package dev.successor.core.provider;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.Task;
import dev.successor.spi.Briefing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a model is told about a run before it starts. It never changes, so caches keep it. */
public final class Instructions {
  private Instructions() {}

  /** Returns the standing instructions, ending with a supplier's own on how to answer. */
  public static String of(Briefing briefing, String protocol) {
    Task task = briefing.task();
    List<String> paragraphs = new ArrayList<>();
    paragraphs.add(Phrase.ROLE.with(task.viewport(), task.maxTurns(), task.maxActions()));
    paragraphs.add(Phrase.CONDUCT.with());
    paragraphs.add(Phrase.DISTRUST.with());
    paragraphs.add(Phrase.BATCHES.with(briefing.policy().maxBatch()));
    return after(paragraphs, briefing, protocol);
  }

  /** Is like {@link #of}, for a model that works through tools and may see no screenshot. */
  public static String forTools(Briefing briefing, String protocol) {
    Task task = briefing.task();
    String role = Phrase.TOOL_ROLE.with(task.viewport(), task.maxTurns(), task.maxActions());
    return after(List.of(role, Phrase.CONDUCT.with()), briefing, protocol);
  }

  private static String after(List<String> opening, Briefing briefing, String protocol) {
    Task task = briefing.task();
    List<String> paragraphs = new ArrayList<>(opening);
    paragraphs.add(
        (briefing.policy() == ActionPolicy.STRICT ? Phrase.STRICT_KEYS : Phrase.STANDARD_KEYS)
            .with());
    if (!briefing.origins().isEmpty()) {
      paragraphs.add(Phrase.ORIGINS.with(spaced(briefing.origins())));
    }
    if (briefing.actionTypes().contains(Action.Type.NAVIGATE) && !task.allowedUrls().isEmpty()) {
      paragraphs.add(Phrase.LISTED_URLS.with(spaced(task.allowedUrls())));
    }
    if (!briefing.files().isEmpty()) {
      paragraphs.add(Phrase.FILES.with(spaced(briefing.files())));
    }
    if (!briefing.placeholders().isEmpty()) {
      paragraphs.add(Phrase.PLACEHOLDERS.with());
      briefing
          .placeholders()
          .forEach((name, origin) -> paragraphs.add(Phrase.PLACEHOLDER.with(name, origin)));
    }
    paragraphs.add(protocol);
    briefing.resultSchema().map(Phrase.RESULT::with).ifPresent(paragraphs::add);
    return String.join("\n\n", paragraphs);
  }

  /** Returns the user's opening words. */
  public static String goal(Briefing briefing) {
    return Phrase.GOAL.with(briefing.task().goal());
  }

  /** Returns a digest of every shared phrase, for a permit. */
  public static String digest() {
    return Phrase.digest();
  }

  private static String spaced(List<?> values) {
    return values.stream().map(Object::toString).collect(Collectors.joining(" "));
  }
}
