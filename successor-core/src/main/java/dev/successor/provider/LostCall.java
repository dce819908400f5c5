package dev.successor.provider;

import static java.util.Objects.requireNonNullElse;

import dev.successor.api.CallFailure;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import java.net.ConnectException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Why a call got no whole reply.
 *
 * @param words the rest of a sentence that starts with the URL
 */
record LostCall(String words, CallFailure failure) {
  private static final int MAX_CAUSES = 10;

  static LostCall late(Duration timeout) {
    return new LostCall(
        "gave no whole reply within " + timeout.toMillis() + " ms", CallFailure.temporary());
  }

  static LostCall tooLarge() {
    return new LostCall(
        "sent a reply of more than " + Exchange.MAX_REPLY_BYTES + " bytes",
        CallFailure.permanent());
  }

  /** The host's own message may quote a credential, so only ours is kept. */
  static LostCall unsigned(Exception thrown) {
    return thrown instanceof SuccessorException ours
        ? new LostCall("was not called: " + ours.getMessage(), CallFailure.permanent().asUnbilled())
        : new LostCall(
            "was not called: the host's credentials failed with " + thrown.getClass().getName(),
            CallFailure.temporary().asUnbilled());
  }

  /** Reads what the HTTP client threw. */
  static LostCall of(Exception thrown, Keys keys) {
    if (isCausedBy(thrown, ConnectException.class)) {
      return new LostCall(
          "could not be reached; check the address, and that the server is running",
          CallFailure.temporary().asUnbilled());
    }
    Throwable cause = requireNonNullElse(thrown.getCause(), thrown);
    String detail = Text.bounded(keys.printable(cause.toString()), 500);
    if (isCausedBy(thrown, CertificateException.class)) {
      return new LostCall(
          "showed a certificate that is not trusted; if its authority is your own, name it with"
              + " --trust-store, or in a Network ("
              + detail
              + ")",
          CallFailure.permanent().asUnbilled());
    }
    return new LostCall("gave no whole reply (" + detail + ")", CallFailure.temporary());
  }

  private static boolean isCausedBy(Throwable thrown, Class<?> type) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .anyMatch(type::isInstance);
  }
}
