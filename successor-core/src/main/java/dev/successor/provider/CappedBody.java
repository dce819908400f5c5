package dev.successor.provider;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Collects a reply, and hangs up as soon as it passes a size. */
final class CappedBody implements BodySubscriber<byte[]> {
  private final BodySubscriber<byte[]> bytes = BodySubscribers.ofByteArray();
  private long room;
  private Flow.@Nullable Subscription subscription;
  private volatile boolean overflowed;

  CappedBody(long maxBytes) {
    room = maxBytes;
  }

  boolean overflowed() {
    return overflowed;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    this.subscription = subscription;
    bytes.onSubscribe(subscription);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    room -= buffers.stream().mapToLong(ByteBuffer::remaining).sum();
    if (room >= 0) {
      bytes.onNext(buffers);
    } else if (!overflowed) {
      overflowed = true;
      bytes.onError(new IOException("the reply is too large"));
      requireNonNull(subscription).cancel();
    }
  }

  @Override
  public void onError(Throwable failure) {
    if (!overflowed) {
      bytes.onError(failure);
    }
  }

  @Override
  public void onComplete() {
    if (!overflowed) {
      bytes.onComplete();
    }
  }

  @Override
  public CompletionStage<byte[]> getBody() {
    return bytes.getBody();
  }
}
