package dev.successor.macos.run;

import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.Pause;
import dev.successor.macos.audit.Conclusion;
import dev.successor.macos.host.Machine;
import dev.successor.spi.Usage;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Takes each launch through the journal: reserved first, ended by a stop or a pause, and signed for
 * afterwards. The journal is given hashes of the run's folder and never its content.
 */
public record Launches(Successor successor, Machine machine) {
  /** The caller's part in a launch. */
  public interface Turn {
    /** Is called when nothing can refuse the launch any more. */
    default void begin() {}

    /** Says what the launch came to. */
    TurnResult judge(ProcessExit exit);
  }

  /**
   * What a launch came to.
   *
   * @param result the fields of {@code result.json}, with its status and reason
   * @param usage the tokens, if the harness reported them
   */
  public record TurnResult(JsonObject result, Optional<Usage> usage) {}

  /** Tells whether anyone will be asked before a launch. */
  public boolean hasAuthority() {
    return successor.hasAuthority();
  }

  /** Refuses early what the journal would refuse later, so that no folder is made for it. */
  public DesktopLock lockDesktop() {
    if (successor.isPaused()) {
      throw Pause.failure();
    }
    return DesktopLock.take(machine);
  }

  /**
   * Launches, and returns the result. One that was refused before its process started says {@code
   * "launch": null} and is not yet written to the folder.
   *
   * @param base the result's fields that do not depend on the launch
   */
  public JsonObject launch(LaunchRequest request, JsonObject base, Turn turn) {
    String program = request.command().get(0);
    ProcessBuilder builder =
        machine
            .shell()
            .prepare(request.command())
            .orElseThrow(
                () ->
                    new SuccessorException(
                        ErrorCode.HARNESS_UNAVAILABLE,
                        program
                            + " is not on the PATH; install it, or name it in SUCCESSOR_"
                            + program.toUpperCase(Locale.ROOT)));
    String runId = UUID.randomUUID().toString();
    Path receipt = successor.home().resolve("mac-receipts").resolve(runId);
    JsonObject known =
        base.toBuilder()
            .put("audited", request.audited())
            .put("run_id", runId)
            .put("receipt", receipt.toString())
            .build();
    DesktopLock.processLists(machine).write(runId, "");
    var launch = new ProcessLaunch(machine, request, builder, known, turn);
    Outcome outcome = successor.runHarness(launch, receipt);
    if (outcome.state() != RunState.QUARANTINED) {
      DesktopLock.forget(machine, runId);
    }
    return launch.result().orElseGet(() -> unjudged(known, outcome));
  }

  /** Ends what is left of a launch whose runner died, and writes its receipt. */
  public Outcome recover(String typedId) {
    String runId = successor.show(typedId).runId();
    Outcome outcome = successor.recoverHarness(runId, () -> DesktopLock.clear(machine, runId));
    DesktopLock.forget(machine, runId);
    return outcome;
  }

  /** Returns the fields that every result has, for a subtask that has not been launched. */
  public static JsonObject.Builder blank(RunFolder folder) {
    return JsonObject.builder()
        .put("runner_version", 1)
        .put("run_dir", folder.path().toString())
        .put("run_id", null)
        .put("receipt", null)
        .put("launch", null)
        .put(RunPruner.PROBLEMS, List.of())
        .put("may_have_had_effect", false);
  }

  /** Returns a result with a status and a reason. */
  public static JsonObject concluded(JsonObject result, Conclusion conclusion) {
    return result.toBuilder()
        .put("status", conclusion.status())
        .put("reason", conclusion.reason())
        .build();
  }

  /** Writes a result that no launch has written. */
  public static JsonObject keep(RunFolder folder, JsonObject result) {
    if (!result.has("launch")) {
      folder.write(RunFolder.RESULT, result);
    }
    return result;
  }

  private static JsonObject unjudged(JsonObject known, Outcome outcome) {
    String why = outcome.errorMessage().orElse("the launch ended early");
    ErrorCode code = outcome.error().orElse(ErrorCode.INTERNAL_ERROR);
    if (Set.of(ErrorCode.DENIED, ErrorCode.STOPPED, ErrorCode.PAUSED).contains(code)) {
      return concluded(known, Conclusion.blocked(why));
    }
    boolean mayHaveRun = outcome.turnsReserved() > 0 && code != ErrorCode.HARNESS_UNAVAILABLE;
    return concluded(
        known.toBuilder().put("may_have_had_effect", mayHaveRun).build(), Conclusion.failed(why));
  }
}
