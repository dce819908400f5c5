package dev.successor.macos.setup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.internal.Require;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import dev.successor.macos.host.SmallFiles;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The active Codex profile, which is only ever read. */
public record CodexProfile(Machine machine) {
  /** A row of {@code codex features list}. */
  public record Feature(String stage, boolean enabled, String raw) {}

  private static final Pattern FEATURE = Pattern.compile("(\\S++)\\s++(.+?)\\s++(true|false)\\s*+");

  /** Returns the settings file. */
  public Path configFile() {
    return machine.codexHome().resolve("config.toml");
  }

  /** Returns where the helper is installed. */
  public Path helper() {
    return machine.codexHome().resolve("computer-use/Codex Computer Use.app");
  }

  /** Returns the settings, which are empty if there is no file, or throws why it is unreadable. */
  public JsonNode config() {
    try {
      return new TomlMapper().readTree(SmallFiles.text(configFile()));
    } catch (NoSuchFileException none) {
      return MissingNode.getInstance();
    } catch (JsonProcessingException e) {
      // The parser's own message may quote the line, and the line may hold a key.
      String where = e.getLocation() == null ? "" : " near line " + e.getLocation().getLineNr();
      throw Require.invalid(configFile() + " is not valid TOML" + where);
    } catch (IOException e) {
      throw Require.invalid(configFile() + ": " + FileErrors.reason(e));
    }
  }

  /** Asks Codex for its features. There are none if it does not answer. */
  public Map<String, Feature> features() {
    Map<String, Feature> features = new HashMap<>();
    machine.run("codex", "features", "list").filter(Shell.Output::succeeded).stream()
        .flatMap(output -> output.stdout().lines())
        .filter(line -> line.length() < 300)
        .map(FEATURE::matcher)
        .filter(Matcher::matches)
        .forEach(
            row ->
                features.put(
                    row.group(1),
                    new Feature(row.group(2), row.group(3).equals("true"), row.group().strip())));
    return features;
  }

  /** Tells whether the owner has switched a bundled plugin off. */
  public static boolean isOff(JsonNode config, String plugin) {
    return !config.path("plugins").path(plugin + "@openai-bundled").path("enabled").asBoolean(true);
  }

  /** Says where a model call would go, and so who would be billed. */
  CheckReport routing(Optional<String> modelOverride, boolean allowDirect) {
    JsonObject.Builder overrides = JsonObject.builder();
    modelOverride.ifPresent(model -> overrides.put("model", model));
    JsonObject.Builder routing =
        JsonObject.builder()
            .put("config", configFile().toString())
            .put("overrides", overrides.build());
    Stream.of("model", "model_provider", "base_url", "direct", "parse_error")
        .forEach(name -> routing.put(name, null));
    JsonNode config;
    try {
      config = config();
    } catch (SuccessorException e) {
      return CheckReport.of(routing.put("parse_error", e.getMessage())).withProblem(e.getMessage());
    }
    String provider = config.path("model_provider").textValue();
    Optional<String> url =
        Optional.ofNullable(provider)
            .map(name -> config.path("model_providers").path(name).path("base_url").textValue());
    boolean direct = url.isEmpty() && (provider == null || provider.equals("openai"));
    CheckReport report =
        CheckReport.of(
            routing
                .put("model", modelOverride.orElse(config.path("model").textValue()))
                .put("model_provider", provider)
                .put("base_url", url.map(CodexProfile::withoutCredentials).orElse(null))
                .put("direct", direct));
    if (config.has("profile")) {
      return report.withProblem(
          configFile() + " selects a profile, whose routing cannot be read from its top level");
    }
    if (direct && !allowDirect) {
      return report.withProblem(
          "the profile names no model provider, so calls would bill the signed-in account directly; if the owner wants that, pass --allow-direct");
    }
    return direct || url.isPresent()
        ? report
        : report.withProblem(
            "the model provider " + provider + " has no base_url in " + configFile());
  }

  private static String withoutCredentials(String url) {
    return url.replaceFirst("//[^/]*@", "//").replaceFirst("(?s)[?#].*", "");
  }
}
