package dev.successor.macos.run;

import static java.util.Objects.requireNonNull;

import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.Pause;
import dev.successor.core.run.HarnessLaunch;
import dev.successor.core.run.HarnessLauncher;
import dev.successor.internal.Sha256;
import dev.successor.macos.audit.Conclusion;
import dev.successor.macos.host.Machine;
import dev.successor.spi.Usage;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;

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

  // What a receipt may repeat of a result, since none of it is content.
  private static final List<String> PUBLIC_FIELDS =
      List.of("status", "audited", "enforcement", "may_have_had_effect", "launch");

  /** Tells whether anyone will be asked before a launch. */
  public boolean hasAuthority() {
    return HarnessLauncher.of(successor).hasAuthority();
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
    var result = new AtomicReference<Optional<JsonObject>>(Optional.empty());
    DesktopLock.processLists(machine).write(runId, "");
    Outcome outcome =
        HarnessLauncher.of(successor)
            .launch(
                describe(request, runId, receipt),
                check -> {
                  turn.begin();
                  ProcessExit exit =
                      new ProcessSupervisor(machine, runId, request).run(builder, check);
                  TurnResult judged = turn.judge(exit);
                  JsonObject whole =
                      known.toBuilder()
                          .putAll(judged.result())
                          .put("launch", exit.toJson())
                          .build();
                  String hash = request.folder().write(RunFolder.RESULT, whole);
                  result.set(Optional.of(whole));
                  return summarize(whole, hash, exit, judged.usage());
                },
                () -> DesktopLock.clear(machine, runId));
    if (outcome.state() != RunState.QUARANTINED) {
      DesktopLock.forget(machine, runId);
    }
    return requireNonNull(result.get()).orElseGet(() -> unjudged(known, outcome));
  }

  /** Ends what is left of a launch whose runner died, and writes its receipt. */
  public Outcome recover(String typedId) {
    String runId = successor.show(typedId).runId();
    Outcome outcome =
        HarnessLauncher.of(successor).recover(runId, () -> DesktopLock.clear(machine, runId));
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

  private HarnessLaunch describe(LaunchRequest request, String runId, Path receipt) {
    // A short prompt could be guessed from its hash, so the salt goes when the folder does.
    String salt = UUID.randomUUID().toString();
    request.folder().write("salt-" + runId + ".txt", salt);
    String folder = request.folder().path().toString();
    return new HarnessLaunch(
        runId,
        request.purpose(),
        JsonObject.builder()
            .put("kind", "successor-mac")
            .put("salted_prompt_sha256", Sha256.of(salt + request.prompt()))
            .put("max_seconds", request.timeout().toSeconds())
            .build(),
        JsonObject.builder()
            .put("mode", request.command().get(0))
            .put("model", request.model().orElse("profile-default"))
            .put("endpoint", "profile")
            .build(),
        JsonObject.builder()
            .put("audited", request.audited())
            .put(
                "command",
                request.command().stream().map(word -> word.replace(folder, "RUN")).toList())
            .build(),
        request.kind(),
        request.timeout(),
        receipt,
        machine.shell().isTestDouble());
  }

  private static HarnessLaunch.Result summarize(
      JsonObject result, String hash, ProcessExit exit, Optional<Usage> usage) {
    JsonObject.Builder audit =
        JsonObject.builder()
            .put("result_sha256", hash)
            .put("output_sha256", Sha256.of(exit.output()));
    PUBLIC_FIELDS.forEach(name -> audit.put(name, result.value(name)));
    String status = result.string("status");
    Optional<SuccessorException> failure =
        Optional.of(status)
            .filter(unused -> !status.equals("done"))
            .map(
                unused ->
                    new SuccessorException(
                        status.equals("failed")
                            ? ErrorCode.PROVIDER_FAILED
                            : ErrorCode.NEEDS_REVIEW,
                        "the result is " + status + "; its reason is in the run's private folder"));
    return new HarnessLaunch.Result(
        audit.build(), exit.code().equals(OptionalInt.of(0)), usage, exit.halt().or(() -> failure));
  }
}
