package dev.successor.macos.script;

/** Code whose effect cannot be known without running it. */
public final class UnreadableCodeException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;

  UnreadableCodeException(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.reason = reason;
  }

  /** Returns what was found in place of a plain call. */
  public String reason() {
    return reason;
  }
}
