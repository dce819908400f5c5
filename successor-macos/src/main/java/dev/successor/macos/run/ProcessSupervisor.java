package dev.successor.macos.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.Stopwatch;
import dev.successor.macos.audit.CodexEvents;
import dev.successor.macos.host.Background;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.ProcessTree;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** Starts a harness, watches it, and leaves none of its processes behind. */
record ProcessSupervisor(Machine machine, String runId, LaunchRequest request) {
  private static final long POLL_MILLIS = 100;

  /**
   * Runs the harness to its end.
   *
   * @param check throws when the launch must end
   */
  ProcessExit run(ProcessBuilder builder, Runnable check) {
    RunFolder folder = request.folder();
    long outputStart = folder.size(RunFolder.EVENTS);
    long errorStart = folder.size(RunFolder.STDERR);
    var stopwatch = new Stopwatch(machine.clock());
    Process process = start(builder);
    var tree = new ProcessTree(process.toHandle());
    Optional<SuccessorException> halt = Optional.empty();
    try {
      // The harness does nothing until it has its prompt, so it is listed before it can act.
      listProcesses(tree);
      var unused = Background.call(() -> prompt(process));
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        if (tree.grow()) {
          listProcesses(tree);
        }
        requireWithinLimits(stopwatch.elapsed(), outputStart + errorStart);
        check.run();
      }
    } catch (SuccessorException e) {
      halt = Optional.of(e);
    } catch (InterruptedException e) {
      halt = Optional.of(new SuccessorException(ErrorCode.STOPPED, "the launch was interrupted"));
    } finally {
      if (!tree.end(DesktopLock.GRACE)) {
        listProcesses(tree);
        halt =
            Optional.of(
                new SuccessorException(
                    ErrorCode.CLEANUP_FAILED, "some of the harness's processes would not end"));
      }
    }
    Process ended = process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
    long tail = Math.max(errorStart, folder.size(RunFolder.STDERR) - 500);
    return new ProcessExit(
        ended.isAlive() ? OptionalInt.empty() : OptionalInt.of(ended.exitValue()),
        halt,
        stopwatch.startedAt(),
        stopwatch.elapsed(),
        new String(folder.bytes(RunFolder.EVENTS, outputStart), UTF_8),
        new String(folder.bytes(RunFolder.STDERR, tail), UTF_8).strip());
  }

  private Process start(ProcessBuilder builder) {
    try {
      return builder
          .directory(request.folder().path().toFile())
          .redirectOutput(appendTo(RunFolder.EVENTS))
          .redirectError(appendTo(RunFolder.STDERR))
          .start();
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.HARNESS_UNAVAILABLE, request.command().get(0) + " could not be started", e);
    }
  }

  private ProcessBuilder.Redirect appendTo(String name) {
    if (!request.folder().has(name)) {
      request.folder().write(name, "");
    }
    return ProcessBuilder.Redirect.appendTo(request.folder().file(name).toFile());
  }

  private Process prompt(Process process) throws IOException {
    try (OutputStream in = process.getOutputStream()) {
      in.write(request.prompt().getBytes(UTF_8));
    }
    return process;
  }

  private void listProcesses(ProcessTree tree) {
    DesktopLock.processLists(machine).write(runId, tree.format());
  }

  private void requireWithinLimits(Duration elapsed, long earlierBytes) {
    if (elapsed.compareTo(request.timeout()) >= 0) {
      throw new SuccessorException(
          ErrorCode.DEADLINE_PASSED,
          "timed out after " + request.timeout().toSeconds() + " seconds");
    }
    long bytes = request.folder().size(RunFolder.EVENTS) + request.folder().size(RunFolder.STDERR);
    if (bytes - earlierBytes > CodexEvents.MAX_BYTES) {
      throw new SuccessorException(ErrorCode.BUDGET_SPENT, "the harness printed more than 128 MiB");
    }
  }
}
