package dev.successor.provider;

import java.net.URI;
import java.util.Map;

/**
 * Signs each request to a model, as AWS's Signature Version 4 does. The host brings its own cloud
 * SDK for this, so Successor needs none.
 */
@FunctionalInterface
public interface RequestSigner {
  /** A request that is about to be sent. Successor implements this, and may add methods. */
  interface Request {
    /** Returns the HTTP method. */
    String method();

    /** Returns the whole URL. */
    URI url();

    /** Returns the headers so far. {@code Host} and {@code Content-Length} are added later. */
    Map<String, String> headers();

    /** Returns a copy of the body. */
    byte[] body();
  }

  /**
   * Returns the headers to add, whose values are treated as keys. It may repeat those that it was
   * given, and {@code Host} and {@code Content-Length}, which are ignored.
   *
   * <p>It is called before each call, on that call's thread and before its timeout starts. The
   * thread is interrupted if the run is stopped. An exception fails the call, unsent; only its
   * class is recorded.
   */
  Map<String, String> sign(Request request) throws Exception;
}
