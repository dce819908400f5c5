package dev.successor.core.run;

import static java.util.Optional.empty;

import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.core.record.Intent;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.RunLog;
import dev.successor.internal.Text;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Takes a page's requests into the record. A write or a socket passes the gate. Reads change
 * nothing, so they are gathered and journaled before the next observation, and so are the counts of
 * each socket's messages. Thread-safe.
 */
final class TrafficRecorder implements Traffic {
  private static final int REQUESTS_PER_EVENT = 100;
  private static final int MAX_REASON = 500;
  // A page can ask for refusals without end. Past this many they are only counted.
  private static final int MAX_REFUSALS = 10_000;

  private record ReservedWrite(CompletableFuture<Result> result, Redactor redactor)
      implements Write {
    @Override
    public void ended(OptionalInt status) {
      result.complete(new Result.Responded(status.stream().boxed().findAny()));
    }

    @Override
    public void notSent(String reason) {
      result.complete(new Result.Withdrawn(redactor.message(reason, MAX_REASON), empty()));
    }
  }

  private final RunLog log;
  private final EffectGate gate;
  private final StopWatcher stop;
  private final Redactor redactor;
  private final Supplier<Optional<Observation>> latest;
  private final BlockingQueue<RunEvent.Fetch> unrecorded = new LinkedBlockingQueue<>();
  private final Queue<RecordedSocket> sockets = new ConcurrentLinkedQueue<>();
  private final AtomicInteger refusals = new AtomicInteger();
  private final AtomicInteger uncounted = new AtomicInteger();

  TrafficRecorder(
      RunLog log,
      EffectGate gate,
      StopWatcher stop,
      Redactor redactor,
      Supplier<Optional<Observation>> latest) {
    this.log = log;
    this.gate = gate;
    this.stop = stop;
    this.redactor = redactor;
    this.latest = latest;
  }

  @Override
  public void read(String method, String url, int status, long bytes, String sha256) {
    unrecorded.add(
        new RunEvent.Fetch(
            bounded(method),
            redactor.url(url),
            Optional.of(status),
            Optional.of(bytes),
            Optional.of(sha256),
            empty()));
  }

  @Override
  public void refused(String method, String url, String reason) {
    if (refusals.getAndUpdate(count -> Math.min(count + 1, MAX_REFUSALS)) < MAX_REFUSALS) {
      Optional<String> why = Optional.of(redactor.message(reason, MAX_REASON));
      unrecorded.add(
          new RunEvent.Fetch(bounded(method), redactor.url(url), empty(), empty(), empty(), why));
    } else {
      uncounted.incrementAndGet();
    }
  }

  @Override
  public Write reserve(String method, String url, long bytes) {
    return reserve(new EffectRequest.SiteRequest(method, url, empty()), bytes, () -> false);
  }

  @Override
  public Write reserve(WriteRequest write) {
    var request =
        new EffectRequest.SiteRequest(write.method(), write.url(), Optional.of(write.body()));
    return reserve(request, write.body().remaining(), write::isAbandoned);
  }

  @Override
  public Socket reserveSocket(WriteRequest handshake) {
    var intent = new Intent.Socket(redactor.url(handshake.url()));
    var request = new EffectRequest.SiteRequest(handshake.method(), handshake.url(), empty());
    RecordedSocket socket =
        pass(
            EffectRequest.socket(intent, latest.get(), request, handshake::isAbandoned),
            (id, opening) -> new RecordedSocket(id, opening, gate::check, redactor::knowsSecrets));
    sockets.add(socket);
    return socket;
  }

  private Write reserve(EffectRequest.SiteRequest write, long bytes, BooleanSupplier isAbandoned) {
    var intent = new Intent.Write(bounded(write.method()), redactor.url(write.url()), bytes);
    return pass(
        EffectRequest.write(intent, latest.get(), write, isAbandoned), (id, reserved) -> reserved);
  }

  // The computer does the sending, so the work is only to let it, and the result comes later.
  private <T> T pass(EffectRequest effect, BiFunction<String, Write, T> handle) {
    var result = new CompletableFuture<Result>();
    var reserved = new ReservedWrite(result, redactor);
    SuccessorException refusal;
    try {
      flush();
      return gate.pass(effect, id -> new EffectGate.Done<>(handle.apply(id, reserved), result));
    } catch (EffectGate.Refused refused) {
      refusal = refused.failure;
    } catch (SuccessorException e) {
      refusal = stop.halt(e);
    }
    EffectRequest.SiteRequest request = effect.request().orElseThrow();
    refused(request.method(), request.url(), refusal.getMessage());
    throw refusal;
  }

  /** Journals the requests gathered so far. */
  synchronized void flush() {
    // Only as many as were waiting, or a page that keeps asking would keep the run here.
    int waiting = Math.max(unrecorded.size(), Math.min(uncounted.get(), 1));
    for (int left = waiting; left > 0; left -= REQUESTS_PER_EVENT) {
      List<RunEvent.Fetch> requests = new ArrayList<>();
      unrecorded.drainTo(requests, REQUESTS_PER_EVENT);
      log.append(new RunEvent.Traffic(requests, uncounted.getAndSet(0)));
    }
    for (RecordedSocket socket : sockets) {
      socket.takeNews().ifPresent(log::append);
    }
    sockets.removeIf(RecordedSocket::isSpent);
  }

  private static String bounded(String method) {
    return Text.bounded(method, 20);
  }
}
