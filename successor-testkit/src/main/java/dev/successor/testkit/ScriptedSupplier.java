package dev.successor.testkit;

import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A test double for a model: it gives a fixed list of advice, one a turn, whatever it is shown.
 * Each conversation starts the list afresh, and fails if it is asked for more. Every receipt that
 * it helps to make says that a double drove the run. Thread-safe.
 */
public final class ScriptedSupplier implements ComputerSupplier {
  private static final long BOUND_WITHOUT_USAGE = 1000;

  private final List<Advice> script;
  private final Collection<Briefing> briefings = new ConcurrentLinkedQueue<>();
  private final Collection<Turn> turns = new ConcurrentLinkedQueue<>();

  private ScriptedSupplier(List<Advice> script) {
    this.script = List.copyOf(script);
  }

  /** Returns a supplier that gives this advice in order. */
  public static ScriptedSupplier of(Advice... script) {
    return of(List.of(script));
  }

  /**
   * Returns a supplier that gives this advice in order. A turn's token bound is the total of its
   * advice's usage, or 1,000 if it has none.
   */
  public static ScriptedSupplier of(List<Advice> script) {
    return new ScriptedSupplier(script);
  }

  /** Returns the briefing of each conversation opened so far. */
  public List<Briefing> briefings() {
    return List.copyOf(briefings);
  }

  /** Returns the turns shown so far, in all conversations, oldest first. */
  public List<Turn> turns() {
    return List.copyOf(turns);
  }

  @Override
  public SupplierIdentity identity() {
    return SupplierIdentity.of("scripted", "scripted", "").asTestDouble();
  }

  @Override
  public Conversation open(Briefing briefing) {
    briefings.add(briefing);
    return new Recital();
  }

  private final class Recital implements Conversation {
    private final AtomicInteger given = new AtomicInteger();

    @Override
    public Advice advise(Turn turn) throws InterruptedException {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      turns.add(turn);
      return advice(given.getAndIncrement());
    }

    @Override
    public long tokenBound(Turn turn) {
      return advice(given.get()).usage().map(Usage::total).orElse(BOUND_WITHOUT_USAGE);
    }

    private Advice advice(int index) {
      return index < script.size()
          ? script.get(index)
          : Advice.failed("the script has no advice for turn " + (index + 1));
    }
  }
}
