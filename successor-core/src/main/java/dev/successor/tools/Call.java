package dev.successor.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Controls;
import dev.successor.api.Progress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One call of a tool, from when it is made until it has been worked on. Thread-safe. */
final class Call {
  private final Tool tool;
  private final JsonNode arguments;
  private final Optional<Controls> knownPage;
  private final Consumer<Progress> listener;
  private final CompletableFuture<ToolResult> result = new CompletableFuture<>();
  private final CompletableFuture<Boolean> cancellation = new CompletableFuture<>();

  Call(Tool tool, JsonNode arguments, Optional<Controls> knownPage, Consumer<Progress> listener) {
    this.tool = tool;
    this.arguments = arguments;
    this.knownPage = knownPage;
    this.listener = listener;
    var unused = result.whenComplete((answer, failure) -> cancellation.complete(failure != null));
  }

  Tool tool() {
    return tool;
  }

  boolean is(Tool.Name name) {
    return tool.key() == name;
  }

  JsonNode arguments() {
    return arguments;
  }

  /** Returns the last page that its caller had been given when it was made. */
  Optional<Controls> knownPage() {
    return knownPage;
  }

  /** Tells whether it asks for a screenshot, or else whether its tool gives one by default. */
  boolean wantsScreenshot() {
    boolean byDefault = tool.schema().at("/properties/screenshot/default").asBoolean();
    return arguments.path("screenshot").asBoolean(byDefault);
  }

  /** Returns the future that the caller holds. Cancelling that cancels the call. */
  CompletableFuture<ToolResult> result() {
    return result;
  }

  /** Has the work stop as soon as it can. The caller still gets its result. */
  void cancel() {
    cancellation.complete(true);
  }

  boolean isCancelled() {
    return cancellation.getNow(false);
  }

  /** Does something on another thread if the call is cancelled before it has its result. */
  void ifCancelled(Runnable action) {
    var unused =
        cancellation.thenAcceptAsync(
            cancelled -> {
              if (cancelled) {
                action.run();
              }
            },
            CallQueue.THREADS);
  }

  void tell(Progress progress) {
    listener.accept(progress);
  }
}
