package dev.successor.macos.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.macos.audit.Audit;
import dev.successor.macos.audit.Rules;
import dev.successor.macos.audit.Ruling;
import dev.successor.macos.audit.ShotFiles;
import dev.successor.macos.audit.Status;
import dev.successor.macos.audit.Transcript;
import dev.successor.macos.host.Machine;
import dev.successor.macos.script.Method;
import dev.successor.macos.setup.Checked;
import dev.successor.macos.setup.Preflight;
import dev.successor.spi.Effect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Runs subtasks, resumes them on a yes, and probes the helper. */
public record Subtasks(Launches launches, Path root) {
  /**
   * What a read-only probe showed.
   *
   * @param worked whether the helper answered the read, or nothing if that stayed unknown
   * @param note the same for a person
   * @param folder its records
   */
  public record Probe(Optional<Boolean> worked, String note, Path folder) {}

  private static final Settings PROBE =
      new Settings(
          "low",
          Optional.empty(),
          Duration.ofMinutes(3),
          /* allowDirect= */ false,
          /* skipPreflight= */ true);

  /** Runs a first turn. */
  public JsonObject run(Assignment assignment) {
    Request task = assignment.task();
    Settings settings = assignment.settings();
    try (Desk desk = launches.takeDesk()) {
      Checked pruned = new Pruning(machine(), root).prune(Pruning.DEFAULT_AGE);
      RunFolder folder = RunFolder.create(machine(), root, task.goal());
      String brief = Prompts.brief(task, assignment.app());
      folder.write(RunFolder.BRIEF, brief);
      folder.write(RunFolder.SUBTASK, assignment.toJson());
      JsonObject base =
          base(folder, assignment, Optional.empty()).toBuilder()
              .put(Pruning.PROBLEMS, pruned.problems())
              .build();
      Optional<Ruling> unready = preflight(folder, assignment, RunFolder.PREFLIGHT);
      if (unready.isPresent()) {
        return Launches.keep(folder, Launches.ruled(base, unready.get()));
      }
      List<String> command = CodexCommand.start(folder, CodexCommand.options(folder, settings));
      var order =
          new Order(
              "Mac subtask",
              command,
              settings.model(),
              folder,
              brief,
              settings.timeout(),
              Effect.Kind.HARNESS_LAUNCH);
      var turn = new AuditedTurn(machine(), folder, assignment.rules(""), Optional.empty());
      return Launches.keep(folder, ask(folder, launches.launch(order, base, turn)));
    }
  }

  /**
   * Runs the next turn if the answer is an unqualified yes. If nothing is launched, the question
   * stays open and the folder's result stays the one that asked it.
   */
  public JsonObject resume(Path path, String answer, UnaryOperator<Settings> changes) {
    var folder = new RunFolder(path.toAbsolutePath().normalize());
    Require.text("the answer", answer, 0, 4000);
    Question question = pending(folder, answer);
    Assignment earlier = folder.read(RunFolder.SUBTASK, Assignment::fromJson);
    Settings settings = changes.apply(earlier.settings());
    var assignment = new Assignment(earlier.app(), earlier.task(), settings);
    JsonObject base = base(folder, assignment, Optional.of(question));
    Optional<Ruling> refusal = refusal(folder, question, answer);
    if (refusal.isPresent()) {
      return Launches.ruled(base, refusal.get());
    }
    try (Desk desk = launches.takeDesk()) {
      if (!pending(folder, answer).equals(question)) {
        throw nothingPending("that question has been answered meanwhile");
      }
      int number = question.turn() + 1;
      Optional<Ruling> unready = preflight(folder, assignment, "preflight.turn" + number + ".json");
      if (unready.isPresent()) {
        return Launches.ruled(base, unready.get());
      }
      String prompt = Prompts.resume(question, answer, assignment.app());
      folder.write("resume-prompt.turn" + number + ".md", prompt);
      List<String> command =
          CodexCommand.resume(question.sessionId(), CodexCommand.options(folder, settings));
      var order =
          new Order(
              "Mac subtask, turn " + number,
              command,
              settings.model(),
              folder,
              prompt,
              settings.timeout(),
              Effect.Kind.HARNESS_LAUNCH);
      var turn =
          new AuditedTurn(
              machine(), folder, assignment.rules(question.text()), Optional.of(question));
      return ask(folder, launches.launch(order, base, turn));
    }
  }

