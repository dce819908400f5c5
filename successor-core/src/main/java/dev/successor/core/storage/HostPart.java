package dev.successor.core.storage;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.function.Supplier;

/** A part that keeps the record and that a host may have written, whose exceptions are not ours. */
public enum HostPart {
  JOURNAL(ErrorCode.JOURNAL_FAILED, "the journal"),
  SIGNER(ErrorCode.SIGNER_FAILED, "the signer");

  private final ErrorCode code;
  private final String subject;

  HostPart(ErrorCode code, String subject) {
    this.code = code;
    this.subject = subject;
  }

  /** Makes a call, giving any foreign exception this part's code. */
  public <T> T call(Supplier<T> call) {
    try {
      return call.get();
    } catch (SuccessorException e) {
      throw e;
    } catch (RuntimeException e) {
      // A foreign message may quote a credential, and ours can end up in a receipt.
      throw new SuccessorException(code, subject + " failed with " + e.getClass().getName(), e);
    }
  }
}
