package dev.successor.examples.langchain4j;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.successor.Session;
import dev.successor.api.Controls;
import dev.successor.api.Step;
import dev.successor.api.StepResult;

/**
 * A session as LangChain4j's tools. The session, not the agent, keeps the limits and the record.
 */
final class BrowserTools {
  private final Session session;
  private Controls seen;

  BrowserTools(Session session) {
    this.session = session;
    this.seen = session.controls();
  }

  @Tool("Reads the page. Controls are in square brackets, each with an ID such as t1.")
  String look() {
    seen = session.controls();
    return seen.toText();
  }

  @Tool("Clicks a control, and reads the page again.")
  String click(@P(name = "id") String id) {
    return take(Step.click(id));
  }

  @Tool("Replaces the text of a field, and reads the page again.")
  String type(@P(name = "id") String id, @P(name = "text") String text) {
    return take(Step.type(id, text));
  }

  @Tool("Scrolls down, and reads the page again.")
  String scrollDown() {
    return take(Step.scrollDown());
  }

  private String take(Step step) {
    StepResult result = session.act(seen, step);
    if (session.outcome().isPresent()) {
      return result + ". The run is over: call no more tools.";
    }
    if (result.error().isPresent()) {
      return result + "\n" + look();
    }
    seen = result.next();
    return seen.toText();
  }
}