  /** Spends one model call on a read: of an app, or else of the list of apps. */
  public Probe probe(Optional<String> bundleId) {
    try (Desk desk = launches.takeDesk()) {
      RunFolder folder = RunFolder.create(machine(), root, "probe");
      String prompt = Prompts.probe(bundleId);
      folder.write(RunFolder.BRIEF, prompt);
      List<String> command = CodexCommand.start(folder, CodexCommand.options(folder, PROBE));
      var order =
          new Order(
              "Mac probe",
              command,
              Optional.empty(),
              folder,
              prompt,
              PROBE.timeout(),
              Effect.Kind.HARNESS_LAUNCH);
      var rules = new Rules(bundleId.stream().toList(), "read", "", "", "");
      Method read = bundleId.isPresent() ? Method.GET_APP_STATE : Method.LIST_APPS;
      var turn = new ProbeTurn(new AuditedTurn(machine(), folder, rules, Optional.empty()), read);
      JsonObject result =
          Launches.keep(folder, launches.launch(order, Launches.blank(folder).build(), turn));
      return result.string("status").equals("done")
          ? new Probe(Optional.of(true), "the helper answered " + read, folder.path())
          : new Probe(
              turn.wasRefused() ? Optional.of(false) : Optional.empty(),
              result.string("reason"),
              folder.path());
    }
  }

  /** A probe is judged by its one read, and the model's reply is beside the point. */
  private record ProbeTurn(AuditedTurn turn, Method read) implements Launches.Turn {
    @Override
    public void begin() {
      turn.begin();
    }

    @Override
    public Launches.Judgement judge(Exit exit) {
      Launches.Judgement judged = turn.judge(exit);
      Audit audit = turn.audit().orElseThrow();
      Ruling ruling = audit.ruling();
      if (exit.problem(Optional.empty()).isEmpty() && audit.completedCleanly(read)) {
        ruling = new Ruling(Status.DONE, "");
      } else if (ruling.reason().isEmpty()) {
        ruling = Ruling.failed("the record holds no completed " + read);
      }
      return new Launches.Judgement(Launches.ruled(judged.result(), ruling), judged.usage());
    }

    boolean wasRefused() {
      return turn.audit()
          .flatMap(Audit::breakdown)
          .filter(why -> why.status() == Status.BLOCKED)
          .isPresent();
    }
  }

  private static Question pending(RunFolder folder, String answer) {
    if (Text.isBlank(answer)) {
      throw nothingPending("the answer is blank; give the person's exact words");
    }
    if (!folder.has(RunFolder.PENDING)) {
      throw nothingPending("no question is open in " + folder.path());
    }
    return folder.read(RunFolder.PENDING, Question::fromJson);
  }

  private Optional<Ruling> refusal(RunFolder folder, Question question, String answer) {
    if (!Yes.isUnqualified(answer)) {
      return Optional.of(
          Ruling.blocked(
              Text.quote(answer)
                  + " is not an unqualified yes, so nothing was launched; a changed request is a new subtask"));
    }
    if (question.hasExpired(machine().clock().instant())) {
      return Optional.of(
          Ruling.blocked("the question is more than 24 hours old; start a new subtask"));
    }
    String profile = folder.text(RunFolder.PROFILE);
    return profile.equals(machine().codexHome().toString())
        ? Optional.empty()
        : Optional.of(
            Ruling.blocked("the session is in another profile; set CODEX_HOME to " + profile));
  }

  private Optional<Ruling> preflight(RunFolder folder, Assignment assignment, String fileName) {
    Settings settings = assignment.settings();
    if (settings.skipPreflight()) {
      return Optional.empty();
    }
    Checked report =
        new Preflight(machine())
            .check(Optional.of(assignment.app()), settings.model(), settings.allowDirect());
    folder.write(fileName, report.toJson());
    return report.problems().isEmpty()
        ? Optional.empty()
        : Optional.of(
            Ruling.blocked("preflight found problems: " + String.join(" | ", report.problems())));
  }

  private JsonObject ask(RunFolder folder, JsonObject result) {
    if (result.string("status").equals("needs_confirmation")) {
      folder.write(RunFolder.PENDING, Question.pendingOf(result, machine().clock().instant()));
    }
    return result;
  }

  /** Returns a result with every field, so that one without a launch has the same shape. */
  private static JsonObject base(
      RunFolder folder, Assignment assignment, Optional<Question> question) {
    var nothing =
        new Audit(
            Transcript.parse(""),
            "",
            assignment.rules(""),
            path -> new ShotFiles.Elsewhere(),
            Optional.empty());
    JsonObject.Builder base =
        nothing.toJson().toBuilder()
            .putAll(Launches.blank(folder).build())
            .putAll(assignment.toJson())
            .put("turn", question.map(asked -> asked.turn() + 1).orElse(1))
            .put("run_may_have_had_effect", question.filter(Question::hadEffect).isPresent())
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
