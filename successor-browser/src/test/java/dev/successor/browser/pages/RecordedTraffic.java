package dev.successor.browser.pages;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A session's side of the traffic, which allows every write but those to {@code /forbidden}. */
public final class RecordedTraffic implements Traffic {
  final List<String> reads = new CopyOnWriteArrayList<>();
  final List<String> refusals = new CopyOnWriteArrayList<>();
  final List<String> writes = new CopyOnWriteArrayList<>();

  final List<String> endings = new CopyOnWriteArrayList<>();
  final List<String> hashes = new CopyOnWriteArrayList<>();
  final List<String> sockets = new CopyOnWriteArrayList<>();
  volatile boolean isStopping;
  volatile Approval approval = request -> {};

  /** The time that a host takes over a write. */
  interface Approval {
    void await(WriteRequest request) throws InterruptedException;
  }

  @Override
  public void read(String method, String url, int status, long bytes, String sha256) {
    hashes.add(sha256);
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

  @Override
  public Socket reserveSocket(WriteRequest request) throws InterruptedException {
    Write handshake = reserve(request);
    return new Socket() {
      private final AtomicInteger sent = new AtomicInteger();
      private final AtomicInteger received = new AtomicInteger();

      @Override
      public void ended(OptionalInt status) {
        handshake.ended(status);
      }

      @Override
      public void notSent(String reason) {
        handshake.notSent(reason);
      }

      @Override
      public void sending(ByteBuffer message, boolean isText) {
        if (isStopping) {
          throw new SuccessorException(ErrorCode.STOPPED, "the run was stopped");
        }
        sent.incrementAndGet();
      }

      @Override
      public void received(ByteBuffer message, boolean isText) {
        received.incrementAndGet();
      }

      @Override
      public void closed(int code) {
        sockets.add("sent " + sent + ", received " + received + ", closed " + code);
      }
    };
  }
}
