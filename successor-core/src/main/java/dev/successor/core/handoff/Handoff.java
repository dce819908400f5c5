package dev.successor.core.handoff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.core.json.CanonicalJson;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A task bound to the exact project and strategy that it serves. Nothing in it is executed. */
public final class Handoff {
  /** The {@code schema} that makes a file a handoff. */
  public static final String SCHEMA = "successor-alpha-computer-handoff/v1";

  private static final Pattern UUID =
      Pattern.compile("[0-9a-f]{8}-[0-9a-f]{4}-[1-8][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}");
  private static final List<String> FIELDS =
      List.of(
          "schema attemptId projectRaw projectSha256 sourceHash task strategy authority settlement"
              .split(" "));
  private static final List<String> PROJECT_FIELDS =
      List.of(
          ("schema id revision name goal createdAt updatedAt cycles opportunities qualification"
                  + " authority")
              .split(" "));

  private final JsonObject json;
  private final Task task;

  private Handoff(JsonObject json, Task task) {
    this.json = json;
    this.task = task;
  }

  /** Reads a handoff, refusing one whose parts disagree. */
  public static Handoff fromJson(JsonObject json) {
    json.requireOnly(FIELDS);
    requireConstant(json, "schema", SCHEMA);
    requireConstant(json, "authority", "none");
    requireConstant(json, "settlement", "not_connected");
    requireUuid(json, "attemptId");
    Require.sha256("sourceHash", json.string("sourceHash"));

    byte[] project = json.string("projectRaw").getBytes(UTF_8);
    Require.that(
        Sha256.of(project).equals(json.string("projectSha256")),
        "projectSha256 is not the hash of projectRaw, so one of them was changed");
    within("projectRaw", () -> checkProject(CanonicalJson.parseObject(project)));

    JsonObject taskJson = json.object("task");
    Task task = within("task", () -> completeInlineTask(taskJson));
    JsonObject strategy = json.object("strategy");
    Require.that(
        within("strategy", () -> new Strategy(strategy)).isStatedBy(task.goal()),
        "task.goal is not the text that strategy yields; export the handoff again");
    return new Handoff(json, task);
  }

  /** Returns the task. */
  public Task task() {
    return task;
  }

  /** Returns the whole handoff. */
  public JsonObject toJson() {
    return json;
  }

  /** Returns the digest through which a permit binds all of the handoff. */
  public String executionContext() {
    return CanonicalJson.digest("computer-handoff", json);
  }

  /** Returns the four hashes by which a return names its handoff. */
  public JsonObject identifiers() {
    return JsonObject.builder()
        .put("handoffSha256", Sha256.of(CanonicalJson.bytes(json)))
        .put("executionContext", executionContext())
        .put("projectSha256", json.string("projectSha256"))
        .put("sourceHash", json.string("sourceHash"))
        .build();
  }

  private static Task completeInlineTask(JsonObject json) {
    Task task = Task.fromJson(json);
    Require.that(task.kind() == Task.Kind.INLINE, "kind must be " + Task.Kind.INLINE);
    for (String field : task.toJson().names()) {
      Require.that(json.has(field), field + " is required, since a handoff has no defaults");
    }
    return task;
  }

  private static JsonObject checkProject(JsonObject project) {
    project.requireOnly(PROJECT_FIELDS);
    requireConstant(project, "schema", "successor-alpha-project/v1");
    requireConstant(project, "qualification", "not_independently_qualified");
    requireConstant(project, "authority", "none");
    requireUuid(project, "id");
    Require.that(project.integer("revision") >= 0, "revision must not be negative");
    List.of("name", "goal", "createdAt", "updatedAt").forEach(project::string);
    requireList(project, "cycles", 6);
    requireList(project, "opportunities", 12);
    return project;
  }

  private static void requireList(JsonObject json, String field, int most) {
    Require.that(
        json.value(field) instanceof List<?> list && list.size() <= most,
        field + " must be a list of at most " + most);
  }

  private static void requireConstant(JsonObject json, String field, String value) {
    Require.that(json.string(field).equals(value), field + " must be \"" + value + "\"");
  }

  private static void requireUuid(JsonObject json, String field) {
    Require.that(UUID.matcher(json.string(field)).matches(), field + " must be a lowercase UUID");
  }

  private static <T> T within(String field, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (SuccessorException e) {
      throw Require.invalid("in " + field + ", " + e.getMessage());
    }
  }
}
