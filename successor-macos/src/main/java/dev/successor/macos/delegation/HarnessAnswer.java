package dev.successor.macos.delegation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.JsonObject;
import dev.successor.macos.audit.CodexEvents;
import dev.successor.macos.audit.Conclusion;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.audit.Status;
import dev.successor.macos.run.Claim;
import dev.successor.macos.run.Launches;
import dev.successor.macos.run.ProcessExit;
import dev.successor.spi.Usage;
import java.util.List;
import java.util.Optional;

/**
 * What an unaudited harness says of its own work, which is all that its result can rest on.
 *
 * @param said its last words
 * @param failure why it says that it did not finish
 * @param deniedTools the tools that its own permissions kept it from using
 * @param usage the tokens, if it reported them
 */
record HarnessAnswer(
    String said, Optional<String> failure, List<String> deniedTools, Optional<Usage> usage) {
  private static final int MAX_TOOLS = 20;

  static HarnessAnswer ofCodex(String output) {
    CodexEvents events = CodexEvents.parse(output);
    return new HarnessAnswer(
        events.lastMessage().orElse(""), events.interruption(), List.of(), events.usage());
  }

  static HarnessAnswer ofClaude(String output) {
    JsonNode printed = ForeignJson.parse(output);
    // With its verbose setting on, Claude prints an array of all its messages.
    List<JsonNode> results =
        printed.isArray()
            ? ForeignJson.elements(printed)
                .filter(message -> message.path("type").asText().equals("result"))
                .toList()
            : List.of(printed);
    JsonNode last = results.isEmpty() ? MissingNode.getInstance() : results.get(results.size() - 1);
    String said = last.path("result").asText();
    String why = said.isBlank() ? last.path("subtype").asText("it printed no result") : said;
    return new HarnessAnswer(
        said,
        last.path("is_error").asBoolean(true)
            ? Optional.of("Claude did not report success: " + ForeignJson.excerpt(why))
            : Optional.empty(),
        results.stream()
            .flatMap(result -> ForeignJson.elements(result.path("permission_denials")))
            .map(denial -> ForeignJson.excerpt(denial.path("tool_name").asText("an unnamed tool")))
            .distinct()
            .limit(MAX_TOOLS)
            .toList(),
        Optional.empty());
  }

  /** Returns what the launch came to. */
  Launches.TurnResult judge(ProcessExit exit) {
    JsonObject result =
        Claim.fields(said).toBuilder()
            .put("permission_denials", deniedTools)
            .put("may_have_had_effect", true)
            .build();
    return new Launches.TurnResult(
        Launches.concluded(result, exit.problem(failure).orElseGet(this::conclusion)), usage);
  }

  private Conclusion conclusion() {
    if (failure.isPresent()) {
      return Conclusion.failed(failure.get());
    }
    if (said.contains(Claim.NEEDS_THE_PERSON)) {
      return Conclusion.blocked(said.substring(said.indexOf(Claim.NEEDS_THE_PERSON)));
    }
    if (!deniedTools.isEmpty()) {
      return Conclusion.blocked(
          "the harness's own permissions denied it "
              + String.join(", ", deniedTools)
              + "; only the owner can allow that, in its settings");
    }
    return said.isBlank()
        ? Conclusion.failed("the harness said nothing")
        : new Conclusion(Status.DONE, "");
  }
}
