package dev.successor.provider.chat;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.core.provider.ModelText;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Text;
import dev.successor.spi.Briefing;
import dev.successor.tools.BrowserTools;
import dev.successor.tools.Tool;
import dev.successor.tools.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The tools that one run's model is offered: the library's, and one to finish with. */
final class Toolbox {
  static final int MAX_CALLS = 20;

  private static final String FINISH = "finish";

  /** It hands its steps to a decider, and here the model is the only one. */
  private static final String WITHHELD = "computer_run";

  /** What came of a turn's calls: a text for each, and the newest screenshot that was asked for. */
  record Results(List<String> texts, Optional<byte[]> png) {}

  private final BrowserTools tools;
  private final boolean pictures;

  /** The result's schema, if it is of an object and so can be a function's parameters. */
  private final Optional<JsonNode> resultFields;

  Toolbox(BrowserTools tools, boolean pictures, Briefing briefing) {
    this.tools = tools;
    this.pictures = pictures;
    resultFields =
        briefing
            .resultSchema()
            .map(Wire::readExactly)
            .filter(schema -> Wire.scalar(schema.path("type")).equals("object"));
  }

  String instructions() {
    return Prompts.PROTOCOL.formatted(tools.instructions(), MAX_CALLS);
  }

  void declareIn(ArrayNode list) {
    for (Tool tool : offered()) {
      JsonNode schema = Wire.read(tool.inputSchema());
      if (!pictures) {
        schema.withObject("/properties").remove("screenshot");
      }
      // The session holds a reply's calls to the page before it, so several steps can come at once.
      if (tool.name().equals("computer_act")) {
        schema.withObject("/properties").remove("observationId");
        ((ObjectNode) schema).putArray("required").add("operation");
      }
      list.add(function(tool.name(), tool.description(), schema));
    }
    list.add(
        function(
            FINISH,
            Prompts.FINISH,
            resultFields.orElseGet(() -> Wire.read(Prompts.FINISH_WITH_SUMMARY))));
  }

  /** Returns the final answer in a message, if it is one. */
  Optional<String> finalAnswer(AssistantMessage message) {
    List<ToolCall> calls = message.calls();
    if (calls.size() > 1 || !calls.stream().allMatch(call -> call.name().equals(FINISH))) {
      return Optional.empty();
    }
    String answer = calls.isEmpty() ? message.words() : summary(calls.get(0));
    return Optional.of(answer).filter(text -> !Text.isBlank(Text.bounded(text, 4000)));
  }

  Results firstLook() {
    ToolResult page = tools.look(pictures);
    return new Results(List.of(defused(page.text())), page.png());
  }

  /** Does calls in order until one fails. Only the last page that they lead to is shown. */
  Results run(List<ToolCall> calls) throws InterruptedException {
    List<String> texts = new ArrayList<>();
    Optional<byte[]> png = Optional.empty();
    Runnable dropLastPage = () -> {};
    BiFunction<String, String, ToolResult> reply = tools.callsOfOneReply();
    boolean failed = false;
    for (ToolCall call : calls) {
      Optional<Tool> tool =
          offered().stream().filter(it -> it.name().equals(call.name())).findAny();
      if (failed || texts.size() >= MAX_CALLS) {
        texts.add(failed ? Prompts.SKIPPED : Prompts.TOO_MANY);
      } else if (tool.isEmpty()) {
        texts.add(whyNot(call, calls.size()));
        failed = true;
      } else {
        ToolResult result = reply.apply(call.name(), call.arguments());
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        int place = texts.size();
        texts.add(defused(result.text()));
        failed = result.isError();
        if (!failed && !tool.get().isReadOnly()) {
          dropLastPage.run();
          dropLastPage = () -> texts.set(place, defused(result.textWithoutPage()));
          png = Optional.empty();
        }
        png = pictures && result.png().isPresent() ? result.png() : png;
      }
    }
    return new Results(List.copyOf(texts), png);
  }

  private String whyNot(ToolCall call, int calls) {
    if (call.name().equals(FINISH)) {
      return calls > 1 ? Prompts.NOT_ALONE : Prompts.NO_SUMMARY;
    }
    return Prompts.NO_SUCH_TOOL.formatted(
        Stream.concat(offered().stream().map(Tool::name), Stream.of(FINISH))
            .collect(joining(", ")));
  }

  private String summary(ToolCall finish) {
    if (resultFields.isPresent()) {
      return finish.arguments().isBlank() ? "{}" : finish.arguments();
    }
    return ModelText.summaryIn(finish.arguments());
  }

  private List<Tool> offered() {
    return tools.tools().stream().filter(tool -> !tool.name().equals(WITHHELD)).toList();
  }

  /**
   * Keeps a page from spelling a chat template's control tokens. Its words are quoted as JSON
   * strings, so this escape changes nothing that a model would type back.
   */
  private static String defused(String text) {
    return text.replace("<", "\\u003c");
  }

  private static JsonNode function(String name, String description, JsonNode parameters) {
    ObjectNode tool = Wire.object().put("type", "function");
    tool.putObject("function")
        .put("name", name)
        .put("description", description)
        .set("parameters", parameters);
    return tool;
  }
}
