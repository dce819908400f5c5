package dev.successor.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Times in milliseconds. */
final class Samples {
  private final List<Double> millis = new ArrayList<>();

  /** Does some work, keeps the time that it took, and returns its result. */
  <T> T time(Callable<T> work) throws Exception {
    long start = System.nanoTime();
    T result = work.call();
    addNanos(System.nanoTime() - start);
    return result;
  }

  void addNanos(long nanos) {
    millis.add(nanos / 1e6);
  }

  /** Returns the samples from one index up to another. */
  Samples range(int from, int to) {
    var part = new Samples();
    part.millis.addAll(millis.subList(from, to));
    return part;
  }

  /** Returns all but the first few, which were taken to warm up. */
  Samples after(int warmUp) {
    return range(warmUp, millis.size());
  }

  double median() {
    return percentile(50);
  }

  /** Returns the ratio of the medians. */
  double over(Samples other) {
    return median() / other.median();
  }

  /** By nearest rank. */
  private double percentile(int percent) {
    int rank = (int) Math.ceil(millis.size() * percent / 100.0);
    return millis.stream().sorted().toList().get(rank - 1);
  }

  @Override
  public String toString() {
    return Report.decimal(median()) + " ms (" + Report.decimal(percentile(95)) + ")";
  }
}
