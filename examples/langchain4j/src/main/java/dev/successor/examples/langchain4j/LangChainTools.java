package dev.successor.examples.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.successor.tools.BrowserTools;
import dev.successor.tools.Tool;
import dev.successor.tools.ToolResult;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Successor's tools as LangChain4j's, screenshots included. */
final class LangChainTools implements ToolExecutor {
  private final BrowserTools tools;

  private LangChainTools(BrowserTools tools) {
    this.tools = tools;
  }

  static Map<ToolSpecification, ToolExecutor> of(BrowserTools tools) {
    Map<ToolSpecification, ToolExecutor> all = new LinkedHashMap<>();
    for (Tool tool : tools.tools()) {
      String json =
          "{\"name\": \"" + tool.name() + "\", \"parameters\": " + tool.inputSchema() + "}";
      all.put(
          ToolSpecification.fromJson(json).toBuilder().description(tool.description()).build(),
          new LangChainTools(tools));
    }
    return all;
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, InvocationContext context) {
    ToolResult result = tools.call(request.name(), request.arguments());
    List<Content> contents = new ArrayList<>(List.of(TextContent.from(result.text())));
    result
        .png()
        .map(Base64.getEncoder()::encodeToString)
        .ifPresent(png -> contents.add(ImageContent.from(png, "image/png")));
    return ToolExecutionResult.builder().resultContents(contents).isError(result.isError()).build();
  }

  @Override
  public String execute(ToolExecutionRequest request, Object memoryId) {
    return tools.call(request.name(), request.arguments()).text();
  }
}
