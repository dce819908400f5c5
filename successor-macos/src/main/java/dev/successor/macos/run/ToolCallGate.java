package dev.successor.macos.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.macos.audit.AuditRules;
import dev.successor.macos.audit.CallChecker;
import dev.successor.macos.audit.CodexEvents;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.audit.ReplCall;
import dev.successor.macos.host.ProcessTree;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The {@code PreToolUse} hook. It finds its run by the folder that Codex works in, replays the
 * turn's events so far, and puts the next call to the audit's own checker. Codex shows a denied
 * call nowhere, so every decision is logged here.
 */
public final class ToolCallGate {
  private static final Set<String> REPLS = Set.of("mcp__node_repl__js", "mcp__cua_repl__js");
  private static final Duration CATCH_UP = Duration.ofSeconds(3);
  private static final AuditRules NO_RUN = new AuditRules(List.of(), "", "", "", "");

  private ToolCallGate() {}

  /** Leaves in a run's folder what the gate must hold the coming turn to. */
  static void arm(RunFolder folder, AuditRules rules) {
    folder.write(
        RunFolder.GATE_RULES,
        JsonObject.builder()
            .put("rules", rules.toJson())
            .put("events_from", folder.size(RunFolder.EVENTS))
            .put("log_from", folder.size(RunFolder.GATE_LOG))
            .put("runner", new ProcessTree(ProcessHandle.current()).format())
            .build());
  }

  /** Returns the decisions of the turn that the gate was last armed for. */
  static List<JsonNode> decisions(RunFolder folder) {
    long from = folder.read(RunFolder.GATE_RULES, armed -> armed.integer("log_from"));
    return new String(folder.bytes(RunFolder.GATE_LOG, from), UTF_8)
        .lines()
        .map(ForeignJson::parse)
        .toList();
  }

  static boolean allowed(JsonNode decision) {
    return decision.path("decision").asText().equals("allow");
  }

  /**
   * Returns why a call must not run, if there is a reason. Any fault of ours is one.
   *
   * @param onlyRuns whether to let a session that is not one of our runs go its own way
   */
  public static Optional<String> objectionTo(String hookInput, boolean onlyRuns) {
    try {
      JsonNode call = ForeignJson.parse(hookInput);
      Require.that(call.path("tool_name").isTextual(), "its input is not a PreToolUse event");
      Optional<RunFolder> run =
          Optional.ofNullable(call.path("cwd").textValue())
              .map(cwd -> new RunFolder(Path.of(cwd)))
              .filter(folder -> folder.has(RunFolder.GATE_RULES) && folder.has(RunFolder.PROFILE));
      if (run.isPresent()) {
        return decide(run.get(), call);
      }
      return onlyRuns ? Optional.empty() : judge(new CallChecker(NO_RUN), call);
    } catch (SuccessorException e) {
      return Optional.of("the gate cannot judge this call: " + e.getMessage());
    } catch (IOException | RuntimeException e) {
      return Optional.of("the gate failed with " + e.getClass().getName());
    }
  }

  private static synchronized Optional<String> decide(RunFolder folder, JsonNode call)
      throws IOException {
    // Closing any descriptor of a file drops its lock, so the lock has a file of its own.
    try (var lockFile =
            FileChannel.open(
                folder.file("gate.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock held = lockFile.lock()) {
      Optional<String> objection = inRun(folder, call);
      String code = call.path("tool_input").path("code").asText();
      JsonObject entry =
          JsonObject.builder()
              .put("time", InstantSource.system().instant().toString())
              .put("tool", ForeignJson.excerpt(call.path("tool_name").asText()))
              .put("code", Text.bounded(code, 2000))
              .put("code_sha256", Sha256.of(code))
              .put("decision", objection.isPresent() ? "deny" : "allow")
              .put("reason", objection.orElse(null))
              .build();
      Files.writeString(
          folder.file(RunFolder.GATE_LOG),
          entry + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      return objection;
    }
  }

  private static Optional<String> inRun(RunFolder folder, JsonNode call) {
    JsonObject armed = folder.read(RunFolder.GATE_RULES, json -> json);
    if (!ProcessTree.parse(armed.string("runner")).isAlive()) {
      return Optional.of("the runner that started this session is gone");
    }
    long allowed = decisions(folder).stream().filter(ToolCallGate::allowed).count();
    long start = System.nanoTime();
    do {
      // Codex writes its events a moment after they happen, and no call may be judged by an old
      // tree.
      byte[] events = folder.bytes(RunFolder.EVENTS, armed.integer("events_from"));
      List<ReplCall> earlier = CodexEvents.parse(new String(events, UTF_8)).calls();
      if (earlier.stream().filter(one -> one.state() != ReplCall.State.UNFINISHED).count()
          >= allowed) {
        var checker = new CallChecker(AuditRules.fromJson(armed.object("rules")));
        earlier.forEach(checker::follow);
        return judge(checker, call);
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    } while (System.nanoTime() - start < CATCH_UP.toNanos());
    return Optional.of("an earlier call is still running; make one call at a time");
  }

  private static Optional<String> judge(CallChecker checker, JsonNode call) {
    JsonNode input = call.path("tool_input");
    if (!REPLS.contains(call.path("tool_name").asText()) || !input.path("code").isTextual()) {
      return Optional.of("only the REPL's js tool may be used");
    }
    return checker.objectionTo(input.path("code").asText(), input.path("title").asText());
  }
}
