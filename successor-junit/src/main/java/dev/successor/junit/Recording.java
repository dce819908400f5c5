package dev.successor.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.successor.Json;
import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.api.Viewport;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a model saw and did in one run. As a file it is JSON Lines, so that a diff is readable: a
 * heading, and then a line for each turn in which anything ran and for the last.
 *
 * @param hadRealClock false if it is from a release whose browser skipped a page's clock ahead
 */
record Recording(
    String model,
    String goal,
    Viewport viewport,
    boolean hadRealClock,
    List<Recording.Scene> scenes) {
  private static final String FORMAT = "successor-recording/v1";
  private static final int MAX_BYTES = 64_000_000;

  /** An action that ran, and what it reached, as {@code button "Save"}, or else nothing. */
  record Deed(Action action, String target) {}

  /** What was shown in one turn, and either what was then done or the claim of completion. */
  record Scene(String url, String text, List<Deed> deeds, Optional<String> claim) {
    static Scene fromJson(JsonObject json) {
      json.requireOnly(List.of("url", "text", "did", "claim"));
      return new Scene(
          json.string("url"),
          json.string("text"),
          json.objects("did").stream()
              .map(deed -> new Deed(Action.fromJson(deed.object("action")), deed.string("target")))
              .toList(),
          json.optionalString("claim"));
    }

    JsonObject toJson() {
      List<JsonObject> did =
          deeds.stream()
              .map(
                  deed ->
                      JsonObject.builder()
                          .put("action", deed.action.toJson())
                          .put("target", deed.target)
                          .build())
              .toList();
      JsonObject.Builder json =
          JsonObject.builder().put("url", url).put("text", text).put("did", did);
      claim.ifPresent(summary -> json.put("claim", summary));
      return json.build();
    }
  }

  static Recording read(Path file) {
    List<String> lines = linesOf(file);
    int number = 1;
    try {
      JsonObject heading = parse(lines.isEmpty() ? "{}" : lines.get(0));
      Require.that(
          heading.optionalString("format").equals(Optional.of(FORMAT)), "this is no " + FORMAT);
      var viewport =
          new Viewport(heading.integer("width", 1, 9999), heading.integer("height", 1, 9999));
      var recording =
          new Recording(
              heading.string("model"),
              heading.string("goal"),
              viewport,
              heading.optionalString("clock").isPresent(),
              List.of());
      List<Scene> scenes = new ArrayList<>();
      for (String line : lines.subList(1, lines.size())) {
        number++;
        if (!line.isBlank()) {
          scenes.add(Scene.fromJson(parse(line)));
        }
      }
      Require.that(
          !scenes.isEmpty() && scenes.get(scenes.size() - 1).claim.isPresent(),
          "the recording ends with no claim of completion; it may have been cut short");
      return recording.with(scenes);
    } catch (SuccessorException e) {
      throw new SuccessorException(e.code(), file + ", line " + number + ": " + e.getMessage(), e);
    }
  }

  Recording with(List<Scene> all) {
    return new Recording(model, goal, viewport, hadRealClock, List.copyOf(all));
  }

  /** Returns the digest of its content, however the file was saved. */
  String sha256() {
    return Sha256.of(toText());
  }

  String toText() {
    JsonObject.Builder heading =
        JsonObject.builder()
            .put("format", FORMAT)
            .put("model", model)
            .put("goal", goal)
            .put("width", viewport.width())
            .put("height", viewport.height());
    if (hadRealClock) {
      heading.put("clock", "real");
    }
    return Stream.concat(Stream.of(heading.build()), scenes.stream().map(Scene::toJson))
        .map(line -> line + "\n")
        .collect(joining());
  }

  private static List<String> linesOf(Path file) {
    try {
      Require.that(Files.size(file) <= MAX_BYTES, file + ": a recording may have 64,000,000 bytes");
      return Files.readAllLines(file);
    } catch (CharacterCodingException e) {
      throw Require.invalid(file + ": it is not UTF-8; save it as UTF-8");
    } catch (IOException e) {
      throw Require.invalid(file + " cannot be read (" + e + "); Replay.recording writes one");
    }
  }

  private static JsonObject parse(String line) {
    return Json.parseSaved(line.getBytes(UTF_8));
  }
}
