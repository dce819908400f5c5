package dev.successor.core.verify;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a verification has found. It goes on past a fault, so that all are named at once. */
public final class Findings {
  private final Map<String, Set<String>> subjectsByFault = new LinkedHashMap<>();
  private final List<String> checked = new ArrayList<>();
  private final List<String> unchecked = new ArrayList<>();

  /** Records what is wrong with a file or a stream. */
  public void fault(String subject, String fault) {
    subjectsByFault.computeIfAbsent(fault, unused -> new LinkedHashSet<>()).add(subject);
  }

  /** Runs a check, and takes what it throws for a fault of its subject. */
  public void attempt(String subject, Runnable check) {
    resultOf(
        subject,
        () -> {
          check.run();
          return true;
        });
  }

  /** Is {@link #attempt} for a check that returns something unless its subject is at fault. */
  public <T> Optional<T> resultOf(String subject, Supplier<T> check) {
    try {
      return Optional.of(check.get());
    } catch (SuccessorException e) {
      // A journal that cannot be reached is not thereby forged.
      if (e.code() == ErrorCode.JOURNAL_FAILED) {
        throw e;
      }
      fault(subject, e.getMessage());
      return Optional.empty();
    }
  }

  /** Records what was examined. It is only ever shown if nothing at all is at fault. */
  public void checked(String what) {
    checked.add(what);
  }

  /** Returns what was examined. */
  public List<String> checked() {
    return List.copyOf(checked);
  }

  /** Records what the evidence gives no means to examine. */
  public void unchecked(String what) {
    unchecked.add(what);
  }

  /** Returns what could not be examined. */
  public List<String> unchecked() {
    return List.copyOf(unchecked);
  }

  /** Tells whether nothing is at fault so far. */
  public boolean isClean() {
    return subjectsByFault.isEmpty();
  }

  /** Fails with every fault, if there is any. */
  public void requireClean(String evidence) {
    if (!isClean()) {
      throw new SuccessorException(
          ErrorCode.VERIFICATION_FAILED,
          subjectsByFault.entrySet().stream()
              .map(fault -> String.join(", ", fault.getValue()) + ": " + fault.getKey())
              .collect(Collectors.joining(". ", evidence + " does not verify. ", ".")));
    }
  }
}
