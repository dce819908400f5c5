package dev.successor.browser.network;

import static java.util.Objects.requireNonNull;

/**
 * Why a request gets no real answer. The reason is recorded and shown to the operator and the
 * model, so it never quotes a page or a server.
 */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final boolean recorded;

  private Refusal(int status, String reason, boolean recorded) {
    super(reason, null, false, false);
    this.status = status;
    this.recorded = recorded;
  }

  /** A rule or a limit forbids the request or its answer. */
  static Refusal forbidden(String reason) {
    return new Refusal(403, reason, false);
  }

  /** The session would not reserve a write, and has recorded that itself. */
  static Refusal bySession(String reason) {
    return new Refusal(403, reason, true);
  }

  /** The request was allowed, but the exchange went wrong. */
  static Refusal failed(String reason) {
    return new Refusal(502, reason, false);
  }

  /** A write has left, and its own end is recorded. Calling it refused would invite a repeat. */
  static Refusal afterSending(String reason) {
    return new Refusal(502, reason, true);
  }

  String reason() {
    return requireNonNull(getMessage());
  }

  boolean isRecorded() {
    return recorded;
  }

  PageResponse toResponse() {
    return PageResponse.refused(status, reason());
  }
}
