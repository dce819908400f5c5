package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Outcome;
import dev.successor.testkit.FakeActuator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reading from a large journal against a small one. A double's runs fill both. */
final class StoredRuns {
  private static final int WARM_UP = 200;
  private static final int PAGE = 50;
  // A prime, so that successive samples read runs from all over the journal.
  private static final int STRIDE = 7919;

  private final Successor successor;
  private final List<String> runIds = new ArrayList<>();
  private final Samples shows = new Samples();
  private final Samples lists = new Samples();

  private StoredRuns(Rig rig, Successor successor, int runs) throws IOException {
    this.successor = successor;
    while (runIds.size() < runs) {
      try (Session session = rig.open(successor, BenchPage.FORM)) {
        session.act(BenchPage.PRESS);
        Outcome outcome = session.complete("Pressed");
        runIds.add(outcome.runId());
        Rig.delete(outcome.folder());
      }
    }
  }

  static void measure(Rig rig, Report report) throws Exception {
    try (Successor small = rig.successor(FakeActuator.create());
        Successor large = rig.successor(FakeActuator.create())) {
      var few = new StoredRuns(rig, small, 100);
      var many = new StoredRuns(rig, large, 10_000);
      for (int round = 0; round < WARM_UP + rig.samples(); round++) {
        few.read(round);
        many.read(round);
      }
      report.compare(
          "`show` with 10,000 runs stored",
          many.shows.after(WARM_UP),
          few.shows.after(WARM_UP),
          "100 runs",
          2);
      report.compare(
          "`list` with 10,000 runs stored",
          many.lists.after(WARM_UP),
          few.lists.after(WARM_UP),
          "100 runs",
          2);
    }
  }

  private void read(int round) throws Exception {
    String runId = runIds.get(round * STRIDE % runIds.size());
    Rig.check(shows.time(() -> successor.show(runId)).actionsReserved() == 1, "a wrong record");
    Rig.check(lists.time(() -> successor.list(PAGE)).size() == PAGE, "a short list");
  }
}
