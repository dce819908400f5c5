package dev.successor.bench;

import dev.successor.Journals;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** What one browser costs its node, its host, the journal and the API server, among ten at once. */
final class Fleet {
  private static final int PODS = 10;
  private static final int WARM_UP = 20;
  private static final int STEPS = 30;
  private static final int IDLE_SECONDS = 10;
  private static final double MIB = 1 << 20;

  private final Rig rig;
  private final Report report;
  private final CountingJournal journal;
  private final ClusterMeters cluster = new ClusterMeters();
  private final List<Session> sessions = new ArrayList<>();

  /** The meters at one moment. The cluster's own work goes on, and is counted too. */
  private record Reading(
      Duration pods, Duration host, Duration apiServer, double apiBytes, long journalReads) {}

  private Fleet(Rig rig, Report report, CountingJournal journal)
      throws IOException, InterruptedException {
    this.rig = rig;
    this.report = report;
    this.journal = journal;
  }

  static void measure(Rig rig, Report report) throws Exception {
    try (var journal = new CountingJournal(Journals.sqlite(rig.newPath().resolve("journal.db")));
        var successor =
            Successor.builder()
                .home(rig.newPath())
                .journal(journal)
                .actuator(Pods.browser())
                .build()) {
      var fleet = new Fleet(rig, report, journal);
      fleet.measureJournal(successor);
      fleet.measurePods(successor);
    }
  }

  /** Compares two runs of a scripted model, so that what starts and ends a run cancels out. */
  private void measureJournal(Successor successor) {
    run(successor, 0);
    long writes = journal.writes.getAndSet(0);
    long bytes = journal.bytes.getAndSet(0);
    run(successor, STEPS);
    row("Journal writes a turn of one click", (journal.writes.get() - writes) / (double) STEPS, "");
    row("Journal bytes a turn", (journal.bytes.get() - bytes) / (double) STEPS, "");
  }

  private void run(Successor successor, int turns) {
    ScriptedSupplier.Builder script = ScriptedSupplier.builder();
    for (int turn = 0; turn < turns; turn++) {
      script.act(BenchPage.PRESS);
    }
    var options = Rig.options().supplier(script.done("Pressed")).build();
    var prepared = successor.prepare(Rig.task(BenchPage.FORM), options);
    Rig.check(successor.runUnattended(prepared, rig.newPath()).error().isEmpty(), "the run failed");
  }

  private void measurePods(Successor successor) throws Exception {
    double requests = cluster.requests();
    long heap = heap();
    for (int pod = 0; pod < PODS; pod++) {
      sessions.add(rig.open(successor, BenchPage.FORM));
    }
    press(0, WARM_UP);
    Reading warm = read();
    press(WARM_UP, WARM_UP + STEPS);
    Reading busy = read();
    Thread.sleep(IDLE_SECONDS * 1000);
    Reading idle = read();

    rows("a step", warm, busy, PODS * STEPS);
    rows("a second of waiting", busy, idle, PODS * IDLE_SECONDS);
    row("Host's heap a run", (heap() - heap) / MIB / PODS, " MiB");
    row("Host's threads, for " + PODS + " runs", (double) ClusterMeters.threads(), "");
    double beforeMetering = cluster.requests();
    List<Long> sets = cluster.workingSets();
    Rig.check(sets.size() == PODS, "the namespace holds pods of others");
    row("Working set a pod", sets.stream().mapToLong(set -> set).sum() / MIB / PODS, " MiB");
    requests += cluster.requests() - beforeMetering;
    sessions.forEach(Session::close);
    row("API requests a run", (cluster.requests() - requests) / PODS, "");
  }

  private void press(int done, int until) {
    for (int step = done + 1; step <= until; step++) {
      for (Session session : sessions) {
        Pods.check(step, session.act(BenchPage.PRESS));
      }
    }
  }

  private Reading read() throws IOException, InterruptedException {
    return new Reading(
        ClusterMeters.podCpu(),
        ClusterMeters.cpu(List.of(ProcessHandle.current())),
        ClusterMeters.apiServerCpu(),
        cluster.bytes(),
        journal.reads.get());
  }

  private void rows(String unit, Reading from, Reading to, double count) {
    row("Pod's CPU " + unit, to.pods().minus(from.pods()).toMillis() / count, " ms");
    row("Host's CPU " + unit, to.host().minus(from.host()).toMillis() / count, " ms");
    row(
        "API server's CPU " + unit,
        to.apiServer().minus(from.apiServer()).toMillis() / count,
        " ms");
    row("Bytes through the API server " + unit, (to.apiBytes() - from.apiBytes()) / count, "");
    row("Journal reads " + unit, (to.journalReads() - from.journalReads()) / count, "");
  }

  private void row(String measure, double mean, String unit) {
    report.row(measure + " (mean)", Report.decimal(mean) + unit, "", "", "");
  }

  private static long heap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static final class CountingJournal implements Journal {
    final AtomicLong writes = new AtomicLong();
    final AtomicLong bytes = new AtomicLong();
    final AtomicLong reads = new AtomicLong();
    private final Journal real;

    CountingJournal(Journal real) {
      this.real = real;
    }

    @Override
    public boolean append(StreamId stream, long position, byte[] entry) {
      writes.incrementAndGet();
      bytes.addAndGet(entry.length);
      return real.append(stream, position, entry);
    }

    @Override
    public List<byte[]> read(StreamId stream, long from, int limit) {
      reads.incrementAndGet();
      return real.read(stream, from, limit);
    }

    @Override
    public long length(StreamId stream) {
      reads.incrementAndGet();
      return real.length(stream);
    }

    @Override
    public List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
      reads.incrementAndGet();
      return real.streams(kind, after, limit);
    }

    @Override
    public void close() {
      real.close();
    }
  }
}
