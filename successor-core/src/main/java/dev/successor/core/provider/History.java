package dev.successor.core.provider;

import java.util.ArrayList;
import java.util.List;

/**
 * The steps that a model is reminded of, oldest first. A provider's cache serves only an unchanged
 * prefix, so steps are appended until a limit is passed, and then two thirds go at once. A step is
 * kept or dropped whole, and the newest is always kept. Immutable.
 */
public final class History<S extends History.Step> {
  /** What must stay together. */
  public interface Step {
    /** Returns how much of a request the step takes up. */
    Cost cost();
  }

  private static final int KEPT_SHARE = 3;

  private final Cost limit;
  private final List<S> steps;
  private final Cost cost;

  private History(Cost limit, List<S> steps, Cost cost) {
    this.limit = limit;
    this.steps = List.copyOf(steps);
    this.cost = cost;
  }

  /** Returns an empty history. */
  public static <S extends Step> History<S> within(Cost limit) {
    return new History<S>(limit, List.of(), Cost.NONE);
  }

  /** Returns this history with one more step, trimmed if that passes the limit. */
  public History<S> plus(S step) {
    List<S> all = new ArrayList<>(steps);
    all.add(step);
    Cost total = cost.plus(step.cost());
    if (total.fitsIn(limit)) {
      return new History<>(limit, all, total);
    }
    int first = steps.size();
    Cost kept = step.cost();
    while (first > 0 && kept.plus(all.get(first - 1).cost()).fitsIn(limit.dividedBy(KEPT_SHARE))) {
      kept = kept.plus(all.get(--first).cost());
    }
    return new History<>(limit, all.subList(first, all.size()), kept);
  }

  /** Returns the steps that were dropped when {@link #plus} made this history from another. */
  public List<S> droppedFrom(History<S> before) {
    return before.steps.subList(0, before.steps.size() + 1 - steps.size());
  }

  /** Returns the kept steps. */
  public List<S> steps() {
    return steps;
  }

  /** Returns the cost of the kept steps. */
  public Cost cost() {
    return cost;
  }
}
