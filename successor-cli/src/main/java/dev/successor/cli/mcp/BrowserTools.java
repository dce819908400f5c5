package dev.successor.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.Diagnosis;
import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SuccessorException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One browser at a time, and one call on it at a time. Only closing may overlap. Thread-safe. */
final class BrowserTools {
  private final Provisions provisions;
  private final Lock busy = new ReentrantLock();
  private volatile @Nullable Session session;
  private Views views;

  BrowserTools(Provisions provisions) {
    this.provisions = provisions;
    this.views = new Views(provisions);
  }

  Result doctor() {
    return alone(
        () -> {
          ObjectNode report;
          try {
            report = Results.tree(Diagnosis.of(provisions.requireActuator()).toJson());
          } catch (SuccessorException e) {
            report =
                Results.JSON.createObjectNode().put("ready", false).put("problem", e.getMessage());
          }
          return Result.of(Results.doctor(report, provisions));
        });
  }

  Result start(JsonNode arguments) {
    return alone(
        () -> {
          Session earlier = session;
          if (earlier != null && earlier.outcome().isEmpty()) {
            throw new SuccessorException(
                ErrorCode.CONFLICT, "a browser is open already; call computer_close first");
          }
          String url = arguments.path("url").asText();
          Session opened = provisions.open(url);
          session = opened;
          views = new Views(provisions);
          return Result.of(Results.started(opened, url, provisions));
        });
  }

  Result observe(JsonNode arguments) {
    return inSession(
        open -> {
          requireObserved(open.act(Action.screenshot()));
          return views.show(open, open.controls(), arguments.path("screenshot").asBoolean(true));
        });
  }

  Result decide(JsonNode arguments) {
    return inSession(
        open -> {
          if (provisions.decider().isEmpty()) {
            throw new SuccessorException(
                ErrorCode.INVALID_INPUT,
                "there is no decider; choose the step yourself, or have the operator start this server with --model or --connection");
          }
          return Result.of(
              Results.decided(
                  open.decide(views.require(arguments), arguments.path("goal").asText())));
        });
  }

  Result act(JsonNode arguments) {
    Step step = Arguments.step(arguments);
    return inSession(
        open -> {
          StepResult result = open.act(views.require(arguments), step);
          if (result.status() != ActionResult.Status.OBSERVED) {
            throw new SuccessorException(result.error().orElseThrow(), result.toString());
          }
          views.remember(result);
          ObjectNode done =
              Results.JSON
                  .createObjectNode()
                  .put("executed", true)
                  .put("operation", step.operation().toString());
          return open.outcome().isPresent()
              ? Result.of(done.setAll(Results.ended(open.outcome().get())))
              : views
                  .show(open, result.next(), arguments.path("screenshot").asBoolean())
                  .after(Result.of("executed " + result, done));
        });
  }

  Result input(JsonNode arguments) {
    List<Action> batch = Arguments.actions(arguments);
    batch.stream()
        .filter(action -> action.type() == Action.Type.NAVIGATE)
        .map(Action::url)
        .forEach(provisions::requireAllowed);
    return inSession(
        open -> {
          List<ActionResult> results = open.act(batch);
          requireObserved(results.get(0));
          Result done = Results.performed(results);
          return open.outcome().isPresent()
              ? done
              : views
                  .show(open, open.controls(), arguments.path("screenshot").asBoolean(true))
                  .after(done);
        });
  }

  Result run(JsonNode arguments, BooleanSupplier cancelled) {
    Subtask subtask = Arguments.subtask(arguments).cancelledWhen(cancelled).build();
    return inSession(
        open -> {
          SubtaskResult result = open.run(subtask);
          result.moves().forEach(move -> move.step().ifPresent(views::remember));
          Optional<Controls> last = result.controls();
          return Results.ran(
              result,
              last.map(
                  page -> views.show(open, page, arguments.path("screenshot").asBoolean(true))));
        });
  }

  Result close(JsonNode arguments) {
    if (!busy.tryLock()) {
      abandon();
      busy.lock();
    }
    try {
      Session open = session;
      ObjectNode closed = Results.JSON.createObjectNode().put("closed", true);
      if (open != null) {
        Outcome outcome =
            open.complete(arguments.path("summary").asText("The MCP client closed the session."));
        closed.setAll(Results.ended(outcome));
        session = null;
      }
      return Result.of(closed);
    } finally {
      busy.unlock();
    }
  }

  /** Ends the session, and whatever it is doing, with no claim. */
  void abandon() {
    Optional.ofNullable(session).ifPresent(Session::close);
  }

  private Result inSession(Function<Session, Result> work) {
    return alone(
        () -> {
          Session open = session;
          if (open == null) {
            throw new SuccessorException(
                ErrorCode.CONFLICT, "no browser is open; call computer_start first");
          }
          try {
            return work.apply(open);
          } catch (SuccessorException e) {
            throw open.outcome()
                .map(
                    outcome ->
                        new SuccessorException(
                            e.code(),
                            e.getMessage()
                                + ". The session is over, and its receipt is in "
                                + outcome.folder()))
                .orElse(e);
          }
        });
  }

  private Result alone(Supplier<Result> work) {
    if (!busy.tryLock()) {
      throw new SuccessorException(
          ErrorCode.CONFLICT,
          "another call is using the browser; wait for it, or call computer_close");
    }
    try {
      return work.get();
    } finally {
      busy.unlock();
    }
  }

  private static void requireObserved(ActionResult result) {
    if (result.status() != ActionResult.Status.OBSERVED) {
      throw new SuccessorException(result.error().orElseThrow(), result.toString());
    }
  }
}
