package dev.successor.core.run;

import dev.successor.api.SuccessorException;
import dev.successor.core.control.Pause;
import dev.successor.core.host.HostPart;
import dev.successor.internal.Daemons;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * The runs that are alive in one {@code Successor}, of whatever kind. While there are any, one
 * thread polls the journal for stops and pauses from other processes. Thread-safe.
 */
final class LiveRuns {
  private static final Duration POLL = Duration.ofMillis(500);

  private final Pause pause;
  private final Map<String, Run> byId = new HashMap<>();
  private boolean polling;

  LiveRuns(Pause pause) {
    this.pause = pause;
  }

  synchronized void add(Run run) {
    byId.put(run.id(), run);
    if (!polling) {
      polling = true;
      Daemons.start("successor-stop-poller", this::poll);
    }
  }

  synchronized void remove(Run run) {
    byId.remove(run.id());
  }

  synchronized Optional<Run> find(String runId) {
    return Optional.ofNullable(byId.get(runId));
  }

  synchronized List<Run> all() {
    return List.copyOf(byId.values());
  }

  private void poll() {
    do {
      LockSupport.parkNanos(POLL.toNanos());
      List<Run> runs = all();
      if (!runs.isEmpty()) {
        LongSupplier pauses = countPauses();
        runs.forEach(run -> run.parts().stop().poll(pauses));
      }
    } while (keepPolling());
  }

  private LongSupplier countPauses() {
    var count = new AtomicLong();
    Optional<SuccessorException> failure =
        HostPart.JOURNAL.attempt(() -> count.set(pause.changes()));
    return () -> {
      if (failure.isPresent()) {
        throw failure.get();
      }
      return count.get();
    };
  }

  private synchronized boolean keepPolling() {
    polling = !byId.isEmpty();
    return polling;
  }
}
