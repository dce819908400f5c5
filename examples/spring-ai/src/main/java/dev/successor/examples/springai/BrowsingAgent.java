package dev.successor.examples.springai;

import static java.util.Objects.requireNonNull;

import dev.successor.tools.BrowserTools;
import dev.successor.tools.Tool;
import dev.successor.tools.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeTypeUtils;

/** Gives a goal to any of Spring AI's chat models that calls tools. */
final class BrowsingAgent {
  // The session cannot count the calls to the model.
  private static final int MAX_CALLS = 50;

  private record Callback(BrowserTools tools, Tool tool, Consumer<Message> pictures)
      implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
      return ToolDefinition.builder()
          .name(tool.name())
          .description(tool.description())
          .inputSchema(tool.inputSchema())
          .build();
    }

    // A tool's answer is only text here, so its screenshot follows as a message.
    @Override
    public String call(String arguments) {
      ToolResult result = tools.call(tool.name(), arguments);
      result
          .png()
          .map(png -> new Media(MimeTypeUtils.IMAGE_PNG, new ByteArrayResource(png)))
          .ifPresent(
              png -> pictures.accept(UserMessage.builder().text("The screen:").media(png).build()));
      return result.text();
    }
  }

  private BrowsingAgent() {}

  /** Returns what the model says that it did. */
  static String pursue(String goal, BrowserTools tools, ChatModel model) {
    List<Message> pictures = new ArrayList<>();
    List<ToolCallback> callbacks =
        tools.tools().stream()
            .<ToolCallback>map(tool -> new Callback(tools, tool, pictures::add))
            .toList();
    ChatOptions options =
        ((ToolCallingChatOptions) model.getOptions()).mutate().toolCallbacks(callbacks).build();
    ToolCallingManager manager = ToolCallingManager.builder().build();
    List<Message> history = List.of(new SystemMessage(tools.instructions()), new UserMessage(goal));
    for (int calls = 0; calls < MAX_CALLS; calls++) {
      // Only the newest screenshots are sent.
      ChatResponse reply =
          model.call(
              new Prompt(Stream.concat(history.stream(), pictures.stream()).toList(), options));
      if (!reply.hasToolCalls()) {
        return requireNonNull(requireNonNull(reply.getResult()).getOutput().getText());
      }
      pictures.clear();
      history = manager.executeToolCalls(new Prompt(history, options), reply).conversationHistory();
    }
    throw new IllegalStateException("the model did not finish in " + MAX_CALLS + " calls");
  }
}
