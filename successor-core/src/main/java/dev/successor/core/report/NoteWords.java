package dev.successor.core.report;

import dev.successor.core.record.RunEvent;
import java.util.List;
import java.util.regex.Pattern;

/** How the report words what the browser noted. A kind that is not known here gets attention. */
final class NoteWords {
  // How to answer is said for the driver. What the dialog itself says comes after it, and stays.
  private static final Pattern DIALOG_HELP =
      Pattern.compile(
          "^(A dialog \\(\\w+\\) is open\\.) (?:Typed text fills it, )?ENTER accepts and ESC dismisses\\.");

  private NoteWords() {}

  static boolean saysWhyNotSent(RunEvent.Noted note) {
    return note.kind().equals("not_sent") || note.kind().equals("secret_refused");
  }

  static Remark of(RunEvent.Noted note) {
    return switch (note.kind()) {
      // The record has each request itself, with an end that the browser may not have known yet.
      case "write_failed", "write_pending", "write_refused", "read_refused" ->
          Remark.folded(
              "What the browser noted of a request", List.of(Phrase.NONE.message(note.text())));
      case "tab_opened", "tab_closed", "message_shown", "uploaded", "downloaded", "load_pending" ->
          remark(Concern.NONE, note);
      case "dialog_open", "dialog_closed" ->
          new Remark(
              Concern.DIALOG,
              Phrase.NONE.message(DIALOG_HELP.matcher(note.text()).replaceFirst("$1")));
      case "not_sent", "secret_refused" -> remark(Concern.NOT_SENT, note);
      case "no_effect", "click_missed", "value_differs", "cut_short" ->
          remark(Concern.NOT_TAKEN, note);
      default -> remark(note.kind().endsWith("_refused") ? Concern.REFUSED : Concern.OTHER, note);
    };
  }

  private static Remark remark(Concern concern, RunEvent.Noted note) {
    return new Remark(
        concern, Phrase.lead(Words.sentence(note.kind()) + ": ").message(note.text()));
  }
}
