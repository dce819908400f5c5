package dev.successor.core.record;

import dev.successor.api.ErrorCode;
import dev.successor.api.RunRecord;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.journal.SignedJournal;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** The runs in a journal. Thread-safe. */
public final class Runs {
  /** The kind of a run's stream. */
  public static final String KIND = "run";

  private final SignedJournal journal;

  /** Reads and writes through a journal. */
  public Runs(SignedJournal journal) {
    this.journal = journal;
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
  public Optional<RunLog> start(String runId, RunEvent.Started started) {
    return append(journal, Head.start(stream(runId)), started)
        .map(first -> new RunLog(journal, first, this::requireBelievable));
  }

  /** Tells whether a run has started. If it has not, this makes sure that it never will. */
  public boolean startedElseVoid(String runId) {
    StreamId stream = stream(runId);
    if (journal.first(stream).isEmpty()) {
      append(journal, Head.start(stream), new RunEvent.Voided());
    }
    return started(stream).isPresent();
  }

  /** Reads a run whole, unless one of its events cannot be believed. */
  public RunLog open(String runId) {
    return open(runId, this::requireBelievable);
  }

  private RunLog open(String runId, Consumer<SignedEvent> check) {
    StreamId stream = stream(runId);
    SignedEvent first = started(stream).orElseThrow(() -> notFound(stream));
    check.accept(first);
    var log = new RunLog(journal, first, check);
    log.catchUp();
    return log;
  }

  /** Records a stop, whoever signed the run, and returns the record just after it. */
  public RunRecord stop(String runId) {
    RunLog log = open(runId, unused -> {});
    log.requestStop();
    return log.read(RunFold::record);
  }

  /** Lists runs, newest first, reading only the first and last event of those that have ended. */
  public List<RunSummary> list(Optional<String> afterRunId, int limit) {
    Optional<StreamId> after = afterRunId.map(Runs::stream);
    if (after.isPresent() && journal.first(after.get()).isEmpty()) {
      throw notFound(after.get());
    }
    List<RunSummary> runs = new ArrayList<>();
    while (runs.size() < limit) {
      List<StreamId> page = journal.streams(KIND, after, limit - runs.size());
      if (page.isEmpty()) {
        break;
      }
      page.forEach(stream -> summarize(stream).ifPresent(runs::add));
      after = Optional.of(page.get(page.size() - 1));
    }
    return List.copyOf(runs);
  }

  static Optional<SignedEvent> append(SignedJournal journal, Head head, RunEvent event) {
    return journal.append(head, EventCodec.typeOf(event), EventCodec.dataOf(event));
  }

  private Optional<RunSummary> summarize(StreamId stream) {
    Optional<RunFold> start = Optional.empty();
    try {
      start = started(stream).map(RunFold::new);
      return start.map(run -> new Summary(run, stateOf(stream)));
    } catch (SuccessorException e) {
      if (e.code() == ErrorCode.JOURNAL_FAILED) {
        throw e;
      }
      return Optional.of(new DamagedRun(stream.name(), start.map(RunFold::record), e));
    }
  }

  private String stateOf(StreamId stream) {
    SignedEvent last = journal.last(stream).orElseThrow();
    if (EventCodec.decode(last) instanceof RunEvent.Ended ended) {
      requireBelievable(last);
      return ended.state();
    }
    return open(stream.name()).read(RunFold::payload).string("state");
  }

  private Optional<SignedEvent> started(StreamId stream) {
    Optional<SignedEvent> first = journal.first(stream);
    if (first.isPresent() && EventCodec.decode(first.get()) instanceof RunEvent.Voided) {
      requireBelievable(first.get());
      return Optional.empty();
    }
    return first;
  }

  // Stopping must work without a key. Any other event could lift a restriction or hide an effect.
  private void requireBelievable(SignedEvent event) {
    Optional<String> objection = journal.trust().objection(event);
    if (objection.isPresent() && !(EventCodec.decode(event) instanceof RunEvent.StopRequested)) {
      throw event.damaged(objection.get());
    }
  }

  private static SuccessorException notFound(StreamId stream) {
    return new SuccessorException(
        ErrorCode.NOT_FOUND,
        "there is no run " + stream.name() + " in this journal; check the ID and the home");
  }
}
