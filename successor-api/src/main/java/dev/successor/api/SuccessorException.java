package dev.successor.api;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A failure with a stable {@linkplain #code() code} for programs and a message for people. */
public final class SuccessorException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The stable code. */
  private final ErrorCode code;

  /** Makes a failure whose message says what is wrong and what to do, and holds no secret. */
  public SuccessorException(ErrorCode code, String message) {
    this(code, message, null);
  }

  /** Makes a failure that keeps its cause. */
  public SuccessorException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(requireNonNull(message, "message"), cause);
    this.code = requireNonNull(code, "code");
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
