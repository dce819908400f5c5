package dev.successor.macos.delegation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.SuccessorException;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.host.Background;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import dev.successor.macos.host.SmallFiles;
import dev.successor.macos.setup.CodexProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Asks each harness about itself. A program on the PATH proves nothing. Their answers may hold an
 * address or part of a key, so only conclusions are kept.
 */
public record HarnessDetector(Machine machine) {
  private static final Pattern LOGGED_IN = Pattern.compile("(?im)^\\s*logged in");

  /** Returns the installed harnesses, Codex first. */
  public List<DetectedHarness> probe() {
    if (!machine.isMac()) {
      return List.of();
    }
    CompletableFuture<Optional<DetectedHarness>> claude = Background.call(this::claude);
    return Stream.of(codex(), claude.join()).flatMap(Optional::stream).toList();
  }

  private Optional<DetectedHarness> codex() {
    var profile = new CodexProfile(machine);
    CompletableFuture<Map<String, CodexProfile.Feature>> features =
        Background.call(profile::features);
    Optional<Shell.Output> login = machine.run("codex", "login", "status");
    if (login.isEmpty()) {
      return Optional.empty();
    }
    List<Surface> surfaces = new ArrayList<>();
    String remedy = "enable the Computer Use or Chrome plugin in the Codex app";
    try {
      JsonNode config = profile.config();
      // The feature reads as enabled even where no helper could ever run.
      if (isOn(features.join(), "computer_use")
          && !CodexProfile.isOff(config, "computer-use")
          && Files.isDirectory(profile.helper())) {
        surfaces.add(Surface.DESKTOP);
      }
      if (isOn(features.join(), "browser_use_external")
          && !CodexProfile.isOff(config, "chrome")
          && hasChromeHost("com.openai.codexextension")) {
        surfaces.add(Surface.CHROME);
      }
    } catch (SuccessorException unreadable) {
      remedy = "mend its settings: " + unreadable.getMessage();
    }
    boolean signedIn = login.get().succeeded() && LOGGED_IN.matcher(login.get().text()).find();
    return Optional.of(
        new DetectedHarness(
            "codex",
            signedIn,
            List.copyOf(surfaces),
            /* chromeNeedsFlag= */ false,
            remedy(signedIn, "codex login", surfaces, remedy)));
  }

  private Optional<DetectedHarness> claude() {
    Optional<String> answer = machine.run("claude", "auth", "status").map(Shell.Output::text);
    if (answer.isEmpty()) {
      return Optional.empty();
    }
    int start = answer.get().indexOf('{');
    int end = answer.get().lastIndexOf('}');
    boolean signedIn =
        start >= 0
            && end > start
            && ForeignJson.parse(answer.get().substring(start, end + 1))
                .path("loggedIn")
                .booleanValue();
    JsonNode settings = claudeSettings();
    boolean chrome =
        settings.path("cachedChromeExtensionInstalled").booleanValue()
            && hasChromeHost("com.anthropic.claude_code_browser_extension");
    List<Surface> surfaces = chrome ? List.of(Surface.CHROME) : List.of();
    return Optional.of(
        new DetectedHarness(
            "claude",
            signedIn,
            surfaces,
            chrome && !settings.path("claudeInChromeDefaultEnabled").booleanValue(),
            remedy(
                signedIn,
                "claude auth login",
                surfaces,
                "install the Claude in Chrome extension, then run /chrome in Claude Code")));
  }

  private JsonNode claudeSettings() {
    try {
      return ForeignJson.parse(
          SmallFiles.text(
              machine
                  .folder("CLAUDE_CONFIG_DIR")
                  .orElseGet(machine::home)
                  .resolve(".claude.json")));
    } catch (IOException none) {
      return MissingNode.getInstance();
    }
  }

  private boolean hasChromeHost(String name) {
    return Files.isReadable(
        machine
            .home()
            .resolve(
                "Library/Application Support/Google/Chrome/NativeMessagingHosts/"
                    + name
                    + ".json"));
  }

  private static boolean isOn(Map<String, CodexProfile.Feature> features, String name) {
    return Optional.ofNullable(features.get(name))
        .filter(CodexProfile.Feature::enabled)
        .isPresent();
  }

  private static Optional<String> remedy(
      boolean signedIn, String login, List<Surface> surfaces, String setup) {
    if (!signedIn) {
      return Optional.of("sign in with `" + login + "`");
    }
    return surfaces.isEmpty() ? Optional.of(setup) : Optional.empty();
  }
}
