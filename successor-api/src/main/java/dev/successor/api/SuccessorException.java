package dev.successor.api;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure with a stable {@linkplain #code() code} for programs and a message for people. */
public final class SuccessorException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The stable code. */
  private final ErrorCode code;

  private final transient @Nullable CallFailure callFailure;

  /** Makes a failure whose message says what is wrong and what to do, and holds no secret. */
  public SuccessorException(ErrorCode code, String message) {
    this(code, message, null);
  }

  /** Makes a failure that keeps its cause. */
  public SuccessorException(ErrorCode code, String message, @Nullable Throwable cause) {
    this(code, message, cause, null);
  }

  private SuccessorException(
      ErrorCode code,
      String message,
      @Nullable Throwable cause,
      @Nullable CallFailure callFailure) {
    super(requireNonNull(message, "message"), cause);
    this.code = requireNonNull(code, "code");
    this.callFailure = callFailure;
  }

  /** Makes the {@link ErrorCode#PROVIDER_FAILED} of a call to a model that got no reply. */
  public static SuccessorException ofCall(String message, CallFailure failure) {
    return new SuccessorException(
        ErrorCode.PROVIDER_FAILED, message, null, requireNonNull(failure, "failure"));
  }

  /** Returns what is known about the call, if this was made by {@link #ofCall}. */
  public Optional<CallFailure> callFailure() {
    return Optional.ofNullable(callFailure);
  }

  /** Returns the code, which unlike the message never changes between releases. */
  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
