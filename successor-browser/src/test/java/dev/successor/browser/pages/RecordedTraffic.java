package dev.successor.browser.pages;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;

/** A session's side of the traffic, which allows every write but those to {@code /forbidden}. */
public final class RecordedTraffic implements Traffic {
  final List<String> reads = new CopyOnWriteArrayList<>();
  final List<String> refusals = new CopyOnWriteArrayList<>();
  final List<String> writes = new CopyOnWriteArrayList<>();

  final List<String> endings = new CopyOnWriteArrayList<>();
  volatile Approval approval = request -> {};

  /** The time that a host takes over a write. */
  interface Approval {
    void await(WriteRequest request) throws InterruptedException;
  }

  @Override
  public void read(String method, String url, int status, long bytes, String sha256) {
    reads.add(url);
  }

  @Override
  public void refused(String method, String url, String reason) {
    refusals.add(url + " " + reason);
  }

  @Override
  public Write reserve(String method, String url, long bytes) {
    if (url.endsWith("/forbidden")) {
      throw new SuccessorException(ErrorCode.DENIED, "the host said no");
    }
    writes.add(method + " " + url);
    return new Write() {
      @Override
      public void ended(OptionalInt status) {
        endings.add(url + " " + (status.isPresent() ? status.getAsInt() : "unknown"));
      }

      @Override
      public void notSent(String reason) {
        endings.add(url + " not sent");
      }
    };
  }

  @Override
  public Write reserve(WriteRequest request) throws InterruptedException {
    approval.await(request);
    return Traffic.super.reserve(request);
  }
}
