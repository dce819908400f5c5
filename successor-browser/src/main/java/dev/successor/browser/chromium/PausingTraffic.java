package dev.successor.browser.chromium;

import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import java.net.Socket;

/** Keeps the time that the host takes over a write from counting against the browser. */
record PausingTraffic(Traffic session, Deadline deadline) implements Traffic {
  @Override
  public void read(String method, String url, int status, long bytes, String sha256) {
    session.read(method, url, status, bytes, sha256);
  }

  @Override
  public void refused(String method, String url, String reason) {
    session.refused(method, url, reason);
  }

  @Override
  public Write reserve(String method, String url, long bytes) throws InterruptedException {
    return paused(() -> session.reserve(method, url, bytes));
  }

  @Override
  public Write reserve(WriteRequest request) throws InterruptedException {
    return paused(() -> session.reserve(request));
  }

  @Override
  public Socket reserveSocket(WriteRequest handshake) throws InterruptedException {
    return paused(() -> session.reserveSocket(handshake));
  }

  private <T> T paused(Reservation<T> reservation) throws InterruptedException {
    deadline.pause();
    try {
      return reservation.make();
    } finally {
      deadline.resume();
    }
  }

  private interface Reservation<T> {
    T make() throws InterruptedException;
  }
}
