package dev.successor.browser.chromium;

import static dev.successor.browser.devtools.Connection.BROWSER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Note;
import dev.successor.api.SuccessorException;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.browser.network.Header;
import dev.successor.browser.network.PageRequest;
import dev.successor.browser.network.PageResponse;
import dev.successor.browser.network.Router;
import dev.successor.internal.Text;
import dev.successor.spi.Traffic;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Hands every request of every frame, worker and tab to the router, and notes what it refused. */
final class Interceptor implements AutoCloseable {
  private static final int THREADS = 12;
  private static final int MAX_WAITING_BYTES = 40_000_000;
  private static final int REQUEST_OVERHEAD_BYTES = 4_000;
  private static final int MAX_URL = 2_048;
  private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");
  private static final Set<Integer> NO_CONTENT = Set.of(204, 205);
  private static final Set<String> BROWSER_SCHEMES =
      Set.of("http", "https", "about", "blob", "data", "javascript");

  private final Connection connection;
  private final Router router;
  private final Traffic traffic;
  private final Tabs tabs;
  private final Loads loads;
  private final Notes notes;
  private final Semaphore room = new Semaphore(MAX_WAITING_BYTES);
  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          5,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Interceptor::newThread,
          new ThreadPoolExecutor.DiscardPolicy());

  Interceptor(
      Connection connection, Router router, Traffic traffic, Tabs tabs, Loads loads, Notes notes) {
    this.connection = connection;
    this.router = router;
    this.traffic = traffic;
    this.tabs = tabs;
    this.loads = loads;
    this.notes = notes;
    workers.allowCoreThreadTimeOut(true);
  }

  /** Starts intercepting, for the whole browser so that no new target is ever without it. */
  Reply enable() {
    return connection.send(BROWSER, "Fetch.enable");
  }

  void on(Event event) {
    switch (event.method()) {
      case "Fetch.requestPaused" -> admit(Paused.of(event));
      case "Network.requestWillBeSent" -> {
        if (event.text("/request/url").startsWith("http")) {
          loads.announced(event.id("/requestId"));
        } else if (event.text("/type").equals("Document")) {
          refuseUnlessWebPage(event, Text.bounded(event.text("/request/url"), MAX_URL));
        }
      }
      case "Network.loadingFinished", "Network.loadingFailed" ->
          loads.finished(event.id("/requestId"));
      case "Network.webSocketCreated" ->
          traffic.refused("GET", url(event), "WebSockets are not allowed");
      case "Network.webTransportCreated" ->
          traffic.refused("CONNECT", url(event), "WebTransport is not allowed");
      case "Page.frameScheduledNavigation" -> refuseUnlessWebPage(event, url(event));
      case "Browser.downloadWillBegin" -> {
        String file = Text.quote(event.text("/suggestedFilename"));
        notes.add(Note.Kind.DOWNLOAD_REFUSED, "The download of " + file + " was refused.");
        closeIfOpenedFor(event);
      }
      default -> {}
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
    router.close();
  }

  private void refuseUnlessWebPage(Event navigation, String url) {
    if (!BROWSER_SCHEMES.contains(url.split(":", 2)[0])) {
      traffic.refused("GET", url, "only web pages can be opened");
      notes.add(Note.Kind.NAVIGATION_REFUSED, url + " is not a web page.");
      closeIfOpenedFor(navigation);
    }
  }

  private void closeIfOpenedFor(Event navigation) {
    tabs.withTopFrame(navigation.text("/frameId")).filter(Tab::isBlank).ifPresent(tabs::close);
  }

  private void admit(Paused paused) {
    PageRequest request = paused.request();
    if (paused.isServiceWorker()) {
      traffic.refused(request.method(), paused.shortUrl(), "service workers are not allowed");
      abort(paused);
    } else if (!room.tryAcquire(paused.bytes())) {
      traffic.refused(request.method(), paused.shortUrl(), "too many requests are waiting");
      abort(paused);
    } else {
      loads.routed(paused.load());
      workers.execute(() -> route(paused));
    }
  }

  private void route(Paused paused) {
    try {
      // Waiting for the browser to take each body keeps them from piling up in memory.
      Reply taken = answer(paused, router.serve(paused.request()));
      connection.await(taken::isDone, Deadline.CALL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (SuccessorException e) {
      connection.fail(e);
    } catch (RuntimeException e) {
      connection.failBecause("a request could not be answered (" + e.getClass().getName() + ")");
    } finally {
      loads.answered(paused.load());
      room.release(paused.bytes());
    }
  }

  private Reply answer(Paused paused, PageResponse response) {
    String method = paused.request().method();
    Optional<Tab> tab = tabs.withTopFrame(paused.frame()).filter(unused -> paused.document());
    if (response.refusal().isPresent()) {
      String refusal = paused.shortUrl() + " was refused: " + response.refusal().get();
      if (!READS.contains(method)) {
        notes.add(Note.Kind.WRITE_REFUSED, method + " " + refusal);
      } else if (tab.isPresent()) {
        boolean isNew = tab.get().isBlank() && tabs.close(tab.get());
        notes.add(isNew ? Note.Kind.TAB_REFUSED : Note.Kind.NAVIGATION_REFUSED, refusal);
      }
      if (tab.isPresent()) {
        return stay(tab.get(), paused);
      }
    } else if (paused.document() && isShownAsPdf(response)) {
      notes.add(Note.Kind.PDF_REFUSED, paused.shortUrl() + " is a PDF, which cannot be shown.");
      return tab.isPresent() ? stay(tab.get(), paused) : abort(paused);
    } else if (tab.isPresent() && NO_CONTENT.contains(response.status())) {
      return stay(tab.get(), paused);
    }
    List<Map<String, String>> headers =
        response.headers().stream().map(h -> Map.of("name", h.name(), "value", h.value())).toList();
    return connection.send(
        BROWSER,
        "Fetch.fulfillRequest",
        Map.of(
            "requestId", paused.id(),
            "responseCode", response.status(),
            // Chromium refuses a status whose phrase it does not know.
            "responsePhrase", response.status() == 200 ? "OK" : "Status " + response.status(),
            "responseHeaders", headers,
            "body", response.body()));
  }

  /** Leaves a tab on the page that it shows, or closes it if it was opened for this one. */
  private Reply stay(Tab tab, Paused paused) {
    if (tab.isBlank()) {
      tabs.close(tab);
    }
    return abort(paused);
  }

  private Reply abort(Paused paused) {
    return connection.send(
        BROWSER, "Fetch.failRequest", Map.of("requestId", paused.id(), "errorReason", "Aborted"));
  }

  private static boolean isShownAsPdf(PageResponse response) {
    return has(response.headers(), "Content-Type", "application/pdf")
        && !has(response.headers(), "Content-Disposition", "attachment");
  }

  private static boolean has(List<Header> headers, String name, String start) {
    return headers.stream()
        .filter(header -> header.name().equalsIgnoreCase(name))
        .anyMatch(header -> header.value().toLowerCase(Locale.ROOT).startsWith(start));
  }

  private static String url(Event event) {
    return Text.bounded(event.text("/url"), MAX_URL);
  }

  private static Thread newThread(Runnable task) {
    var thread = new Thread(task, "successor-browser-request");
    thread.setDaemon(true);
    return thread;
  }

  /**
   * A request that the browser holds until it is answered.
   *
   * @param load the ID under which the page reports its progress
   */
  private record Paused(
      String id, String load, String frame, boolean document, PageRequest request, int bytes) {

    static Paused of(Event event) {
      JsonNode json = event.params().path("request");
      List<Header> headers = new ArrayList<>();
      json.path("headers")
          .forEachEntry((name, value) -> headers.add(new Header(name, value.asText())));
      var request =
          new PageRequest(
              json.path("method").asText(), json.path("url").asText(), headers, body(json));
      int bytes =
          REQUEST_OVERHEAD_BYTES
              + request.method().length()
              + request.url().length()
              + headers.stream().mapToInt(h -> h.name().length() + h.value().length() + 100).sum()
              + request.body().map(body -> body.length).orElse(0);
      String id = event.id("/requestId");
      return new Paused(
          id,
          event.params().has("networkId") ? event.id("/networkId") : id,
          event.id("/frameId"),
          event.text("/resourceType").equals("Document"),
          request,
          bytes);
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

    boolean isServiceWorker() {
      return has(request.headers(), "Service-Worker", "script");
    }

    String shortUrl() {
      return Text.bounded(request.url(), MAX_URL);
    }
  }
}
