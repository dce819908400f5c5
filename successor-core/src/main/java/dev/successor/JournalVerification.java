package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.core.verify.JournalAudit;
import java.util.List;

/**
 * A journal that passed {@link Successor#verifyJournal}: no event in it was edited, moved or taken
 * from between others.
 *
 * <p>Nothing in a journal can show that the newest events of a stream were cut off, that a run was
 * removed together with its guard, or that all of it was put back to an earlier day. Receipts that
 * are kept elsewhere show it for their runs.
 */
public final class JournalVerification {
  private static final List<String> UNDETECTABLE =
      List.of(
          "the loss of a stream's newest events, unless a given receipt or a reconciliation quotes"
              + " them",
          "the removal of a run with its guard, or of a host's own stream, which is no longer listed"
              + " once its first event is gone",
          "a return to an earlier copy of the journal, unless a given receipt is newer",
          "anything that the holder of a trusted key rewrote and signed again");

  private final long streams;
  private final long events;
  private final int receipts;
  private final List<String> unchecked;

  JournalVerification(JournalAudit audit, int receipts) {
    this.streams = audit.streams();
    this.events = audit.events();
    this.receipts = receipts;
    this.unchecked = audit.unchecked();
  }

  /** Returns how many streams were checked. */
  public long streams() {
    return streams;
  }

  /** Returns how many events were checked. */
  public long events() {
    return events;
  }

  /** Returns what could not be checked in this journal and why, worded for a person. */
  public List<String> unchecked() {
    return unchecked;
  }

  /** Returns the result as the command line prints it. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("streams", streams)
        .put("events", events)
        .put("receipts", receipts)
        .put("unchecked", unchecked)
        .put("cannot_detect", UNDETECTABLE)
        .build();
  }

  @Override
  public String toString() {
    return "journal of " + events + " events in " + streams + " streams";
  }
}
