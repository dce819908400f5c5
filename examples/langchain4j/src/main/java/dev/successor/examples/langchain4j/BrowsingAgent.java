package dev.successor.examples.langchain4j;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.tools.BrowserTools;
import java.nio.file.Path;

/** Gives a task to a LangChain4j agent, with any of that library's models. */
final class BrowsingAgent {
  interface Agent {
    @UserMessage("Use the browser, then say briefly what you did. {{goal}}")
    String pursue(@V("goal") String goal);
  }

  private BrowsingAgent() {}

  static Outcome run(Successor successor, ChatModel model, Task task, Path output) {
    try (Session session = successor.openUnattended(successor.prepare(task), output)) {
      BrowserTools tools = BrowserTools.over(session);
      Agent agent =
          AiServices.builder(Agent.class)
              .chatModel(model)
              .systemMessage(tools.instructions())
              .tools(LangChainTools.of(tools))
              .maxToolCallingRoundTrips(3 * task.maxTurns()) // the session cannot count these
              .build();
      return session.complete(agent.pursue(task.goal()));
    }
  }
}
