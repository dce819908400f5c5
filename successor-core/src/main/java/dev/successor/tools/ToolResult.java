package dev.successor.tools;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Observation;
import java.util.Optional;
import java.util.stream.Stream;

/** What a tool answers. It may quote a page, and is then untrusted. Immutable. */
public final class ToolResult {
  private final String account;
  private final String page;
  private final String notes;
  private final ObjectNode json;
  private final Optional<Observation> picture;
  private final boolean error;

  private ToolResult(
      String account,
      String page,
      String notes,
      ObjectNode json,
      Optional<Observation> picture,
      boolean error) {
    this.account = account;
    this.page = page;
    this.notes = notes;
    this.json = json;
    this.picture = picture;
    this.error = error;
  }

  /** Returns all that the model needs to know, in the fewest words. */
  public String text() {
    return lines(account, page, notes);
  }

  /** Returns a copy of the screenshot, if the call asked for one. */
  public Optional<byte[]> png() {
    return picture.map(Observation::png);
  }

  /** Tells whether the call failed. The text then gives a code, the cause and what to do next. */
  public boolean isError() {
    return error;
  }

  /**
   * Returns the result as a JSON object for a program, which is several times longer than the text.
   * That of a failure has {@code error} and {@code message}.
   */
  public String json() {
    return json.toString();
  }

  @Override
  public String toString() {
    return text();
  }

  static ToolResult of(ObjectNode json) {
    return of(json.toString(), json);
  }

  static ToolResult of(String account, ObjectNode json) {
    return new ToolResult(account, "", "", json, Optional.empty(), /* error= */ false);
  }

  static ToolResult failed(String account, ObjectNode json) {
    return new ToolResult(account, "", "", json, Optional.empty(), /* error= */ true);
  }

  static ToolResult view(String page, ObjectNode json, Optional<Observation> picture) {
    return new ToolResult("", page, "", json, picture, /* error= */ false);
  }

  /** Returns this result with what led to it in front, whose fields prevail. */
  ToolResult after(ToolResult cause) {
    return new ToolResult(
        lines(cause.text(), account),
        page,
        notes,
        json.deepCopy().setAll(cause.json),
        picture,
        error);
  }

  /** Returns this result with more lines at its end. */
  ToolResult noting(String more) {
    return new ToolResult(account, page, lines(notes, more), json, picture, error);
  }

  /** Returns this result with its JSON as one field of a new object. */
  ToolResult under(String field) {
    ObjectNode outer = Results.JSON.createObjectNode().set(field, json);
    return new ToolResult(account, page, notes, outer, picture, error);
  }

  /** Returns what happened, without the page: all that a later view will not show again. */
  public String textWithoutPage() {
    return lines(account, notes);
  }

  static String lines(String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining("\n"));
  }
}
