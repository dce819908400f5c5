package dev.successor.examples.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A double that calls the tools it is told to. Its claim, which the receipt keeps, says so. */
final class ScriptedChatModel implements ChatModel {
  static final String CLAIM = "SCRIPTED: no model took part in this run.";

  final List<ToolExecutionResultMessage> toolResults = new ArrayList<>();
  final List<ChatRequest> requests = new ArrayList<>();

  private final Iterator<ToolExecutionRequest> script;

  ScriptedChatModel(ToolExecutionRequest... script) {
    this.script = List.of(script).iterator();
  }

  static ToolExecutionRequest call(String tool, String arguments) {
    return ToolExecutionRequest.builder()
        .name(tool)
        .arguments(arguments.replace('\'', '"'))
        .build();
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    requests.add(request);
    ChatMessage last = request.messages().get(request.messages().size() - 1);
    if (last instanceof ToolExecutionResultMessage result) {
      toolResults.add(result);
    }
    AiMessage reply = script.hasNext() ? AiMessage.from(script.next()) : AiMessage.from(CLAIM);
    return ChatResponse.builder().aiMessage(reply).build();
  }
}
