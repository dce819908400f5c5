package dev.successor.browser.network;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a run has left of some {@link Limits}. Thread-safe. */
final class Allowance {
  private static final int PART_BYTES = 16_384;

  private final Limits limits;
  private int requests;
  private long bytes;
  private @Nullable Allowance downloads;

  Allowance(Limits limits) {
    this.limits = limits;
  }

  /** Returns what to charge an answer to: one that may be a download can be larger and slower. */
  synchronized Allowance forAnswerTo(PageRequest request) {
    if (request.interest().keeping() == Keeping.NEVER) {
      return this;
    }
    if (downloads == null) {
      downloads = new Allowance(Limits.DOWNLOADS);
    }
    return downloads;
  }

  Duration time() {
    return limits.time();
  }

  /** Counts a request, whatever becomes of it. */
  synchronized void admit() throws Refusal {
    if (requests == limits.requests()) {
      throw over("the run has made all of its %,d %s", limits.requests());
    }
    requests++;
  }

  /** Refuses a body of a size that could not be charged. */
  synchronized void check(long size) throws Refusal {
    if (size > limits.bodyBytes()) {
      throw over("the body is over the limit of %,d bytes for %s", limits.bodyBytes());
    }
    if (size > limits.totalBytes() - bytes) {
      throw over("the body would pass the run's total of %,d bytes for %s", limits.totalBytes());
    }
  }

  /** Counts a body toward the run's total. */
  synchronized void charge(long size) throws Refusal {
    check(size);
    bytes += size;
  }

  /** Reads a body, stopping at the first part that could not be charged. It charges nothing. */
  Body read(InputStream content) throws IOException, Refusal {
    try (var body = new Body.Builder()) {
      byte[] part = new byte[PART_BYTES];
      for (int length = content.read(part); length >= 0; length = content.read(part)) {
        check(body.size() + length);
        body.add(part, length);
      }
      return body.build();
    }
  }

  private Refusal over(String format, long limit) {
    return Refusal.forbidden(String.format(Locale.ROOT, format, limit, limits.name()));
  }
}
