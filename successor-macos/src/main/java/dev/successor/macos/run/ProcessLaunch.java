package dev.successor.macos.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Sha256;
import dev.successor.macos.host.Machine;
import dev.successor.spi.Effect;
import dev.successor.spi.HarnessLaunch;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Usage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;

/** One launch of a harness's process. The journal is given hashes of its folder, never content. */
final class ProcessLaunch implements HarnessLaunch {
  // What a receipt may repeat of a result, since none of it is content.
  private static final List<String> PUBLIC_FIELDS =
      List.of("status", "audited", "enforcement", "may_have_had_effect", "launch");

  private record Summary(
      JsonObject audit,
      boolean ranToItsEnd,
      Optional<Usage> usage,
      Optional<SuccessorException> failure)
      implements Result {}

  private final Machine machine;
  private final LaunchRequest request;
  private final ProcessBuilder process;
  private final JsonObject known;
  private final Launches.Turn turn;
  // A short prompt could be guessed from its hash, so the salt goes when the folder does.
  private final String salt = UUID.randomUUID().toString();
  private volatile Optional<JsonObject> result = Optional.empty();

  /** Takes the result's fields that are known beforehand, among them the run's ID. */
  ProcessLaunch(
      Machine machine,
      LaunchRequest request,
      ProcessBuilder process,
      JsonObject known,
      Launches.Turn turn) {
    this.machine = machine;
    this.request = request;
    this.process = process;
    this.known = known;
    this.turn = turn;
    request.folder().write("salt-" + runId() + ".txt", salt);
  }

  /** Returns the result, once the harness has ended and been judged. */
  Optional<JsonObject> result() {
    return result;
  }

  @Override
  public String runId() {
    return known.string("run_id");
  }

  @Override
  public String title() {
    return request.purpose();
  }

  @Override
  public JsonObject task() {
    return JsonObject.builder()
        .put("kind", "successor-mac")
        .put("salted_prompt_sha256", Sha256.of(salt + request.prompt()))
        .put("max_seconds", request.timeout().toSeconds())
        .build();
  }

  @Override
  public SupplierIdentity identity() {
    String folder = request.folder().path().toString();
    List<String> command =
        request.command().stream().map(word -> word.replace(folder, "RUN")).toList();
    SupplierIdentity harness =
        SupplierIdentity.of(
                request.command().get(0), request.model().orElse("profile-default"), "profile")
            .withSettings(
                JsonObject.builder()
                    .put("audited", request.audited())
                    .put("command", command)
                    .build());
    return machine.shell().isTestDouble() ? harness.asTestDouble() : harness;
  }

  @Override
  public Effect.Kind kind() {
    return request.kind();
  }

  @Override
  public boolean isAudited() {
    return request.audited();
  }

  @Override
  public Duration limit() {
    return request.timeout();
  }

  @Override
  public Result run(Runnable check) {
    turn.begin();
    ProcessExit exit = new ProcessSupervisor(machine, runId(), request).run(process, check);
    Launches.TurnResult judged = turn.judge(exit);
    JsonObject whole =
        known.toBuilder().putAll(judged.result()).put("launch", exit.toJson()).build();
    JsonObject.Builder audit =
        JsonObject.builder()
            .put("result_sha256", request.folder().write(RunFolder.RESULT, whole))
            .put("output_sha256", Sha256.of(exit.output()));
    PUBLIC_FIELDS.forEach(name -> audit.put(name, whole.value(name)));
    result = Optional.of(whole);
    return new Summary(
        audit.build(),
        exit.code().equals(OptionalInt.of(0)),
        judged.usage(),
        exit.halt().or(() -> failure(whole.string("status"))));
  }

  @Override
  public void ensureGone() {
    DesktopLock.clear(machine, runId());
  }

  private static Optional<SuccessorException> failure(String status) {
    if (status.equals("done")) {
      return Optional.empty();
    }
    return Optional.of(
        new SuccessorException(
            status.equals("failed") ? ErrorCode.PROVIDER_FAILED : ErrorCode.NEEDS_REVIEW,
            "the result is " + status + "; its reason is in the run's private folder"));
  }
}
