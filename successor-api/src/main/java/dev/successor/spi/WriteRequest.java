package dev.successor.spi;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;

/** A page's request that may change a site, as it would be sent. */
public final class WriteRequest {
  private final String method;
  private final String url;
  private final ByteBuffer body;
  private final BooleanSupplier abandoned;

  private WriteRequest(String method, String url, ByteBuffer body, BooleanSupplier abandoned) {
    this.method = requireNonNull(method);
    this.url = requireNonNull(url);
    this.body = body;
    this.abandoned = requireNonNull(abandoned);
  }

  /** Describes a request. The body may be large, so it is not copied, and must not change. */
  public static WriteRequest of(String method, String url, ByteBuffer body) {
    return new WriteRequest(method, url, body.slice().asReadOnlyBuffer(), () -> false);
  }

  /**
   * Returns this request with a way to tell that the page has given it up, as by aborting it. The
   * check is made often and from any thread, and must not block.
   */
  public WriteRequest abandonedWhen(BooleanSupplier abandoned) {
    return new WriteRequest(method, url, body, abandoned);
  }

  /** Returns the HTTP method. */
  public String method() {
    return method;
  }

  /** Returns the whole URL. */
  public String url() {
    return url;
  }

  /** Returns a read-only view of the body, which may hold secrets. */
  public ByteBuffer body() {
    return body.duplicate();
  }

  /** Tells whether the page has given the request up. */
  public boolean isAbandoned() {
    return abandoned.getAsBoolean();
  }
}
