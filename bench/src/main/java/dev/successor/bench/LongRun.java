package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Target;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.util.Collections;
import java.util.Optional;

/** The last steps of the longest run against its first, in the time spent outside the browser. */
final class LongRun {
  private static final int STEPS = 2000;
  // A run has at most 500 turns.
  private static final int BATCH = 4;
  // Without this the first steps would be the compiler's, and flatter the last.
  private static final int WARM_UP = 400;
  private static final int WINDOW = 40;

  private LongRun() {}

  static void measure(Rig rig, Report report) {
    run(rig, WARM_UP);
    Samples own = run(rig, STEPS);
    long heap = Math.round(Runtime.getRuntime().maxMemory() / (double) (1 << 20));
    report.compare(
        "Own time in steps 1,961 to 2,000, with a heap of " + heap + " MB",
        own.after(STEPS - WINDOW),
        own.range(0, WINDOW),
        "steps 1 to 40",
        1.2);
  }

  private static Samples run(Rig rig, int steps) {
    var own = new Samples();
    try (Successor successor = rig.successor(new TimedActuator(Rig.container(), own));
        Session session = rig.open(successor, BenchPage.FORM)) {
      for (int done = BATCH; done <= steps; done += BATCH) {
        session.act(Collections.nCopies(BATCH, BenchPage.PRESS));
        BenchPage.checkShows(done, session.observe());
      }
      Rig.check(session.complete("Pressed").error().isEmpty(), "the long run failed");
    }
    return own;
  }

  private record TimedActuator(Actuator real, Samples own) implements Actuator {
    @Override
    public ActuatorIdentity identity() {
      return real.identity();
    }

    @Override
    public ComputerHandle allocate() {
      return real.allocate();
    }

    @Override
    public Computer open(ComputerHandle handle, ComputerRequest request)
        throws InterruptedException {
      return new TimedComputer(real.open(handle, request), own);
    }

    @Override
    public void ensureGone(ComputerHandle handle) {
      real.ensureGone(handle);
    }
  }

  /** Keeps the time from each view to the next action, less what locating took meanwhile. */
  private static final class TimedComputer implements Computer {
    private final Computer real;
    private final Samples own;
    private long since;

    TimedComputer(Computer real, Samples own) {
      this.real = real;
      this.own = own;
    }

    @Override
    public Observation start() throws InterruptedException {
      return seen(real.start());
    }

    @Override
    public Optional<Target> locate(Action action) throws InterruptedException {
      long start = System.nanoTime();
      Optional<Target> target = real.locate(action);
      since += System.nanoTime() - start;
      return target;
    }

    @Override
    public Observation perform(Action action) throws InterruptedException {
      own.addNanos(System.nanoTime() - since);
      return seen(real.perform(action));
    }

    @Override
    public void close() {
      real.close();
    }

    private Observation seen(Observation view) {
      since = System.nanoTime();
      return view;
    }
  }
}
