package dev.successor.core.run;

import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.core.record.EventType;
import dev.successor.internal.Text;
import dev.successor.spi.Effect;
import dev.successor.spi.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Takes a page's requests into the record. A write is reserved at once; reads change nothing, so
 * they are gathered and journaled before the next observation. Thread-safe.
 */
final class TrafficDesk implements Traffic {
  private static final int REQUESTS_PER_EVENT = 100;

  // A page can ask for refusals without end. Past this many they are only counted.
  private static final int MAX_REFUSALS = 10_000;

  private final Scene scene;
  private final Supplier<Optional<Observation>> latest;
  private final BlockingQueue<JsonObject> unrecorded = new LinkedBlockingQueue<>();
  private final AtomicInteger refusals = new AtomicInteger();
  private final AtomicInteger uncounted = new AtomicInteger();

  TrafficDesk(Scene scene, Supplier<Optional<Observation>> latest) {
    this.scene = scene;
    this.latest = latest;
  }

  @Override
  public void read(String method, String url, int status, long bytes, String sha256) {
    unrecorded.add(
        request(method, url)
            .put("status", status)
            .put("bytes", bytes)
            .put("sha256", sha256)
            .build());
  }

  @Override
  public void refused(String method, String url, String reason) {
    if (refusals.getAndUpdate(count -> Math.min(count + 1, MAX_REFUSALS)) < MAX_REFUSALS) {
      unrecorded.add(
          request(method, url).put("refusal", scene.redactor().scrub(reason, 500)).build());
    } else {
      uncounted.incrementAndGet();
    }
  }

  @Override
  public Write reserve(String method, String url, long bytes) {
    JsonObject intent = request(method, url).put("bytes", bytes).build();
    Effect effect =
        scene
            .gate()
            .propose(Effect.Kind.SITE_WRITE, latest.get())
            .requesting(intent.string("method"), intent.string("url"));
    try {
      flush();
      scene.gate().pass(effect, EventType.WRITE_RESERVED, intent);
      return status -> ended(effect, status);
    } catch (EffectGate.Denied denied) {
      refused(method, url, denied.asFailure().getMessage());
      throw denied.asFailure();
    } catch (SuccessorException e) {
      refused(method, url, e.getMessage());
      throw scene.watch().halt(e);
    }
  }

  /** Journals the requests gathered so far. */
  synchronized void flush() {
    // Only as many as were waiting, or a page that keeps asking would keep the run here.
    int waiting = Math.max(unrecorded.size(), Math.min(uncounted.get(), 1));
    for (int left = waiting; left > 0; left -= REQUESTS_PER_EVENT) {
      List<JsonObject> requests = new ArrayList<>();
      unrecorded.drainTo(requests, REQUESTS_PER_EVENT);
      JsonObject.Builder event =
          JsonObject.builder()
              .put("requests", requests)
              .put("more_refusals", uncounted.getAndSet(0));
      scene.log().append(EventType.TRAFFIC, event.build());
    }
  }

  private void ended(Effect effect, OptionalInt status) {
    try {
      scene
          .log()
          .append(
              EventType.WRITE_ENDED,
              JsonObject.builder()
                  .put("effect", effect.id())
                  .put("status", status.isPresent() ? status.getAsInt() : null)
                  .build());
      scene.gate().settle(effect);
    } catch (SuccessorException e) {
      scene.watch().halt(e);
    }
  }

  private JsonObject.Builder request(String method, String url) {
    return JsonObject.builder()
        .put("method", Text.bounded(method, 20))
        .put("url", scene.redactor().scrubUrl(url));
  }
}
