package dev.successor.macos.host;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A process that we started, and all that it has been seen to start. A harness gives its tools
 * process groups of their own, and an orphan loses its parent, so members are remembered as they
 * appear. Not thread-safe.
 */
public final class ProcessTree {
  private static final Duration AFTER_KILL = Duration.ofSeconds(10);
  // A start time is computed from the boot time, which a clock adjustment can move a little.
  private static final long START_TOLERANCE_MILLIS = 2000;

  private final Set<ProcessHandle> members = new LinkedHashSet<>();

  /** Starts from one process. */
  public ProcessTree(ProcessHandle root) {
    members.add(root);
  }

  private ProcessTree() {}

  /** Finds again those members of a {@linkplain #format list} that still exist. */
  public static ProcessTree parse(String list) {
    var tree = new ProcessTree();
    for (MatchResult line :
        Pattern.compile("(\\d{1,18}) (\\d{1,18})").matcher(list).results().toList()) {
      long started = Long.parseLong(line.group(2));
      // The system reuses process IDs, so one alone could name a stranger.
      ProcessHandle.of(Long.parseLong(line.group(1)))
          .filter(process -> Math.abs(startOf(process) - started) <= START_TOLERANCE_MILLIS)
          .ifPresent(tree.members::add);
    }
    return tree;
  }

  /** Returns a text by which another process can find the members. */
  public String format() {
    return members.stream()
        .map(process -> process.pid() + " " + startOf(process) + "\n")
        .collect(Collectors.joining());
  }

  /** Looks for new members, and tells whether there were any. */
  public boolean grow() {
    members.removeIf(process -> !process.isAlive());
    List<ProcessHandle> found =
        members.stream()
            .filter(process -> process.parent().filter(members::contains).isEmpty())
            .flatMap(ProcessHandle::descendants)
            .toList();
    return members.addAll(found);
  }

  /** Tells whether any member still runs. */
  public boolean isAlive() {
    // A zombie is "alive" until it is reaped, but it has no program any more.
    return members.stream()
        .anyMatch(process -> process.isAlive() && process.info().command().isPresent());
  }

  /** Asks every member to end, kills those left after a while, and tells whether all are gone. */
  public boolean end(Duration grace) {
    return signal(ProcessHandle::destroy, grace)
        || signal(ProcessHandle::destroyForcibly, AFTER_KILL);
  }

  private boolean signal(Consumer<ProcessHandle> signal, Duration wait) {
    long start = System.nanoTime();
    Set<ProcessHandle> told = new HashSet<>();
    do {
      grow();
      members.stream().filter(told::add).forEach(signal);
      if (!isAlive()) {
        return true;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    } while (System.nanoTime() - start < wait.toNanos());
    return false;
  }

  private static long startOf(ProcessHandle process) {
    return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
  }
}
