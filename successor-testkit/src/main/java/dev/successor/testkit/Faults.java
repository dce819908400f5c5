package dev.successor.testkit;

import static java.util.Objects.requireNonNull;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import dev.successor.spi.Actuator;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Journal;
import dev.successor.spi.Signer;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Makes the parts of a run fail, or runs a test's own code, at chosen moments. Pass each part
 * through {@code in}; it works as before until a fault is set, and receipts call it a test double.
 * Thread-safe.
 */
public final class Faults {
  /** Where a fault can strike. Later releases may add moments. */
  public enum Moment {
    /** As the computer starts. */
    COMPUTER_START(ErrorCode.COMPUTER_FAILED),
    /** Once an action is reserved, and before it is sent. */
    BEFORE_ACTION(ErrorCode.COMPUTER_FAILED),
    /** Once an action has had its effect, and before that is recorded. */
    AFTER_ACTION(ErrorCode.COMPUTER_FAILED),
    /** Before the computer is verified to be gone. A failure quarantines the run. */
    CLEANUP(ErrorCode.CLEANUP_FAILED),
    /** Once a call to the model is reserved, and before it is made. */
    PROVIDER_CALL(ErrorCode.PROVIDER_FAILED),
    /** Before an entry is stored. */
    JOURNAL_WRITE(ErrorCode.JOURNAL_FAILED),
    /** Before anything is signed. */
    SIGNING(ErrorCode.SIGNER_FAILED);

    private final ErrorCode failure;

    Moment(ErrorCode failure) {
      this.failure = failure;
    }
  }

  private record Fault(int spared, Runnable strike) {}

  private final Map<Moment, Fault> faults = new EnumMap<>(Moment.class);

  private Faults() {}

  /** Returns an injector with no fault set. */
  public static Faults create() {
    return new Faults();
  }

  /** Fails at every such moment from now on. */
  public void failAt(Moment moment) {
    failAt(moment, 1);
  }

  /** Fails at the nth such moment from now, counting from 1, and at every later one. */
  public void failAt(Moment moment, int nth) {
    String message = "a fault was injected at " + moment.name().toLowerCase(Locale.ROOT);
    runAt(
        moment,
        nth,
        () -> {
          throw new SuccessorException(moment.failure, message);
        });
  }

  /**
   * Runs code at the nth such moment from now, and at every later one, in place of any fault set
   * there. It runs on the part's own thread, and may throw, wait, stop the run or advance a clock.
   */
  public synchronized void runAt(Moment moment, int nth, Runnable code) {
    Require.inRange("nth", nth, 1, Integer.MAX_VALUE);
    faults.put(moment, new Fault(nth - 1, requireNonNull(code)));
  }

  /** Removes every fault, as before a recovery. */
  public synchronized void clear() {
    faults.clear();
  }

  /** Returns an actuator that is subject to these faults. */
  public Actuator in(Actuator actuator) {
    return new FaultyActuator(actuator, this);
  }

  /** Returns a supplier that is subject to these faults. */
  public ComputerSupplier in(ComputerSupplier supplier) {
    return LabelledSupplier.of(supplier, () -> reach(Moment.PROVIDER_CALL));
  }

  /** Returns a journal that is subject to these faults. */
  public Journal in(Journal journal) {
    return new FaultyJournal(journal, this);
  }

  /** Returns a signer that is subject to these faults. */
  public Signer in(Signer signer) {
    return new FaultySigner(signer, this);
  }

  void reach(Moment moment) {
    due(moment).ifPresent(Runnable::run);
  }

  private synchronized Optional<Runnable> due(Moment moment) {
    Fault fault = faults.get(moment);
    if (fault != null && fault.spared > 0) {
      faults.put(moment, new Fault(fault.spared - 1, fault.strike));
      return Optional.empty();
    }
    return Optional.ofNullable(fault).map(Fault::strike);
  }
}
