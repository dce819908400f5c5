package dev.successor.testkit;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** The session's side in {@link ActuatorContract}: each write waits for the test's decision. */
final class ContractTraffic implements Traffic {
  /** One call of {@code reserve}. */
  static final class Reservation implements Write {
    final String method;
    final String url;
    final long bytes;
    final Optional<WriteRequest> request;
    final List<OptionalInt> endings = new CopyOnWriteArrayList<>();
    private final CountDownLatch decided = new CountDownLatch(1);
    private volatile boolean granted;
    private volatile boolean saidUnsent;

    private Reservation(String method, String url, long bytes, Optional<WriteRequest> request) {
      this.method = method;
      this.url = url;
      this.bytes = bytes;
      this.request = request;
    }

    @Override
    public void ended(OptionalInt status) {
      endings.add(status);
    }

    @Override
    public void notSent(String reason) {
      saidUnsent = true;
      ended(OptionalInt.empty());
    }

    boolean isSaidUnsent() {
      return saidUnsent;
    }

    void grant() {
      granted = true;
      decided.countDown();
    }

    /** Refuses it, unless it has been granted. */
    void refuse() {
      decided.countDown();
    }

    boolean isGranted() {
      return granted;
    }
  }

  final List<Reservation> reservations = new CopyOnWriteArrayList<>();
  final List<String> refusedUrls = new CopyOnWriteArrayList<>();

  @Override
  public void read(String method, String url, int status, long bytes, String sha256) {}

  @Override
  public void refused(String method, String url, String reason) {
    refusedUrls.add(url);
  }

  @Override
  public Write reserve(String method, String url, long bytes) throws InterruptedException {
    return await(new Reservation(method, url, bytes, Optional.empty()));
  }

  @Override
  public Write reserve(WriteRequest write) throws InterruptedException {
    return await(
        new Reservation(write.method(), write.url(), write.body().remaining(), Optional.of(write)));
  }

  private Write await(Reservation reservation) throws InterruptedException {
    reservations.add(reservation);
    reservation.decided.await();
    if (!reservation.granted) {
      throw new SuccessorException(ErrorCode.DENIED, "the contract refuses this write");
    }
    return reservation;
  }
}
