package dev.successor.examples.adk;

import com.google.adk.JsonBaseModel;
import com.google.adk.agents.Instruction;
import com.google.adk.agents.LlmAgent;
import com.google.adk.agents.RunConfig;
import com.google.adk.models.BaseLlm;
import com.google.adk.models.LlmRequest;
import com.google.adk.runner.InMemoryRunner;
import com.google.adk.tools.BaseTool;
import com.google.adk.tools.ToolContext;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionDeclaration;
import com.google.genai.types.Part;
import dev.successor.tools.BrowserTools;
import dev.successor.tools.Tool;
import dev.successor.tools.ToolResult;
import io.reactivex.rxjava3.core.Single;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Gives a goal to an agent of Google's ADK, with any of that library's models. */
final class BrowsingAgent {
  // The session cannot count the calls to the model.
  private static final int MAX_CALLS = 50;

  private static final class AdkTool extends BaseTool {
    private final BrowserTools tools;
    private final Tool tool;
    private final Queue<Part> pictures;

    AdkTool(BrowserTools tools, Tool tool, Queue<Part> pictures) {
      super(tool.name(), tool.description());
      this.tools = tools;
      this.tool = tool;
      this.pictures = pictures;
    }

    @Override
    public Optional<FunctionDeclaration> declaration() {
      String json = "{\"parametersJsonSchema\": " + tool.inputSchema() + "}";
      return Optional.of(
          FunctionDeclaration.fromJson(json).toBuilder()
              .name(name())
              .description(description())
              .build());
    }

    @Override
    public Single<Map<String, Object>> runAsync(
        Map<String, Object> arguments, ToolContext context) {
      ToolResult result = tools.call(name(), JsonBaseModel.toJsonString(arguments));
      result.png().ifPresent(png -> pictures.add(Part.fromBytes(png, "image/png")));
      return Single.just(Map.of(result.isError() ? "error" : "output", result.text()));
    }
  }

  private BrowsingAgent() {}

  /** Returns what the model says that it did. */
  static String pursue(String goal, BrowserTools tools, BaseLlm model) {
    Queue<Part> pictures = new ConcurrentLinkedQueue<>();
    LlmAgent agent =
        LlmAgent.builder()
            .name("browser")
            .model(model)
            // A plain instruction would have its braces taken for ADK's own placeholders.
            .instruction(new Instruction.Provider(context -> Single.just(tools.instructions())))
            .tools(tools.tools().stream().map(tool -> new AdkTool(tools, tool, pictures)).toList())
            .beforeModelCallbackSync(
                (context, request) -> {
                  show(pictures, request);
                  return Optional.empty();
                })
            .build();
    RunConfig limits = RunConfig.builder().maxLlmCalls(MAX_CALLS).autoCreateSession(true).build();
    return new InMemoryRunner(agent)
        .runAsync("host", "task", Content.fromParts(Part.fromText(goal)), limits)
        .blockingLast()
        .stringifyContent();
  }

  // A tool's answer is only a map here, so its screenshot is added to the next request alone.
  private static void show(Queue<Part> pictures, LlmRequest.Builder request) {
    List<Content> contents = new ArrayList<>(request.build().contents());
    for (Part picture = pictures.poll(); picture != null; picture = pictures.poll()) {
      contents.add(Content.fromParts(picture));
    }
    request.contents(contents);
  }
}
