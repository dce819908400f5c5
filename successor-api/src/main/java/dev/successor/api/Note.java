package dev.successor.api;

import static java.util.Objects.requireNonNull;

import dev.successor.internal.Text;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Something that happened in the browser and that a screenshot does not show. */
public final class Note {
  /** What happened. Later releases may add kinds. */
  public enum Kind {
    /** A dialog is open: ENTER accepts it, ESC dismisses it, and typed text fills a prompt. */
    DIALOG_OPEN,
    /** A dialog was answered. */
    DIALOG_CLOSED,
    /** A new tab opened and is now shown. */
    TAB_OPENED,
    /** A new tab was refused. */
    TAB_REFUSED,
    /** The shown tab closed, and an earlier one is shown. */
    TAB_CLOSED,
    /** The tab was kept from going to a URL. */
    NAVIGATION_REFUSED,
    /** A download was refused. */
    DOWNLOAD_REFUSED,
    /** A file chooser was refused. */
    FILE_CHOOSER_REFUSED,
    /** A PDF was not shown. */
    PDF_REFUSED,
    /** A request that would have changed a site was not forwarded. */
    WRITE_REFUSED,
    /**
     * A secret was not typed, because the focus is not on its origin. Unless the action was also
     * {@link #CUT_SHORT}, none of it was sent.
     */
    SECRET_REFUSED,
    /** The action had nothing to act on, as when typing with no field in focus. */
    NO_EFFECT,
    /**
     * None of the action was sent to the page, beyond moving the pointer to it. Its result says
     * that it did not run.
     */
    NOT_SENT,
    /** Only the start of the action was sent to the page. The rest of its batch is skipped. */
    CUT_SHORT,
    /** The page changed between press and release, so that what was pressed got no click. */
    CLICK_MISSED,
    /** A field, list or checkbox holds something other than what was typed or chosen. */
    VALUE_DIFFERS,
    /** An alert, status or toast came and went since the last observation. */
    MESSAGE_SHOWN,
    /** A write was answered with an error status, got no answer, or could not be sent. */
    WRITE_FAILED,
    /** A write has no answer yet. Doing the action again may do the write twice. */
    WRITE_PENDING,
    /** Something that the page asked for was refused, or could not be fetched. */
    READ_REFUSED,
    /** A WebSocket was refused, could not be opened, or broke. */
    SOCKET_FAILED,
    /** One of the page's scripts threw an error that nothing caught. */
    SCRIPT_ERROR,
    /** The tab still waits for its next page, and takes no input meanwhile. */
    LOAD_PENDING,
    /** The browser drew no new picture, so the screenshot is the one before. */
    SCREENSHOT_STALE,
    /** The browser was closed on work that a page had not saved. */
    WORK_UNSAVED,
    /** Lent files were given to the page, which may not have sent them yet. */
    UPLOADED,
    /** A download was kept in the run's folder. */
    DOWNLOADED,
    /** A server asked for HTTP authentication, which only the host can give. */
    AUTHENTICATION_REQUIRED,
    /** The browser's cookies and storage could not be written to the host's file. */
    STATE_NOT_SAVED
  }

  private final Kind kind;
  private final String text;

  private Note(Kind kind, String text) {
    this.kind = requireNonNull(kind);
    this.text = Text.bounded(text, 2500);
  }

  /** Makes a note, cutting its text to 2,500 characters. */
  public static Note of(Kind kind, String text) {
    return new Note(kind, text);
  }

  /** Returns what happened. */
  public Kind kind() {
    return kind;
  }

  /** Returns the details. They may quote the page, and are untrusted. */
  public String text() {
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Note that && kind == that.kind && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + ": " + text;
  }
}
