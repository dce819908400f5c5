package dev.successor.core.provider;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.WholeText;
import dev.successor.internal.Text;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells a model in words what became of its last batch. Actions are named by number and type, since
 * the model may not count in pixels.
 */
public final class TurnReport {
  /**
   * A report in parts, for a protocol that answers each call by itself.
   *
   * @param refusal why the batch was refused whole, or empty
   * @param results how each action went
   * @param page what the screenshot cannot show of the page as it now is, or empty
   */
  public record Parts(String refusal, List<String> results, String page) {
    /** Returns how a range of the actions went. */
    public String of(int first, int end) {
      return joined(results.subList(first, end).stream());
    }

    /** Returns all but how the actions before one went. */
    public String from(int first) {
      return joined(Stream.of(refusal, of(first, results.size()), page));
    }

    private static String joined(Stream<String> parts) {
      return parts.filter(part -> !part.isEmpty()).collect(joining("\n"));
    }
  }

  private static final int PAGE_LENGTH = 16_000;
  private static final int MAX_PAGES = 4;
  private static final int MAX_NOTES = 20;

  private final List<String> lines = new ArrayList<>();
  private final Set<Note> notes = new LinkedHashSet<>();
  private final boolean tellsRoutine;
  private String lastReason = "";
  private int pages;

  private TurnReport(boolean tellsRoutine) {
    this.tellsRoutine = tellsRoutine;
  }

  /**
   * Returns only what the screenshot cannot show, which is mostly nothing.
   *
   * @param lastUrl the URL of the turn before, or empty; a web task's model hears when it changes
   */
  public static String brief(Briefing briefing, Turn turn, String lastUrl) {
    return new TurnReport(false).write(briefing, turn, lastUrl).from(0);
  }

  /** Returns the {@link #brief} report and how each action went, for a model that cannot see it. */
  public static String full(Briefing briefing, Turn turn, String lastUrl) {
    return apart(briefing, turn, lastUrl).from(0);
  }

  /** Returns the {@link #full} report in parts. */
  public static Parts apart(Briefing briefing, Turn turn, String lastUrl) {
    return new TurnReport(true).write(briefing, turn, lastUrl);
  }

  private Parts write(Briefing briefing, Turn turn, String lastUrl) {
    turn.refusal().ifPresent(this::addRefusal);
    String refusal = takeLines();
    List<String> results = new ArrayList<>();
    for (ActionResult result : turn.results()) {
      addResult(results.size() + 1, result);
      results.add(takeLines());
    }
    Observation now = turn.observation();
    notes.addAll(now.notes());
    addNotes();
    if (briefing.task().startUrl().isPresent() && !now.url().equals(lastUrl)) {
      lines.add(Phrase.ADDRESS.with(Untrusted.mark(now.url())));
    }
    if (!now.isSettled()) {
      lines.add(Phrase.UNSETTLED.with());
    }
    return new Parts(refusal, List.copyOf(results), takeLines());
  }

  private String takeLines() {
    String part = String.join("\n", lines);
    lines.clear();
    return part;
  }

  private void addRefusal(String reason) {
    // These are the session's words, and are to be heeded, but they may quote the model's.
    lines.add(Phrase.REFUSED.with(Untrusted.defuse(Text.oneLine(reason))));
    lastReason = reason;
  }

  private void addResult(int number, ActionResult result) {
    String type = ActionSchema.name(result.action().type());
    switch (result.status()) {
      case OBSERVED -> addObserved(number, type, result);
      case NOT_RUN -> lines.add(Phrase.NOT_RUN.with(number, type, newReason(result)));
      case UNKNOWN -> lines.add(Phrase.UNKNOWN_EFFECT.with(number, type, newReason(result)));
    }
  }

  private String newReason(ActionResult result) {
    String reason = result.reason().orElse(lastReason);
    boolean told = reason.equals(lastReason);
    lastReason = reason;
    return told ? "." : ": " + Untrusted.mark(reason);
  }

  private void addObserved(int number, String type, ActionResult result) {
    notes.addAll(result.observation().notes());
    boolean read =
        result.action().type() == Action.Type.READ_TEXT
            || result.action().type() == Action.Type.READ_DOWNLOAD;
    if (tellsRoutine || read) {
      String target =
          result.target().map(it -> Phrase.TARGET.with(Untrusted.mark(it.toString()))).orElse("");
      Phrase effect = result.changedScreen() ? Phrase.CHANGED : Phrase.UNCHANGED;
      lines.add(Phrase.RAN.with(number, type, target, effect.with()));
    }
    if (read && ++pages > MAX_PAGES) {
      lines.add(Phrase.TEXT_LEFT_OUT.with(MAX_PAGES));
    } else if (result.action().type() == Action.Type.READ_DOWNLOAD) {
      addDownload(result.observation().text(), result.action().offset());
    } else if (read) {
      addText(result.observation().text(), result.action().offset());
    }
  }

  private void addDownload(String fromOffset, int offset) {
    String page = Text.bounded(fromOffset, PAGE_LENGTH);
    int end = offset + Text.length(page);
    lines.add(Phrase.DOWNLOAD_TEXT.with(offset, end, Untrusted.mark(page)));
    if (page.length() < fromOffset.length()) {
      lines.add(Phrase.MORE_DOWNLOAD.with(end));
    } else {
      lines.add((end < WholeText.MAX_LENGTH ? Phrase.END_OF_TEXT : Phrase.DOWNLOAD_CUT).with());
    }
  }

  private void addText(String text, int offset) {
    int length = Text.length(text);
    int start = Math.min(offset, length);
    int end = Math.min(start + PAGE_LENGTH, length);
    String page = Text.bounded(text.substring(text.offsetByCodePoints(0, start)), PAGE_LENGTH);
    lines.add(Phrase.PAGE_TEXT.with(start, end, length, Untrusted.mark(page)));
    if (end < length) {
      lines.add(Phrase.MORE_TEXT.with(end));
    } else {
      lines.add((length == Observation.MAX_TEXT ? Phrase.TEXT_CUT : Phrase.END_OF_TEXT).with());
    }
  }

  private void addNotes() {
    int leftOut = Math.max(0, notes.size() - MAX_NOTES);
    if (leftOut > 0) {
      lines.add(Phrase.NOTES_LEFT_OUT.with(leftOut));
    }
    for (Note note : List.copyOf(notes).subList(leftOut, notes.size())) {
      String kind = note.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
      lines.add(Phrase.NOTE.with(kind, Untrusted.mark(note.text())));
    }
  }
}
