package dev.successor.core.record;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Event;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.Ledger;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The runs in a journal. Thread-safe. */
public final class Runs {
  /** The kind of a run's stream. */
  public static final String KIND = "run";

  private final Ledger ledger;

  /** Reads and writes through a ledger. */
  public Runs(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Returns the stream of a run, whose ID a person may have pasted. */
  public static StreamId stream(String runId) {
    String id = runId.strip().toLowerCase(Locale.ROOT);
    Require.that(
        id.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
        "a run ID is a UUID, as in run.json, but this is " + Text.quote(runId));
    return new StreamId(KIND, id);
  }

  /** Starts a run's stream, unless the run was voided first. */
  public Optional<RunLog> start(String runId, JsonObject data) {
    return ledger
        .append(Head.start(stream(runId)), EventType.STARTED.toString(), data)
        .map(started -> new RunLog(ledger, started));
  }

  /** Tells whether a run has started. If it has not, this makes sure that it never will. */
  public boolean startedElseVoid(String runId) {
    StreamId stream = stream(runId);
    if (ledger.first(stream).isEmpty()) {
      ledger.append(Head.start(stream), EventType.VOIDED.toString(), JsonObject.empty());
    }
    return started(stream).isPresent();
  }

  /** Reads a run whole. */
  public RunLog open(String runId) {
    StreamId stream = stream(runId);
    var log = new RunLog(ledger, started(stream).orElseThrow(() -> notFound(stream)));
    log.catchUp();
    return log;
  }

  /** Lists runs, newest first, reading only the first and last event of those that have ended. */
  public List<RunSummary> list(Optional<String> afterRunId, int limit) {
    Optional<StreamId> after = afterRunId.map(Runs::stream);
    if (after.isPresent() && ledger.first(after.get()).isEmpty()) {
      throw notFound(after.get());
    }
    List<RunSummary> runs = new ArrayList<>();
    while (runs.size() < limit) {
      List<StreamId> page = ledger.streams(KIND, after, limit - runs.size());
      if (page.isEmpty()) {
        break;
      }
      page.forEach(stream -> started(stream).map(this::summarize).ifPresent(runs::add));
      after = Optional.of(page.get(page.size() - 1));
    }
    return List.copyOf(runs);
  }

  private RunSummary summarize(Event started) {
    StreamId stream = started.head().stream();
    return new Summary(
        started,
        ledger
            .last(stream)
            .filter(last -> EventType.of(last) == EventType.ENDED)
            .map(Event::data)
            .orElseGet(() -> open(stream.name()).read(RunFold::payload)));
  }

  private Optional<Event> started(StreamId stream) {
    return ledger.first(stream).filter(first -> EventType.of(first) != EventType.VOIDED);
  }

  private static SuccessorException notFound(StreamId stream) {
    return new SuccessorException(
        ErrorCode.NOT_FOUND,
        "there is no run " + stream.name() + " in this journal; check the ID and the home");
  }
}
