package dev.successor.macos.audit;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import dev.successor.macos.script.SkyMethod;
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

  private final CodexEvents events;
  private final CallChecker checker;
  private final Findings findings;
  private final ModelReply reply;
  private final Optional<String> replyProblem;
  private final Evidence evidence;
  private final Conclusion conclusion;

  /**
   * Audits a turn.
   *
   * @param launchProblem what the launch itself showed, such as a timeout, which comes first
   */
  public Audit(
      CodexEvents events,
      String replyText,
      AuditRules rules,
      ScreenshotSource files,
      Optional<Conclusion> launchProblem) {
    this.events = events;
    checker = new CallChecker(rules);
    events.calls().forEach(checker::follow);
    findings = checker.finish();
    ModelReply parsed = ModelReply.NONE;
    Optional<String> problem = Optional.empty();
    try {
      parsed = ModelReply.parse(replyText);
    } catch (SuccessorException e) {
      problem = Optional.of("the model's reply is unusable: " + e.getMessage());
    }
    reply = parsed;
    replyProblem = problem;
    evidence = new Evidence(reply.evidence(), checker.shots(), files);
    conclusion =
        launchProblem
            .or(this::breakdown)
            .or(this::modelsOwnStop)
            .or(() -> brokenRule().map(Conclusion::blocked))
            .or(() -> unprovenClaim().map(Conclusion::failed))
            .map(this::withWarning)
            .orElse(new Conclusion(reply.status(), ""));
  }

  /** Returns what kept the harness or the helper from working, whatever the model then said. */
  public Optional<Conclusion> breakdown() {
    return events
        .interruption()
        .or(() -> diagnostic(SERVICE_ERROR).map(text -> "the helper is not working: " + text))
        .map(Conclusion::failed)
        .or(() -> diagnostic(NOT_APPROVED).map(Conclusion::blocked));
  }

  private Optional<Conclusion> modelsOwnStop() {
    if (replyProblem.isPresent()) {
      return replyProblem.map(Conclusion::failed);
    }
    String why =
        "the model gave up: " + (reply.reason().isBlank() ? reply.summary() : reply.reason());
    String also = brokenRule().map(rule -> "; the record shows that " + rule).orElse("");
    return switch (reply.status()) {
      case FAILED -> Optional.of(Conclusion.failed(why + also));
      case BLOCKED -> Optional.of(Conclusion.blocked(why + also));
      case NEEDS_CONFIRMATION ->
          Text.isBlank(reply.question()) || reply.question().length() > MAX_QUESTION
              ? Optional.of(
                  Conclusion.failed(
                      "the model wants confirmation and has no question that a person could answer"))
              : Optional.empty();
      case DONE -> Optional.empty();
    };
  }

  private Optional<String> brokenRule() {
    if (reply.status() == Status.DONE && !reply.confirmationReason().equals("none")) {
      return Optional.of("the model says done, and also that a step needs confirmation");
    }
    if (events.malformedLines() > 0) {
      return Optional.of(events.malformedLines() + " of the stream's lines are not known events");
    }
    if (!events.otherCalls().isEmpty()) {
      JsonObject first = events.otherCalls().get(0);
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
    if (!checker.readApp()) {
      return Optional.of("the model says done, and the record holds no read of the app");
    }
    if (checker.mayHaveHadEffect() && Text.isBlank(reply.observedAfter())) {
      return Optional.of("the model changed the app and does not say what it then saw");
    }
    return evidence.shortfall();
  }

  private Conclusion withWarning(Conclusion bad) {
    String warning =
        "; actions may have taken effect, so do not retry: look first with a read-only run";
    return mayHaveHadEffect() ? new Conclusion(bad.status(), bad.reason() + warning) : bad;
  }

  private Optional<String> diagnostic(Pattern pattern) {
    return checker.diagnostics().stream()
        .flatMap(String::lines)
        .filter(line -> pattern.matcher(line).find())
        .findFirst()
        .map(ForeignJson::excerpt);
  }

  /** Returns the verdict. */
  public Conclusion conclusion() {
    return conclusion;
  }

  /** Returns the reply's summary, or whatever the model said last in place of a reply. */
  public String claim() {
    return replyProblem.isEmpty() ? reply.summary() : events.lastMessage().orElse("");
  }

  /** Returns the screenshots. */
  public Evidence evidence() {
    return evidence;
  }

  /** Tells whether anything but a read may have run, counting what could not be read at all. */
  public boolean mayHaveHadEffect() {
    return checker.mayHaveHadEffect()
        || !events.otherCalls().isEmpty()
        || events.malformedLines() > 0;
  }

  /** Tells whether a method was called to completion in a turn that broke no rule. */
  public boolean completedCleanly(SkyMethod method) {
    return breakdown().isEmpty()
        && events.otherCalls().isEmpty()
        && findings.objections.isEmpty()
        && findings.actions.stream()
            .anyMatch(action -> method.toString().equals(action.value("method")));
  }

  /** Returns the fields of {@code result.json} that come from the record and the reply. */
  public JsonObject toJson() {
    return reply.toJson().toBuilder()
        .putAll(evidence.toJson())
        .put("audited", true)
        .put("status", conclusion.status())
        .put("reason", conclusion.reason())
        .put("session_id", events.sessionId().orElse(null))
        .put("target", JsonObject.builder().put("bundle_id", checker.app().orElse(null)).build())
        .put("boundary", checker.limits().toJson())
        .put("actions_recorded", findings.actions)
        .put("other_tool_calls", events.otherCalls())
        .put("risky_signals", findings.risks)
        .put("lint", findings.lint)
        .put("warnings", events.warnings())
        .put("malformed_event_lines", events.malformedLines())
        .put("may_have_had_effect", mayHaveHadEffect())
        .build();
  }
}
