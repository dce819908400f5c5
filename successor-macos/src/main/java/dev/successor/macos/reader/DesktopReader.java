package dev.successor.macos.reader;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.JsonObject;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import dev.successor.macos.setup.CheckReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Builds a small Swift program on first use, and has it read one app's focused window. Its limits
 * are applied again to what it prints.
 *
 * @param machine the Mac
 * @param cache where the built program is kept
 */
public record DesktopReader(Machine machine, Path cache) {
  private static final int MAX_NODES = 200;
  private static final int MAX_TEXT = 500;
  private static final JsonObject LIMITS =
      JsonObject.builder()
          .put("nodes", MAX_NODES)
          .put("depth", 12)
          .put("children", 40)
          .put("reads", 1800)
          .put("milliseconds", 3000)
          .build();
  private static final Map<String, String> ERRORS =
      Map.of(
          "accessibility_permission_required",
          "the program that runs Successor needs Accessibility, in System Settings, Privacy & Security",
          "application_not_running_or_ambiguous",
          "the app is not running, or runs more than once",
          "focused_window_unavailable",
          "the app has no focused window to read",
          "unsupported",
          Machine.NOT_A_MAC,
          "unavailable",
          "the reader could not be built or did not answer; it needs Apple's Command Line Tools");

  /** Reads an app. */
  public CheckReport observe(String bundleId) {
    JsonObject.Builder report =
        JsonObject.builder()
            .put("bundleId", bundleId)
            .put("source", "macos-accessibility")
            .put("readOnly", true)
            .put("experimental", true);
    JsonNode answer = ask(bundleId);
    if (!answer.path("nodes").isArray()) {
      return failure(report, "error", answer);
    }
    List<JsonObject> nodes = new ArrayList<>();
    ForeignJson.elements(answer.path("nodes"))
        .filter(node -> !isSecure(node))
        .limit(MAX_NODES)
        .forEach(node -> nodes.add(node(node, nodes.size())));
    return CheckReport.of(
        report
            .put("application", text(answer.path("application")))
            .put("pid", answer.path("pid").asInt())
            .put("nodes", nodes)
            .put(
                "truncated",
                answer.path("truncated").asBoolean() || answer.path("nodes").size() > MAX_NODES)
            .put("failedReads", answer.path("failedReads").asInt())
            .put("limits", LIMITS));
  }

  /** Reports the permissions, and prompts for none. */
  public CheckReport status() {
    JsonObject.Builder report =
        JsonObject.builder().put("prompted", false).put("readOnly", true).put("experimental", true);
    JsonNode answer = ask("--status");
    if (!answer.path("accessibility").isBoolean()) {
      return failure(report, "status", answer);
    }
    Stream.of("accessibility", "screenRecording")
        .forEach(
            name -> report.put(name, answer.path(name).asBoolean() ? "granted" : "not_granted"));
    CheckReport checked = CheckReport.of(report.put("status", "available"));
    return answer.path("accessibility").asBoolean()
        ? checked
        : checked.withProblem(requireNonNull(ERRORS.get("accessibility_permission_required")));
  }

  private JsonNode ask(String argument) {
    if (!machine.isMac()) {
      return JsonNodeFactory.instance.objectNode().put("error", "unsupported");
    }
    return program()
        .flatMap(program -> machine.run(program.toString(), argument))
        .filter(Shell.Output::succeeded)
        .map(output -> ForeignJson.parse(output.stdout()))
        .orElse(MissingNode.getInstance());
  }

  private Optional<Path> program() {
    try (InputStream in = requireNonNull(DesktopReader.class.getResourceAsStream("reader.swift"))) {
      byte[] source = in.readAllBytes();
      Path program = cache.resolve("reader-" + Sha256.of(source).substring(0, 16));
      return Files.exists(program) || build(source, program)
          ? Optional.of(program)
          : Optional.empty();
    } catch (IOException e) {
      throw FileErrors.cannot("build the reader in", cache, e);
    }
  }

  private boolean build(byte[] source, Path program) throws IOException {
    // Without the tools, xcrun would put an installation dialog on the person's screen.
    if (machine
        .run("/usr/bin/xcode-select", "--print-path")
        .filter(Shell.Output::succeeded)
        .isEmpty()) {
      return false;
    }
    PrivateFiles.ensureFolder(cache);
    Path sourceFile = cache.resolve("reader.swift");
    PrivateFiles.replace(sourceFile, out -> out.write(source));
    Path draft = cache.resolve("draft-" + UUID.randomUUID());
    Shell.Command compile =
        Shell.Command.of(
            "/usr/bin/xcrun", "swiftc", "-O", sourceFile.toString(), "-o", draft.toString());
    try {
      if (machine
          .shell()
          .run(compile.within(Duration.ofMinutes(2)))
          .filter(Shell.Output::succeeded)
          .isEmpty()) {
        return false;
      }
      Files.move(draft, program, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static CheckReport failure(JsonObject.Builder report, String field, JsonNode answer) {
    String error =
        ERRORS.containsKey(answer.path("error").asText())
            ? answer.path("error").asText()
            : "unavailable";
    return CheckReport.of(report.put(field, error)).withProblem(requireNonNull(ERRORS.get(error)));
  }

  private static boolean isSecure(JsonNode node) {
    return (node.path("role").asText() + node.path("subrole").asText()).contains("Secure");
  }

  private static JsonObject node(JsonNode read, int number) {
    JsonObject.Builder node =
        JsonObject.builder().put("id", "a" + number).put("source", "macos-accessibility");
    Stream.of("role", "name", "context").forEach(name -> node.put(name, text(read.path(name))));
    Stream.of("enabled", "focused")
        .filter(read::has)
        .forEach(name -> node.put(name, read.path(name).asBoolean()));
    if (read.has("value")) {
      node.put("value", text(read.path("value")));
    }
    if (read.has("availableActions")) {
      node.put(
          "availableActions",
          ForeignJson.elements(read.path("availableActions"))
              .limit(16)
              .map(DesktopReader::text)
              .toList());
    }
    if (read.has("bounds")) {
      JsonObject.Builder bounds = JsonObject.builder();
      Stream.of("x", "y", "width", "height")
          .forEach(name -> bounds.put(name, read.path("bounds").path(name).asInt()));
      node.put("bounds", bounds.build());
    }
    return node.build();
  }

  private static String text(JsonNode value) {
    return Text.bounded(value.asText(), MAX_TEXT);
  }
}
