package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.spi.ComputerRequest;
import java.util.List;
import java.util.Optional;

/** Decides and answers every request of one computer's pages. Thread-safe. */
public final class Router implements AutoCloseable {
  private static final String INLINE_ORIGIN = "https://task.successor.invalid";

  private final ComputerRequest computer;

  /** Makes the router for one computer. */
  public Router(ComputerRequest computer) {
    this.computer = computer;
  }

  /** Returns the rules and limits that shape a run, for its manifest. */
  public static JsonObject settings() {
    return JsonObject.builder().put("inline_origin", INLINE_ORIGIN).build();
  }

  /** Returns the URL of the task's first page. */
  public String startUrl() {
    return computer.task().startUrl().orElse(INLINE_ORIGIN + "/");
  }

  /** Tells whether a tab may go to a URL. */
  public boolean allowsPage(String url) {
    return computer.task().html().isPresent()
        && url.replaceFirst("[?#].*", "").equals(INLINE_ORIGIN + "/");
  }

  /** Answers or refuses a request, and records which. It blocks for a bounded time. */
  public PageResponse serve(PageRequest request) throws InterruptedException {
    Optional<String> html = computer.task().html();
    if (html.isPresent() && request.method().equals("GET") && allowsPage(request.url())) {
      var type = new Header("Content-Type", "text/html; charset=utf-8");
      return PageResponse.of(200, List.of(type), html.get().getBytes(UTF_8));
    }
    String reason = "the URL is not listed in the task";
    computer.traffic().refused(request.method(), request.url(), reason);
    return PageResponse.refused(403, reason);
  }

  /** Fails the requests in progress and lets go of all connections. */
  @Override
  public void close() {}
}
