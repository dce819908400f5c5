package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.LongSupplier;

/** Takes a fake page's requests through the session to a {@link FakeActuator.Server}. */
final class FakeNetwork {
  private final ComputerRequest request;
  private final FakeActuator.Server server;
  private final LongSupplier abandonments;
  private final List<Future<?>> attempts = new CopyOnWriteArrayList<>();
  private final List<CompletableFuture<OptionalInt>> endings = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  /** Makes one on which a write is abandoned once the count of abandonments has changed. */
  FakeNetwork(ComputerRequest request, FakeActuator.Server server, LongSupplier abandonments) {
    this.request = request;
    this.server = server;
    this.abandonments = abandonments;
  }

  /** Returns the refusal of a page, unless its URL was lent. */
  Optional<Note> open(String url) {
    return siteOf(url).isPresent() || request.task().allowedUrls().contains(url)
        ? Optional.empty()
        : refuse(Note.Kind.NAVIGATION_REFUSED, "GET", url);
  }

  /** Waits until a write has been sent, or returns its refusal. */
  Optional<Note> write(String method, String url, String body, boolean aborted)
      throws InterruptedException {
    if (siteOf(url).flatMap(Site::server).isEmpty()) {
      return refuse(Note.Kind.WRITE_REFUSED, method, url);
    }
    long before = abandonments.getAsLong();
    WriteRequest write =
        WriteRequest.of(method, url, ByteBuffer.wrap(body.getBytes(UTF_8)))
            .abandonedWhen(() -> aborted || abandonments.getAsLong() != before);
    // As in a browser, the request has a thread of its own, so that closing can fail the call.
    var sending = new FutureTask<>(() -> reserveAndSend(write));
    attempts.add(sending);
    if (closed) {
      sending.cancel(true);
    }
    Call.startThread(sending);
    try {
      return sending.get();
    } catch (CancellationException | ExecutionException e) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_FAILED, "the fake page's write was cut off", e);
    }
  }

  boolean isIdle() {
    return endings.stream().allMatch(Future::isDone);
  }

  void close() {
    closed = true;
    attempts.forEach(sending -> sending.cancel(true));
    endings.forEach(ending -> ending.complete(OptionalInt.empty()));
  }

  private Optional<Note> reserveAndSend(WriteRequest write) throws InterruptedException {
    Traffic.Write reserved;
    try {
      reserved = request.traffic().reserve(write);
    } catch (SuccessorException e) {
      return Optional.of(
          note(Note.Kind.WRITE_REFUSED, write.method(), write.url(), e.getMessage()));
    }
    var ending = new CompletableFuture<OptionalInt>();
    var unusedReport = ending.thenAccept(reserved::ended);
    endings.add(ending);
    if (closed) {
      ending.complete(OptionalInt.empty());
    } else {
      var unusedAnswer =
          CompletableFuture.completedFuture(write)
              .thenCompose(server::answer)
              .thenApply(OptionalInt::of)
              .exceptionally(lost -> OptionalInt.empty())
              .thenAccept(ending::complete);
    }
    return Optional.empty();
  }

  private Optional<Site> siteOf(String url) {
    return request.sites().stream().filter(site -> site.origin().contains(url)).findFirst();
  }

  private Optional<Note> refuse(Note.Kind kind, String method, String url) {
    String reason = "it was not lent for that";
    request.traffic().refused(method, url, reason);
    return Optional.of(note(kind, method, url, reason));
  }

  private static Note note(Note.Kind kind, String method, String url, String reason) {
    return Note.of(kind, method + " " + url + " was refused: " + reason);
  }
}
