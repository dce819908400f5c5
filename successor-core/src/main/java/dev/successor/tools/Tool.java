package dev.successor.tools;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.internal.Require;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** What a model is told about one tool. Immutable. */
public final class Tool {
  private static final List<Tool> ALL = load();

  private final Name name;
  private final JsonNode json;

  enum Name {
    DOCTOR,
    START,
    OBSERVE,
    READ,
    DECIDE,
    ACT,
    RUN,
    INPUT,
    CLOSE;

    @Override
    public String toString() {
      return "computer_" + Results.lower(this);
    }
  }

  private Tool(JsonNode json) {
    this.name = Require.oneOf("name", json.path("name").asText(), Name.values(), Name::toString);
    this.json = json;
  }

  /** Returns the name by which it is called, such as {@code computer_act}. */
  public String name() {
    return name.toString();
  }

  /** Returns what it does, in words for the model. Later releases may reword it. */
  public String description() {
    return json.path("description").asText();
  }

  /** Returns the JSON Schema of its arguments, as text. Its root is an object. */
  public String inputSchema() {
    return json.path("inputSchema").toString();
  }

  /** Tells whether it leaves the page and its site as they were. */
  public boolean isReadOnly() {
    return json.at("/annotations/readOnlyHint").asBoolean();
  }

  /** Tells whether it may do what cannot be undone. */
  public boolean isDestructive() {
    return json.at("/annotations/destructiveHint").asBoolean();
  }

  /** Tells whether it reaches the sites, so that its result holds their untrusted words. */
  public boolean isOpenWorld() {
    return json.at("/annotations/openWorldHint").asBoolean();
  }

  @Override
  public String toString() {
    return name();
  }

  static List<Tool> all() {
    return ALL;
  }

  Name key() {
    return name;
  }

  /**
   * Returns what a call is checked against. A model is asked for the observation that its step is
   * aimed at, since an ID means something else on the next page. A host that can tell which page
   * its model has seen may leave that out.
   */
  JsonNode schema() {
    ObjectNode schema = json.path("inputSchema").deepCopy();
    if (name == Name.ACT) {
      schema.putArray("required").add("operation");
    }
    return schema;
  }

  private static List<Tool> load() {
    try (InputStream in = requireNonNull(Tool.class.getResourceAsStream("tools.json"))) {
      return Arguments.elements(Results.JSON.readTree(in)).map(Tool::new).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
