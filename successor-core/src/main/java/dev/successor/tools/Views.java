package dev.successor.tools;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.Session;
import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.StepResult;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows one session's page to a model, and sees that it hears each note. Not thread-safe. */
final class Views {
  private static final int HISTORY = 6;

  private final ArrayNode history = Results.JSON.createArrayNode();
  private final Session session;
  private final Allowance allowance;
  private @Nullable Observation told;

  Views(Session session, Allowance allowance) {
    this.session = session;
    this.allowance = allowance;
  }

  void remember(StepResult result) {
    if (result.status() == ActionResult.Status.OBSERVED) {
      history.add(Results.step(result));
      if (history.size() > HISTORY) {
        history.remove(0);
      }
    }
  }

  ToolResult show(Controls controls, boolean screenshot) {
    Observation page = session.observe();
    told = page;
    ObjectNode json = Results.JSON.createObjectNode().put("observationId", controls.id());
    json.set("screen", Results.tree(controls.toJson()));
    json.set("history", history.deepCopy());
    json.put("settled", page.isSettled()).set("notes", toJson(page.notes()));
    return ToolResult.view(
            "observationId " + controls.id() + "\n" + controls.toText(),
            json,
            screenshot ? Optional.of(page) : Optional.empty())
        .noting(toText(page.notes()))
        .noting(page.isSettled() ? "" : "[still changing]");
  }

  /** Returns the lines for the latest view's notes, unless the model has had them. */
  String news() {
    Observation page = session.observe();
    boolean heard = page.equals(told);
    told = page;
    return heard ? "" : toText(page.notes());
  }

  /** Tells whether a step's notes are the latest view's, and so need no telling of their own. */
  boolean isShownNext(List<Note> notes) {
    return notes.equals(session.observe().notes());
  }

  String toText(List<Note> notes) {
    return notes.stream()
        .map(
            note ->
                "["
                    + Results.lower(note.kind())
                    + " "
                    + Results.quote(allowance.explain(note))
                    + "]")
        .collect(joining("\n"));
  }

  ArrayNode toJson(List<Note> notes) {
    ArrayNode list = Results.JSON.createArrayNode();
    for (Note note : notes) {
      list.addObject().put("kind", Results.lower(note.kind())).put("text", allowance.explain(note));
    }
    return list;
  }
}
