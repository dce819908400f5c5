package dev.successor.core.host;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A part whose exceptions are not ours, and the code that they are given. */
public enum HostPart {
  JOURNAL("the journal", ErrorCode.JOURNAL_FAILED),
  SIGNER("the signer", ErrorCode.SIGNER_FAILED),
  SUPPLIER("the supplier", ErrorCode.PROVIDER_FAILED),
  DECIDER("the decider", ErrorCode.PROVIDER_FAILED),
  COMPUTER("the computer", ErrorCode.COMPUTER_FAILED),
  CLEANUP("removing the computer", ErrorCode.CLEANUP_FAILED),
  AUTHORITY("the authority", ErrorCode.DENIED),
  EXECUTOR("the executor", ErrorCode.INVALID_INPUT),
  LISTENER("a listener", ErrorCode.INTERNAL_ERROR),
  SUCCESSOR("Successor", ErrorCode.INTERNAL_ERROR);

  private static final Logger LOG = LoggerFactory.getLogger(HostPart.class);

  private final String subject;
  private final ErrorCode code;

  HostPart(String subject, ErrorCode code) {
    this.subject = subject;
    this.code = code;
  }

  /** Something to do, which may throw anything. */
  public interface Step {
    /** Does it. */
    void take() throws Exception;
  }

  /** Makes a call on this thread. */
  public <T> T call(Callable<T> call) {
    T answer;
    try {
      answer = call.call();
    } catch (Exception | AssertionError | LinkageError e) {
      throw failure(e);
    }
    return present(answer);
  }

  /** Returns what this part answered, unless that is null. */
  public <T> T present(@Nullable T answer) {
    if (answer == null) {
      throw failure("returned null");
    }
    return answer;
  }

  /** Takes a step whose failure must not keep later steps from being taken. */
  public Optional<SuccessorException> attempt(Step step) {
    try {
      step.take();
      return Optional.empty();
    } catch (Exception | Error e) {
      return Optional.of(failure(e));
    }
  }

  /** Returns a check that also fails once some time has passed. */
  public Runnable within(Duration timeout, Runnable check) {
    long start = System.nanoTime();
    return () -> {
      check.run();
      if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
        throw failure("did not answer within " + timeout.toMillis() + " ms");
      }
    };
  }

  /** Returns a failure whose message is safe to record. Its cause's may quote a key. */
  public SuccessorException failure(Throwable thrown) {
    if (thrown instanceof SuccessorException e) {
      return e;
    }
    LOG.warn("Unexpected exception from {}", subject, fitToLog(thrown));
    return new SuccessorException(
        code, subject + " failed with " + thrown.getClass().getName(), thrown);
  }

  SuccessorException failure(String problem) {
    return new SuccessorException(code, subject + " " + problem);
  }

  /** Leaves out the messages of a part that sees keys or secrets, since they may quote one. */
  Throwable fitToLog(Throwable thrown) {
    return switch (this) {
      case JOURNAL, CLEANUP, EXECUTOR, LISTENER -> thrown;
      case SIGNER, SUPPLIER, DECIDER, COMPUTER, AUTHORITY, SUCCESSOR -> WithoutMessages.of(thrown);
    };
  }
}
