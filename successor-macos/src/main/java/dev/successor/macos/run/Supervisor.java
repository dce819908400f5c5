package dev.successor.macos.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.macos.audit.Transcript;
import dev.successor.macos.host.Background;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.ProcessTree;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** Starts a harness, watches it, and leaves none of its processes behind. */
record Supervisor(Machine machine, String runId, Order order) {
  private static final long POLL_MILLIS = 100;

  /**
   * Runs the harness to its end.
   *
   * @param check throws when the launch must end
   */
  Exit run(ProcessBuilder builder, Runnable check) {
    RunFolder folder = order.folder();
    long outputStart = folder.size(RunFolder.EVENTS);
    long errorStart = folder.size(RunFolder.STDERR);
    Instant startedAt = machine.clock().instant();
    long start = System.nanoTime();
    Process process = start(builder);
    var tree = new ProcessTree(process.toHandle());
    Optional<SuccessorException> halt = Optional.empty();
    try {
      // The harness does nothing until it has its prompt, so it is on the roll before it can act.
      enrol(tree);
      var unused = Background.call(() -> prompt(process));
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        if (tree.grow()) {
          enrol(tree);
        }
        requireWithinLimits(elapsed(start, startedAt), outputStart + errorStart);
        check.run();
      }
    } catch (SuccessorException e) {
      halt = Optional.of(e);
    } catch (InterruptedException e) {
      halt = Optional.of(new SuccessorException(ErrorCode.STOPPED, "the launch was interrupted"));
    } finally {
      if (!tree.end(Desk.GRACE)) {
        enrol(tree);
        halt =
            Optional.of(
                new SuccessorException(
                    ErrorCode.CLEANUP_FAILED, "some of the harness's processes would not end"));
      }
    }
    Process ended = process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
    long tail = Math.max(errorStart, folder.size(RunFolder.STDERR) - 500);
    return new Exit(
        ended.isAlive() ? OptionalInt.empty() : OptionalInt.of(ended.exitValue()),
        halt,
        startedAt,
        elapsed(start, startedAt),
        new String(folder.bytes(RunFolder.EVENTS, outputStart), UTF_8),
        new String(folder.bytes(RunFolder.STDERR, tail), UTF_8).strip());
  }

  private Process start(ProcessBuilder builder) {
    try {
      return builder
          .directory(order.folder().path().toFile())
          .redirectOutput(appendTo(RunFolder.EVENTS))
          .redirectError(appendTo(RunFolder.STDERR))
          .start();
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.HARNESS_UNAVAILABLE, order.command().get(0) + " could not be started", e);
    }
  }

  private ProcessBuilder.Redirect appendTo(String name) {
    if (!order.folder().has(name)) {
      order.folder().write(name, "");
    }
    return ProcessBuilder.Redirect.appendTo(order.folder().file(name).toFile());
  }

  private Process prompt(Process process) throws IOException {
    try (OutputStream in = process.getOutputStream()) {
      in.write(order.prompt().getBytes(UTF_8));
    }
    return process;
  }

  private void enrol(ProcessTree tree) {
    Desk.rolls(machine).write(runId, tree.roll());
  }

  // A clock can be set back, and a sleeping laptop stops timers, so the longer time counts.
  private Duration elapsed(long start, Instant startedAt) {
    return Collections.max(
        List.of(
            Duration.ofNanos(System.nanoTime() - start),
            Duration.between(startedAt, machine.clock().instant())));
  }

  private void requireWithinLimits(Duration elapsed, long earlierBytes) {
    if (elapsed.compareTo(order.timeout()) >= 0) {
      throw new SuccessorException(
          ErrorCode.DEADLINE_PASSED, "timed out after " + order.timeout().toSeconds() + " seconds");
    }
    long bytes = order.folder().size(RunFolder.EVENTS) + order.folder().size(RunFolder.STDERR);
    if (bytes - earlierBytes > Transcript.MAX_BYTES) {
      throw new SuccessorException(ErrorCode.BUDGET_SPENT, "the harness printed more than 128 MiB");
    }
  }
}
