package dev.successor.macos.run;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The arguments of a headless Codex. The prompt goes on standard input, out of sight of ps. */
public final class CodexCommand {
  // A shell, a sub-agent and the image viewer all reach where the record cannot see, and a daemon
  // outlives a timeout.
  private static final List<String> COMMON =
      List.of(
          "--skip-git-repo-check", "--json",
          "--disable", "shell_tool",
          "-c", "agents.enabled=false",
          "-c", "features.view_image=false",
          "-c", "features.daemon_auto_start=false",
          "-c", "sandbox_mode=\"read-only\"");

  private CodexCommand() {}

  /** Returns the command that starts a session. */
  public static List<String> start(RunFolder folder, List<String> options) {
    return join(
        List.of("codex", "exec", "-C", folder.path().toString(), "--sandbox", "read-only"),
        options);
  }

  static List<String> resume(String sessionId, List<String> options) {
    return join(List.of("codex", "exec", "resume", sessionId), options);
  }

  /** Returns the options of an audited turn. */
  static List<String> options(RunFolder folder, LaunchSettings settings) {
    List<String> options = new ArrayList<>();
    settings
        .effort()
        .ifPresent(effort -> options.addAll(List.of("-c", "model_reasoning_effort=" + effort)));
    settings.model().ifPresent(name -> options.add("--model=" + name));
    options.addAll(List.of("--output-schema", folder.file(RunFolder.SCHEMA).toString()));
    options.addAll(List.of("-o", folder.file(RunFolder.REPLY).toString()));
    return options;
  }

  private static List<String> join(List<String> start, List<String> options) {
    return Stream.of(start, COMMON, options, List.of("-")).flatMap(List::stream).toList();
  }
}
