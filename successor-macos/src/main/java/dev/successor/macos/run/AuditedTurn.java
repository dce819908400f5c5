package dev.successor.macos.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.JsonObject;
import dev.successor.internal.Sha256;
import dev.successor.macos.audit.Audit;
import dev.successor.macos.audit.AuditRules;
import dev.successor.macos.audit.CodexEvents;
import dev.successor.macos.audit.Conclusion;
import dev.successor.macos.audit.Evidence;
import dev.successor.macos.audit.ModelReply;
import dev.successor.macos.host.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One launch of Codex that is gated if the owner has set that up, and audited in any case. */
final class AuditedTurn implements Launches.Turn {
  private final Machine machine;
  private final RunFolder folder;
  private final AuditRules rules;
  private final Optional<PendingQuestion> answered;
  private Optional<Audit> audit = Optional.empty();

  AuditedTurn(
      Machine machine, RunFolder folder, AuditRules rules, Optional<PendingQuestion> answered) {
    this.machine = machine;
    this.folder = folder;
    this.rules = rules;
    this.answered = answered;
  }

  /** Returns the audit, once there has been one. */
  Optional<Audit> audit() {
    return audit;
  }

  @Override
  public void begin() {
    answered.ifPresent(
        question -> {
          // From here on the yes is spent, however the turn ends.
          folder.rename(RunFolder.PENDING, RunFolder.PENDING + ".answered");
          folder.rename(RunFolder.REPLY, "reply.turn" + question.turn() + ".json");
          folder.rename(RunFolder.RESULT, "result.turn" + question.turn() + ".json");
        });
    folder.write(RunFolder.SCHEMA, ModelReply.schema());
    ToolCallGate.arm(folder, rules);
  }

  @Override
  public Launches.TurnResult judge(ProcessExit exit) {
    CodexEvents events = CodexEvents.parse(exit.output());
    var verdict =
        new Audit(
            events,
            folder.text(RunFolder.REPLY),
            rules,
            ScreenshotFiles.since(exit.startedAt(), machine),
            exit.problem(events.interruption()).or(() -> wrongSession(events)));
    audit = Optional.of(verdict);
    int turn = answered.map(question -> question.turn() + 1).orElse(1);
    List<JsonNode> decisions = ToolCallGate.decisions(folder);
    boolean hadEffect =
        verdict.mayHaveHadEffect() || answered.filter(PendingQuestion::hadEffect).isPresent();
    JsonObject.Builder result =
        verdict.toJson().toBuilder()
            .remove("target")
            .putAll(copyScreenshots(verdict.evidence().accepted(), turn))
            .put("run_may_have_had_effect", hadEffect)
            .put("enforcement", wasGated(events, decisions) ? "gated" : "audited")
            .put(
                "gate_denied",
                decisions.stream()
                    .filter(one -> !ToolCallGate.allowed(one))
                    .map(AuditedTurn::denial)
                    .toList());
    if (rules.anyApp()) {
      result.putAll(Claim.fields(verdict.claim()));
    }
    // Codex counts a resumed session's tokens from its first turn, so they are not this launch's.
    return new Launches.TurnResult(
        result.build(), events.usage().filter(unused -> answered.isEmpty()));
  }

  private Optional<Conclusion> wrongSession(CodexEvents events) {
    Optional<String> id = events.sessionId().filter(PendingQuestion.SESSION_ID.asMatchPredicate());
    boolean right =
        answered.isPresent() ? answered.map(PendingQuestion::sessionId).equals(id) : id.isPresent();
    return right
        ? Optional.empty()
        : Optional.of(Conclusion.failed("Codex did not report the session that was asked for"));
  }

  private JsonObject copyScreenshots(List<Evidence.Screenshot> shots, int turn) {
    List<String> copies = new ArrayList<>();
    List<String> hashes = new ArrayList<>();
    for (Evidence.Screenshot shot : shots) {
      String name =
          String.format(
              Locale.ROOT,
              "%s/t%d-evidence-%02d-%s",
              RunFolder.SHOTS,
              turn,
              copies.size() + 1,
              shot.fileName());
      byte[] bytes = shot.bytes();
      folder.write(name, bytes);
      copies.add(folder.file(name).toString());
      hashes.add(Sha256.of(bytes));
    }
    return JsonObject.builder().put("evidence", copies).put("evidence_sha256", hashes).build();
  }

  /** A turn was gated if the gate's own log shows that it saw every call that ran. */
  private static boolean wasGated(CodexEvents events, List<JsonNode> decisions) {
    List<String> allowed =
        decisions.stream()
            .filter(ToolCallGate::allowed)
            .map(one -> one.path("code_sha256").asText())
            .collect(Collectors.toCollection(ArrayList::new));
    return !decisions.isEmpty()
        && events.showsOnlyReplCalls()
        && events.calls().stream().allMatch(call -> allowed.remove(Sha256.of(call.code())));
  }

  private static JsonObject denial(JsonNode decision) {
    JsonObject.Builder denial = JsonObject.builder();
    Stream.of("tool", "code", "reason")
        .forEach(name -> denial.put(name, decision.path(name).asText()));
    return denial.build();
  }
}
