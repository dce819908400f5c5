package dev.successor.macos.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.macos.audit.Audit;
import dev.successor.macos.audit.AuditRules;
import dev.successor.macos.audit.CodexEvents;
import dev.successor.macos.audit.Conclusion;
import dev.successor.macos.audit.ScreenshotSource;
import dev.successor.macos.audit.Status;
import dev.successor.macos.host.Machine;
import dev.successor.macos.script.SkyMethod;
import dev.successor.macos.setup.CheckReport;
import dev.successor.macos.setup.DelegationSetting;
import dev.successor.macos.setup.Preflight;
import dev.successor.spi.Effect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Runs subtasks and audited hires, resumes them on a yes, and probes the helper. */
public record SubtaskRunner(Launches launches, Path root) {
  /**
   * What a read-only probe showed.
   *
   * @param worked whether the helper answered the read, or nothing if that stayed unknown
   * @param note the same for a person
   * @param folder its records
   */
  public record Probe(Optional<Boolean> worked, String note, Path folder) {}

  private static final LaunchSettings PROBE =
      new LaunchSettings(
          Optional.of("low"),
          Optional.empty(),
          Duration.ofMinutes(3),
          /* allowDirect= */ false,
          /* skipPreflight= */ true);

  /**
   * Runs a first turn.
   *
   * @param kind what the authority is asked about
   */
  public JsonObject run(SavedSubtask subtask, Effect.Kind kind) {
    LaunchSettings settings = subtask.settings();
    try (DesktopLock lock = launches.lockDesktop()) {
      CheckReport pruned = new RunPruner(machine(), root).prune(RunPruner.DEFAULT_AGE);
      RunFolder folder =
          RunFolder.create(
              machine(), root, subtask.isHire() ? "hire codex" : subtask.task().goal());
      String brief = Prompts.brief(subtask.task(), subtask.app());
      folder.write(RunFolder.BRIEF, brief);
      folder.write(RunFolder.SUBTASK, subtask.toJson());
      JsonObject base =
          base(folder, subtask, Optional.empty()).toBuilder()
              .put(RunPruner.PROBLEMS, pruned.problems())
              .build();
      Optional<Conclusion> unready = preflight(folder, subtask, RunFolder.PREFLIGHT);
      if (unready.isPresent()) {
        return Launches.keep(folder, Launches.concluded(base, unready.get()));
      }
      List<String> command = CodexCommand.start(folder, CodexCommand.options(folder, settings));
      var request =
          new LaunchRequest(
              subtask.title(),
              command,
              settings.model(),
              folder,
              brief,
              settings.timeout(),
              kind,
              /* audited= */ true);
      var turn = new AuditedTurn(machine(), folder, subtask.rules(""), Optional.empty());
      return Launches.keep(
          folder, savePendingQuestion(folder, launches.launch(request, base, turn)));
    }
  }

  /**
   * Runs the next turn if the answer is an unqualified yes. If nothing is launched, the question
   * stays open and the folder's result stays the one that asked it.
   */
  public JsonObject resume(Path path, String answer, UnaryOperator<LaunchSettings> changes) {
    var folder = new RunFolder(path.toAbsolutePath().normalize());
    Require.text("the answer", answer, 0, 4000);
    PendingQuestion question = pending(folder, answer);
    SavedSubtask earlier = folder.read(RunFolder.SUBTASK, SavedSubtask::fromJson);
    if (earlier.isHire()) {
      DelegationSetting.in(launches.successor().home()).requireOn();
    }
    LaunchSettings settings = changes.apply(earlier.settings());
    var subtask = new SavedSubtask(earlier.app(), earlier.task(), settings);
    JsonObject base = base(folder, subtask, Optional.of(question));
    Optional<Conclusion> refusal = refusal(folder, question, answer);
    if (refusal.isPresent()) {
      return Launches.concluded(base, refusal.get());
    }
    try (DesktopLock lock = launches.lockDesktop()) {
      if (!pending(folder, answer).equals(question)) {
        throw nothingPending("that question has been answered meanwhile");
      }
      int number = question.turn() + 1;
      Optional<Conclusion> unready =
          preflight(folder, subtask, "preflight.turn" + number + ".json");
      if (unready.isPresent()) {
        return Launches.concluded(base, unready.get());
      }
      String prompt = Prompts.resume(question, answer, subtask.app());
      folder.write("resume-prompt.turn" + number + ".md", prompt);
      List<String> command =
          CodexCommand.resume(question.sessionId(), CodexCommand.options(folder, settings));
      var request =
          new LaunchRequest(
              subtask.title() + ", turn " + number,
              command,
              settings.model(),
              folder,
              prompt,
              settings.timeout(),
              Effect.Kind.HARNESS_LAUNCH,
              /* audited= */ true);
      var turn =
          new AuditedTurn(machine(), folder, subtask.rules(question.text()), Optional.of(question));
      return savePendingQuestion(folder, launches.launch(request, base, turn));
    }
  }

