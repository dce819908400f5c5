package dev.successor.macos.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.JsonObject;
import dev.successor.internal.JsonText;
import dev.successor.internal.Require;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The gate as a hook in the owner's profile: how to put it there, and whether Codex will run it.
 */
public record GateSetup(Machine machine) {
  private static final String MATCHER = "mcp__.*|Bash|apply_patch|spawn_agent";
  private static final Pattern OURS = Pattern.compile("\\smac\\s+gate(\\s|$)");
  private static final String DIALOGUE =
      """
      {"id":1,"method":"initialize","params":{"clientInfo":{"name":"successor","version":"1"}}}
      {"method":"initialized"}
      {"id":2,"method":"hooks/list","params":{"cwds":[%s]}}
      """;

  /** Returns how far the owner has come, and their next step. */
  public CheckReport setup(List<String> command) {
    Require.that(
        OURS.matcher(String.join(" ", command)).find(),
        "the gate's command must include the words: mac gate");
    JsonObject status = status();
    Path config = new CodexProfile(machine).configFile();
    CheckReport report =
        CheckReport.of(
            status.toBuilder().put("config", config.toString()).put("hook_toml", toml(command)));
    if (status.bool("trusted")) {
      return report;
    }
    return report.withProblem(
        status.has("trust_toml")
            ? "Codex skips the gate in silence until its owner trusts it. To do so, add this to "
                + config
                + ":\n\n"
                + status.string("trust_toml")
            : "Codex does not list the gate. To install it, add this to "
                + config
                + " and ask again:\n\n"
                + toml(command));
  }

  private static String toml(List<String> command) {
    String line = command.stream().map(GateSetup::shellWord).collect(Collectors.joining(" "));
    return """
        [[hooks.PreToolUse]]
        matcher = "%s"
        [[hooks.PreToolUse.hooks]]
        type = "command"
        command = %s
        """
        .formatted(MATCHER, JsonText.of(line));
  }

  /** Asks Codex whether the gate is there and trusted. Its absence is no problem, only a mode. */
  public JsonObject status() {
    var command =
        new Shell.Command(
            List.of("codex", "app-server"),
            Duration.ofSeconds(20),
            Map.of(),
            DIALOGUE.formatted(JsonText.of(machine.home().toString())),
            Optional.of(line -> ForeignJson.parse(line).path("id").asInt() == 2));
    List<JsonNode> hooks =
        machine.shell().run(command).stream()
            .flatMap(output -> output.stdout().lines())
            .flatMap(line -> ForeignJson.elements(ForeignJson.parse(line).at("/result/data")))
            .flatMap(folder -> ForeignJson.elements(folder.path("hooks")))
            .filter(GateSetup::isOurs)
            .toList();
    boolean trusted = hooks.stream().anyMatch(GateSetup::willRun);
    JsonObject.Builder status =
        JsonObject.builder()
            .put("installed", !hooks.isEmpty())
            .put("trusted", trusted)
            .put("mode", trusted ? "gated" : "audited");
    if (!trusted && !hooks.isEmpty()) {
      status.put(
          "trust_toml",
          "[hooks.state.%s]\ntrusted_hash = %s\n"
              .formatted(
                  JsonText.of(hooks.get(0).path("key").asText()),
                  JsonText.of(hooks.get(0).path("currentHash").asText())));
    }
    return status.build();
  }

  private static boolean isOurs(JsonNode hook) {
    return hook.path("eventName").asText().equalsIgnoreCase("preToolUse")
        && OURS.matcher(hook.path("command").asText()).find()
        && hook.path("matcher").asText().equals(MATCHER);
  }

  private static boolean willRun(JsonNode hook) {
    return hook.path("enabled").asBoolean()
        && Set.of("trusted", "managed").contains(hook.path("trustStatus").asText());
  }

  private static String shellWord(String word) {
    return word.matches("[\\w./:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
