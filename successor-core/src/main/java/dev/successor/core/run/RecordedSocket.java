package dev.successor.core.run;

import dev.successor.core.record.RunEvent;
import dev.successor.internal.Sha256;
import dev.successor.spi.Traffic;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/** Counts and hashes the messages of one WebSocket, and keeps none of them. Thread-safe. */
final class RecordedSocket implements Traffic.Socket {
  private static final int SWITCHING_PROTOCOLS = 101;

  private final String effect;
  private final Traffic.Write handshake;
  private final Runnable checkRunning;
  private final BooleanSupplier knowsSecrets;
  private final Tally sent = new Tally();
  private final Tally received = new Tally();
  private Optional<Integer> closeCode = Optional.empty();
  private boolean neverOpened;
  private boolean hasNews;

  RecordedSocket(
      String effect, Traffic.Write handshake, Runnable checkRunning, BooleanSupplier knowsSecrets) {
    this.effect = effect;
    this.handshake = handshake;
    this.checkRunning = checkRunning;
    this.knowsSecrets = knowsSecrets;
  }

  @Override
  public void ended(OptionalInt status) {
    handshake.ended(status);
    synchronized (this) {
      neverOpened = status.orElse(0) != SWITCHING_PROTOCOLS;
    }
  }

  @Override
  public void notSent(String reason) {
    handshake.notSent(reason);
    synchronized (this) {
      neverOpened = true;
    }
  }

  @Override
  public synchronized void sending(ByteBuffer message, boolean isText) {
    checkRunning.run();
    sent.add(message, isText);
    hasNews = true;
  }

  @Override
  public synchronized void received(ByteBuffer message, boolean isText) {
    received.add(message, isText);
    hasNews = true;
  }

  @Override
  public synchronized void closed(int code) {
    closeCode = Optional.of(code);
    hasNews = true;
  }

  /** Returns the socket's account, if that has changed since it was last taken. */
  synchronized Optional<RunEvent.SocketUsed> takeNews() {
    if (!hasNews) {
      return Optional.empty();
    }
    hasNews = false;
    // A password that was sent among known messages could be guessed from their hash.
    RunEvent.Messages out = sent.toEvent(/* withHash= */ !knowsSecrets.getAsBoolean());
    return Optional.of(
        new RunEvent.SocketUsed(effect, out, received.toEvent(/* withHash= */ true), closeCode));
  }

  /** Tells whether it has nothing more to say. */
  synchronized boolean isSpent() {
    return neverOpened || (closeCode.isPresent() && !hasNews);
  }

  /** Each message's hash covers the hash before it, its opcode and its bytes. */
  private static final class Tally {
    private long count;
    private long bytes;
    private byte[] hash = new byte[32];

    void add(ByteBuffer message, boolean isText) {
      count++;
      bytes += message.remaining();
      MessageDigest next = Sha256.start();
      next.update(hash);
      next.update((byte) (isText ? 1 : 2));
      next.update(message.duplicate());
      hash = next.digest();
    }

    RunEvent.Messages toEvent(boolean withHash) {
      return new RunEvent.Messages(
          count, bytes, withHash ? Optional.of(HexFormat.of().formatHex(hash)) : Optional.empty());
    }
  }
}
