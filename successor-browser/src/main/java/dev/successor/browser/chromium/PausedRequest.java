package dev.successor.browser.chromium;

import static dev.successor.browser.devtools.Connection.BROWSER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.browser.network.Header;
import dev.successor.browser.network.Interest;
import dev.successor.browser.network.Keeping;
import dev.successor.browser.network.PageRequest;
import dev.successor.browser.network.PageResponse;
import dev.successor.internal.Text;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A request that the browser holds until it is answered, or its page gives it up. Thread-safe. */
final class PausedRequest implements Interest {
  static final int MAX_URL = 2_048;

  private static final int OVERHEAD_BYTES = 4_000;
  private static final Set<String> SCRIPTED = Set.of("XHR", "Fetch", "EventSource", "Ping");

  private final Connection connection;
  private final String id;
  private final String load;
  private final String frame;
  private final String type;
  private final PageRequest request;
  private final int bytes;
  private final boolean isDownloadLink;
  private volatile Keeping keeping = Keeping.NEVER;
  private final CompletableFuture<Boolean> lost = new CompletableFuture<>();
  private final CountDownLatch decided = new CountDownLatch(1);
  private volatile boolean isAnswered;
  private volatile BooleanSupplier takesStream = () -> false;

  PausedRequest(Connection connection, Event event) {
    this.connection = connection;
    JsonNode json = event.params().path("request");
    List<Header> headers = new ArrayList<>();
    json.path("headers")
        .properties()
        .forEach(field -> headers.add(new Header(field.getKey(), field.getValue().asText())));
    id = event.id("/requestId");
    load = event.params().has("networkId") ? event.id("/networkId") : id;
    frame = event.id("/frameId");
    type = event.id("/resourceType");
    request =
        new PageRequest(
            json.path("method").asText(), json.path("url").asText(), headers, body(json));
    // No page follows the progress of a link's download, or says what it would accept.
    isDownloadLink =
        isDocument() && id.equals(load) && headers.stream().noneMatch(h -> h.is("Accept"));
    bytes =
        OVERHEAD_BYTES
            + request.method().length()
            + request.url().length()
            + headers.stream().mapToInt(h -> h.name().length() + h.value().length() + 100).sum()
            + request.body().map(body -> body.length).orElse(0);
  }

  private static Optional<byte[]> body(JsonNode request) {
    JsonNode parts = request.path("postDataEntries");
    if (parts.isEmpty() && request.path("hasPostData").asBoolean()) {
      return Optional.empty();
    }
    var body = new ByteArrayOutputStream();
    for (JsonNode part : parts) {
      if (!part.has("bytes")) {
        return Optional.empty();
      }
      body.writeBytes(Base64.getDecoder().decode(part.path("bytes").asText()));
    }
    return Optional.of(body.toByteArray());
  }

  PageRequest request() {
    return request;
  }

  /** Returns the ID under which the page reports its progress. */
  String load() {
    return load;
  }

  String frame() {
    return frame;
  }

  /** Returns about how much memory it takes. */
  int bytes() {
    return bytes;
  }

  /** Returns the browser's name for the kind of thing that is asked for. */
  String type() {
    return type;
  }

  void takeStreamIf(BooleanSupplier condition) {
    takesStream = condition;
  }

  @Override
  public boolean takesStream() {
    return takesStream.getAsBoolean();
  }

  boolean isDocument() {
    return type.equals("Document");
  }

  /** Tells whether a script asked for it, and not an image, a style sheet or the like. */
  boolean isScripted() {
    return SCRIPTED.contains(type);
  }

  /** Lets its answer be a download, if it is of a kind that can be. */
  void allowDownload(boolean isForTab) {
    if (isDownloadLink) {
      keeping = Keeping.ALWAYS;
    } else if (isDocument()) {
      keeping = isForTab ? Keeping.IF_FILE_OR_PDF : Keeping.IF_FILE;
    }
  }

  @Override
  public Keeping keeping() {
    return keeping;
  }

  String shortUrl() {
    return Text.bounded(request.url(), MAX_URL);
  }

  @Override
  public boolean isLost() {
    return lost.isDone();
  }

  @Override
  public void whenLost(Runnable task) {
    var unused = lost.thenRun(task);
  }

  @Override
  public boolean confirm() throws InterruptedException {
    Reply answer = probe();
    connection.await(answer::isDone, Deadline.CALL_MILLIS);
    decided.countDown();
    return answer.isDone() && !isForgotten(answer);
  }

  /** Waits until a write has been let go, refused or given up. */
  void awaitDecision(long millis) throws InterruptedException {
    var unused = decided.await(millis, TimeUnit.MILLISECONDS);
  }

  /**
   * Asks whether the browser still holds it. No event says that a request has gone with its
   * document, nor which ones outlive it, as a beacon does. This command always fails before a
   * response, and fails differently once the request is gone.
   */
  Reply probe() {
    Reply answer = connection.send(BROWSER, "Fetch.getResponseBody", Map.of("requestId", id));
    answer.whenDone(
        () -> {
          if (isForgotten(answer) && !isAnswered) {
            lost.complete(true);
          }
        });
    return answer;
  }

  private static boolean isForgotten(Reply probe) {
    return probe.hasInvalidParameters();
  }

  Reply fulfill(PageResponse response) {
    // Chromium refuses a status whose phrase it does not know.
    return fulfill(response, response.status() == 200 ? "OK" : "Status " + response.status());
  }

  Reply fulfill(PageResponse response, String statusText) {
    List<Map<String, String>> headers =
        response.headers().stream().map(h -> Map.of("name", h.name(), "value", h.value())).toList();
    return answer(
        "Fetch.fulfillRequest",
        Map.of(
            "requestId",
            id,
            "responseCode",
            response.status(),
            "responsePhrase",
            statusText,
            "responseHeaders",
            headers,
            "body",
            response.body().open()));
  }

  Reply abort() {
    return answer("Fetch.failRequest", Map.of("requestId", id, "errorReason", "Aborted"));
  }

  private Reply answer(String method, Map<String, ?> params) {
    isAnswered = true;
    decided.countDown();
    return connection.send(BROWSER, method, params);
  }
}
