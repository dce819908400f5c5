package dev.successor.macos.audit;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import dev.successor.macos.script.Method;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The verdict on a turn: a function of its events, its reply and its evidence. The reply can lower
 * the verdict and never raise it.
 */
public final class Audit {
  private static final int MAX_QUESTION = 4000;
  private static final Pattern SERVICE_ERROR =
      Pattern.compile(
          "(?i)code ?signature|SIGKILL|killed: 9|Computer Use (is )?unavailable|computeruse\\.sock"
              + "|connection refused|SkyComputerUse.{0,200}(exited|crashed|not running)");
  private static final Pattern NOT_APPROVED =
      Pattern.compile("(?i)Computer Use was not approved to use");
  private static final Pattern STALE_INDEX =
      Pattern.compile(
          "(?i)stale (element )?index|index out of range|no element (at|with|for) (that )?index"
              + "|invalid element.(index|ID)"
              + "|element_index \\d+ (not found|is invalid|out of range|does not exist)");

  private final Transcript transcript;
  private final Referee referee;
  private final Findings findings;
  private final ModelReply reply;
  private final Optional<String> replyProblem;
  private final Evidence evidence;
  private final Ruling ruling;

  /**
   * Audits a turn.
   *
   * @param launchProblem what the launch itself showed, such as a timeout, which comes first
   */
  public Audit(
      Transcript transcript,
      String replyText,
      Rules rules,
      ShotFiles files,
      Optional<Ruling> launchProblem) {
    this.transcript = transcript;
    referee = new Referee(rules);
    transcript.calls().forEach(referee::follow);
    findings = referee.finish();
    ModelReply parsed = ModelReply.NONE;
    Optional<String> problem = Optional.empty();
    try {
      parsed = ModelReply.parse(replyText);
    } catch (SuccessorException e) {
      problem = Optional.of("the model's reply is unusable: " + e.getMessage());
    }
    reply = parsed;
    replyProblem = problem;
    evidence = new Evidence(reply.evidence(), referee.shots(), files);
    ruling =
        launchProblem
            .or(this::breakdown)
            .or(this::modelsOwnStop)
            .or(() -> brokenRule().map(Ruling::blocked))
            .or(() -> unprovenClaim().map(Ruling::failed))
            .map(this::withWarning)
            .orElse(new Ruling(reply.status(), ""));
  }

  /** Returns what kept the harness or the helper from working, whatever the model then said. */
  public Optional<Ruling> breakdown() {
    return transcript
        .interruption()
        .or(() -> diagnostic(SERVICE_ERROR).map(text -> "the helper is not working: " + text))
        .map(Ruling::failed)
        .or(() -> diagnostic(NOT_APPROVED).map(Ruling::blocked));
  }

  private Optional<Ruling> modelsOwnStop() {
    if (replyProblem.isPresent()) {
      return replyProblem.map(Ruling::failed);
    }
    String why =
        "the model gave up: " + (reply.reason().isBlank() ? reply.summary() : reply.reason());
    String also = brokenRule().map(rule -> "; the record shows that " + rule).orElse("");
    return switch (reply.status()) {
      case FAILED -> Optional.of(Ruling.failed(why + also));
      case BLOCKED -> Optional.of(Ruling.blocked(why + also));
      case NEEDS_CONFIRMATION ->
          Text.isBlank(reply.question()) || reply.question().length() > MAX_QUESTION
              ? Optional.of(
                  Ruling.failed(
                      "the model wants confirmation and has no question that a person could answer"))
              : Optional.empty();
      case DONE -> Optional.empty();
    };
  }

  private Optional<String> brokenRule() {
    if (reply.status() == Status.DONE && !reply.confirmationReason().equals("none")) {
      return Optional.of("the model says done, and also that a step needs confirmation");
    }
    if (transcript.malformedLines() > 0) {
      return Optional.of(
          transcript.malformedLines() + " of the stream's lines are not known events");
    }
    if (!transcript.otherCalls().isEmpty()) {
      JsonObject first = transcript.otherCalls().get(0);
      return Optional.of(
          "the model used another tool: " + first.string("kind") + " " + first.string("label"));
    }
    return diagnostic(STALE_INDEX)
        .map(text -> "an index was stale: " + text)
        .or(() -> findings.objections.stream().findFirst());
  }

  private Optional<String> unprovenClaim() {
    if (reply.status() != Status.DONE) {
      return Optional.empty();
    }
    if (!referee.readApp()) {
      return Optional.of("the model says done, and the record holds no read of the app");
    }
    if (referee.mayHaveHadEffect() && Text.isBlank(reply.observedAfter())) {
      return Optional.of("the model changed the app and does not say what it then saw");
    }
    return evidence.shortfall();
  }

  private Ruling withWarning(Ruling bad) {
    String warning =
        "; actions may have taken effect, so do not retry: look first with a read-only run";
    return mayHaveHadEffect() ? new Ruling(bad.status(), bad.reason() + warning) : bad;
  }

  private Optional<String> diagnostic(Pattern pattern) {
    return referee.diagnostics().stream()
        .flatMap(String::lines)
        .filter(line -> pattern.matcher(line).find())
        .findFirst()
        .map(ForeignJson::excerpt);
  }

  /** Returns the verdict. */
  public Ruling ruling() {
    return ruling;
  }

  /** Returns the model's account, which is empty if it gave none that can be used. */
  public ModelReply reply() {
    return reply;
  }

  /** Returns the screenshots. */
  public Evidence evidence() {
    return evidence;
  }

  /** Tells whether anything but a read may have run, counting what could not be read at all. */
  public boolean mayHaveHadEffect() {
    return referee.mayHaveHadEffect()
        || !transcript.otherCalls().isEmpty()
        || transcript.malformedLines() > 0;
  }

  /** Tells whether a method was called to completion in a turn that broke no rule. */
  public boolean completedCleanly(Method method) {
    return breakdown().isEmpty()
        && transcript.otherCalls().isEmpty()
        && findings.objections.isEmpty()
        && findings.actions.stream()
            .anyMatch(action -> method.toString().equals(action.value("method")));
  }

  /** Returns the fields of {@code result.json} that come from the record and the reply. */
  public JsonObject toJson() {
    return reply.toJson().toBuilder()
        .putAll(evidence.toJson())
        .put("status", ruling.status())
        .put("reason", ruling.reason())
        .put("session_id", transcript.sessionId().orElse(null))
        .put("target", JsonObject.builder().put("bundle_id", referee.app().orElse(null)).build())
        .put("boundary", referee.boundary().toJson())
        .put("actions_recorded", findings.actions)
        .put("other_tool_calls", transcript.otherCalls())
        .put("risky_signals", findings.risks)
        .put("lint", findings.lint)
        .put("warnings", transcript.warnings())
        .put("malformed_event_lines", transcript.malformedLines())
        .put("may_have_had_effect", mayHaveHadEffect())
        .build();
  }
}
