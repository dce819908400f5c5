package dev.successor.tools;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Outcome;
import dev.successor.api.Point;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SuccessorException;
import dev.successor.api.WholeText;
import dev.successor.core.controls.Steps;
import dev.successor.internal.Require;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tools that work on one session. Not thread-safe. */
final class SessionTools {
  private final Session session;
  private final Allowance allowance;
  private final Sightings sightings = new Sightings();
  private final Views views;
  private @Nullable Pages beingRead;
  private Optional<Controls> shown = Optional.empty();
  private boolean endIsTold;

  SessionTools(Session session, Allowance allowance) {
    this.session = session;
    this.allowance = allowance;
    this.views = new Views(session, allowance);
  }

  boolean isOver() {
    return session.outcome().isPresent();
  }

  /** Returns the page that has been shown since this was last asked, if any has. */
  Optional<Controls> takeShown() {
    Optional<Controls> page = shown;
    shown = Optional.empty();
    return page;
  }

  /** Says how the session ended, if it has and the model has not heard. */
  String untoldEnd() {
    return endIsTold
        ? ""
        : session
            .outcome()
            .map(ended -> "The session before this one ended: " + Results.ended(ended))
            .orElse("");
  }

  /** Shows the first page, after a description of the session. */
  ToolResult begin(Call call, ObjectNode description) {
    String account = description.toString();
    // Programs read this tool's notes as strings, where every other observation's are objects.
    ArrayNode notes = description.putArray("notes");
    session.observe().notes().forEach(note -> notes.add(note.toString()));
    return show(session.controls(), call).after(ToolResult.of(account, description));
  }

  ToolResult look(boolean screenshot) {
    return show(session.controls(), screenshot);
  }

  ToolResult observe(Call call) {
    requireObserved(session.act(List.of(Action.screenshot()), call::isCancelled).get(0));
    Controls controls = session.controls();
    if (!call.isCancelled()) {
      sightings.forgetEarlier();
    }
    return show(controls, call);
  }

  /** Reads afresh for a first page. Later ones are of that same reading, so that they join. */
  ToolResult read(Call call) {
    Optional<String> target = Arguments.optional(call.arguments(), "target");
    Optional<String> download = Arguments.optional(call.arguments(), "download");
    Require.that(target.isEmpty() || download.isEmpty(), "read takes either target or download");
    String subject = download.map(name -> "download " + name).or(() -> target).orElse("the page");
    int page = call.arguments().path("page").asInt(1);
    if (page == 1 || beingRead == null || !beingRead.subject().equals(subject)) {
      WholeText text =
          download
              .map(session::readDownload)
              .or(() -> target.map(id -> session.read(sightings.latest(), id)))
              .orElseGet(session::read);
      beingRead = new Pages(subject, text);
    }
    return beingRead.page(page);
  }

  ToolResult decide(Call call) {
    Require.that(
        allowance.hasDecider(),
        "there is no decider, so choose the step yourself. " + allowance.remedies().toDecide());
    Controls seen = sightings.require(call, Optional.empty());
    return ToolResult.of(
        Results.decided(
            session.decide(seen, call.arguments().path("goal").asText(), call::isCancelled)));
  }

  ToolResult act(Call call) {
    Step step = Arguments.step(call.arguments());
    StepResult result =
        session.act(sightings.require(call, step.target()), step, call::isCancelled);
    if (result.status() != ActionResult.Status.OBSERVED) {
      throw new SuccessorException(result.error().orElseThrow(), result.toString());
    }
    views.remember(result);
    ObjectNode done =
        Results.JSON
            .createObjectNode()
            .put("executed", true)
            .put("operation", step.operation().toString());
    return showUnlessOver(result::next, call).after(ToolResult.of("executed " + result, done));
  }

  ToolResult input(Call call) {
    List<Action> batch = Arguments.actions(call.arguments(), id -> pointOf(id, call));
    batch.stream()
        .filter(action -> action.type() == Action.Type.NAVIGATE)
        .map(Action::url)
        .forEach(allowance::requireAllowed);
    List<ActionResult> results = session.act(batch, call::isCancelled);
    requireObserved(results.get(0));
    ToolResult done = Results.performed(results, views);
    return showUnlessOver(session::controls, call).after(done);
  }

  /** Returns where a control can be hit now, having checked it as a step's target is checked. */
  private Point pointOf(String id, Call call) {
    Control seen = Steps.listed(sightings.require(call, Optional.of(id)), id);
    Controls now = session.controls();
    // The session takes steps only on its latest reading.
    sightings.add(now);
    return Steps.requireUnchanged(seen, now).point();
  }

  ToolResult run(Call call) {
    SubtaskResult result =
        session.run(Arguments.subtask(call.arguments()).cancelledWhen(call::isCancelled).build());
    result.moves().forEach(move -> move.step().ifPresent(views::remember));
    ToolResult ran = Results.ran(result, views, allowance.remedies());
    return result
        .controls()
        .map(page -> show(page, call).under("final"))
        .orElseGet(
            () ->
                ending().after(ToolResult.of("", Results.JSON.createObjectNode().putNull("final"))))
        .after(ran);
  }

  /** Ends the session with the call's claim, and says how it ended. */
  ObjectNode complete(Call call) {
    return Results.ended(
        session.complete(call.arguments().path("summary").asText("The agent closed the session.")));
  }

  /** Words a failure, with all that has happened since the model last heard. */
  ToolResult failed(SuccessorException e) {
    Optional<Outcome> outcome;
    try {
      outcome = session.outcome();
    } catch (SuccessorException noReceipt) {
      return Results.error(e, "The session is over, with no receipt: " + noReceipt.getMessage());
    }
    endIsTold = outcome.isPresent();
    return outcome
        .map(ended -> Results.error(e, Results.over(ended)))
        .orElseGet(() -> Results.error(e))
        .noting(views.news());
  }

  /** Shows the page after something was done, which stays done even if the page cannot be read. */
  private ToolResult showUnlessOver(Supplier<Controls> next, Call call) {
    try {
      return isOver() ? ending() : show(next.get(), call);
    } catch (SuccessorException e) {
      return isOver()
          ? ending()
          : ToolResult.of(
                  "[unreadable " + Results.quote(e.getMessage()) + "]",
                  Results.JSON.createObjectNode())
              .noting(views.news());
    }
  }

  private ToolResult ending() {
    Optional<Outcome> ended = session.outcome();
    endIsTold = ended.isPresent();
    return ended
        .map(outcome -> ToolResult.of(Results.over(outcome), Results.ended(outcome)))
        .orElseGet(() -> ToolResult.of("The session is over.", Results.JSON.createObjectNode()))
        .noting(views.news());
  }

  private ToolResult show(Controls controls, Call call) {
    return show(controls, call.wantsScreenshot());
  }

  private ToolResult show(Controls controls, boolean screenshot) {
    sightings.add(controls);
    shown = Optional.of(controls);
    beingRead = null;
    return views.show(controls, screenshot);
  }

  private static void requireObserved(ActionResult result) {
    if (result.status() != ActionResult.Status.OBSERVED) {
      throw new SuccessorException(result.error().orElseThrow(), result.toString());
    }
  }
}