  /** Spends one model call on a read: of an app, or else of the list of apps. */
  public Probe probe(Optional<String> bundleId) {
    try (DesktopLock lock = launches.lockDesktop()) {
      RunFolder folder = RunFolder.create(machine(), root, "probe");
      String prompt = Prompts.probe(bundleId);
      folder.write(RunFolder.BRIEF, prompt);
      List<String> command = CodexCommand.start(folder, CodexCommand.options(folder, PROBE));
      var request =
          new LaunchRequest(
              "Mac probe",
              command,
              Optional.empty(),
              folder,
              prompt,
              PROBE.timeout(),
              Effect.Kind.HARNESS_LAUNCH,
              /* audited= */ true);
      var rules = new AuditRules(bundleId.stream().toList(), "read", "", "", "");
      SkyMethod read = bundleId.isPresent() ? SkyMethod.GET_APP_STATE : SkyMethod.LIST_APPS;
      var turn = new ProbeTurn(new AuditedTurn(machine(), folder, rules, Optional.empty()), read);
      JsonObject result =
          Launches.keep(folder, launches.launch(request, Launches.blank(folder).build(), turn));
      return result.string("status").equals("done")
          ? new Probe(Optional.of(true), "the helper answered " + read, folder.path())
          : new Probe(
              turn.wasRefused() ? Optional.of(false) : Optional.empty(),
              result.string("reason"),
              folder.path());
    }
  }

  /** A probe is judged by its one read, and the model's reply is beside the point. */
  private record ProbeTurn(AuditedTurn turn, SkyMethod read) implements Launches.Turn {
    @Override
    public void begin() {
      turn.begin();
    }

    @Override
    public Launches.TurnResult judge(ProcessExit exit) {
      Launches.TurnResult judged = turn.judge(exit);
      Audit audit = turn.audit().orElseThrow();
      Conclusion conclusion = audit.conclusion();
      if (exit.problem(Optional.empty()).isEmpty() && audit.completedCleanly(read)) {
        conclusion = new Conclusion(Status.DONE, "");
      } else if (conclusion.reason().isEmpty()) {
        conclusion = Conclusion.failed("the record holds no completed " + read);
      }
      return new Launches.TurnResult(
          Launches.concluded(judged.result(), conclusion), judged.usage());
    }

    boolean wasRefused() {
      return turn.audit()
          .flatMap(Audit::breakdown)
          .filter(why -> why.status() == Status.BLOCKED)
          .isPresent();
    }
  }

  private static PendingQuestion pending(RunFolder folder, String answer) {
    if (Text.isBlank(answer)) {
      throw nothingPending("the answer is blank; give the person's exact words");
    }
    if (!folder.has(RunFolder.PENDING)) {
      throw nothingPending("no question is open in " + folder.path());
    }
    return folder.read(RunFolder.PENDING, PendingQuestion::fromJson);
  }

  private Optional<Conclusion> refusal(RunFolder folder, PendingQuestion question, String answer) {
    if (!UnqualifiedYes.isUnqualified(answer)) {
      return Optional.of(
          Conclusion.blocked(
              Text.quote(answer)
                  + " is not an unqualified yes, so nothing was launched; a changed request is a new subtask"));
    }
    if (question.hasExpired(machine().clock().instant())) {
      return Optional.of(
          Conclusion.blocked("the question is more than 24 hours old; start a new subtask"));
    }
    String profile = folder.text(RunFolder.PROFILE);
    return profile.equals(machine().codexHome().toString())
        ? Optional.empty()
        : Optional.of(
            Conclusion.blocked("the session is in another profile; set CODEX_HOME to " + profile));
  }

  private Optional<Conclusion> preflight(RunFolder folder, SavedSubtask subtask, String fileName) {
    LaunchSettings settings = subtask.settings();
    if (settings.skipPreflight()) {
      return Optional.empty();
    }
    CheckReport report =
        new Preflight(machine()).check(subtask.app(), settings.model(), settings.allowDirect());
    return folder.keepPreflight(fileName, report);
  }

  private JsonObject savePendingQuestion(RunFolder folder, JsonObject result) {
    if (result.string("status").equals("needs_confirmation")) {
      folder.write(
          RunFolder.PENDING, PendingQuestion.pendingOf(result, machine().clock().instant()));
    }
    return result;
  }

  /** Returns a result with every field, so that one without a launch has the same shape. */
  private static JsonObject base(
      RunFolder folder, SavedSubtask subtask, Optional<PendingQuestion> question) {
    var nothing =
        new Audit(
            CodexEvents.parse(""),
            "",
            subtask.rules(""),
            path -> new ScreenshotSource.Elsewhere(),
            Optional.empty());
    JsonObject.Builder base =
        nothing.toJson().toBuilder()
            .putAll(Launches.blank(folder).build())
            .putAll(subtask.toJson())
            .put("turn", question.map(asked -> asked.turn() + 1).orElse(1))
            .put("run_may_have_had_effect", question.filter(PendingQuestion::hadEffect).isPresent())
            .put("evidence_sha256", List.of())
            .put("enforcement", null)
            .put("gate_denied", List.of());
    question.ifPresent(
        asked ->
            base.put("session_id", asked.sessionId())
                .put("resumed_from", asked.sessionId())
                .put("answered_question", asked.text()));
    return base.build();
  }

  private static SuccessorException nothingPending(String why) {
    return new SuccessorException(ErrorCode.NOTHING_TO_RESUME, why);
  }

  private Machine machine() {
    return launches.machine();
  }
}
