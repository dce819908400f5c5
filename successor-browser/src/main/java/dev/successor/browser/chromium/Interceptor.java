package dev.successor.browser.chromium;

import static dev.successor.browser.devtools.Connection.BROWSER;

import dev.successor.api.Note;
import dev.successor.api.SuccessorException;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.browser.network.AnswerStream;
import dev.successor.browser.network.Header;
import dev.successor.browser.network.PageResponse;
import dev.successor.browser.network.Router;
import dev.successor.internal.Text;
import dev.successor.spi.Traffic;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands every request of every frame, worker and tab to the router, and its answer back. */
final class Interceptor {
  private static final Logger LOG = LoggerFactory.getLogger(Interceptor.class);

  private static final int TAKING_MILLIS = 120_000;
  private static final Set<Integer> NO_CONTENT = Set.of(204, 205);
  private static final Set<String> BROWSER_SCHEMES =
      Set.of("http", "https", "about", "blob", "data", "javascript");

  private final Connection connection;
  private final Router router;
  private final Traffic traffic;
  private final Tabs tabs;
  private final Loads loads;
  private final OpenRequests requests;
  private final WebFeatures web;
  private final Notes notes;
  private final Downloads downloads;
  private final NetworkNotes networkNotes;
  private final Revisits revisits;

  // The browser says that it has blocked a request straight after announcing it.
  private String announcedLoad = "";
  private String announcedUrl = "";

  Interceptor(
      Connection connection,
      Router router,
      Traffic traffic,
      Tabs tabs,
      Loads loads,
      OpenRequests requests,
      Downloads downloads,
      WebFeatures web,
      Notes notes) {
    this.connection = connection;
    this.router = router;
    this.traffic = traffic;
    this.tabs = tabs;
    this.loads = loads;
    this.requests = requests;
    this.web = web;
    this.notes = notes;
    this.downloads = downloads;
    this.networkNotes = new NetworkNotes(notes);
    this.revisits = new Revisits(connection, tabs);
  }

  /** Starts intercepting, for the whole browser so that no new target is ever without it. */
  Reply enable() {
    return connection.send(BROWSER, "Fetch.enable");
  }

  void on(Event event) {
    switch (event.method()) {
      case "Fetch.requestPaused" -> admit(new PausedRequest(connection, event));
      case "Network.requestWillBeSent" -> announce(event);
      case "Network.loadingFinished" -> loads.finished(event.id("/requestId"));
      case "Network.loadingFailed" -> fail(event);
      case "Network.webSocketCreated" -> {
        // The stand-in makes a real one only to have the browser check its URL.
        if (!web.relays()) {
          refuseSocket("GET", event, "WebSockets go only to the host's servers");
        }
      }
      case "Network.webTransportCreated" ->
          refuseSocket("CONNECT", event, "WebTransport is not allowed");
      case "Page.frameStartedNavigating" -> revisits.noticeNavigation(event);
      case "Page.frameScheduledNavigation" -> refuseUnlessWebPage(event, url(event, "/url"));
      case "Browser.downloadWillBegin" -> closeIfOpenedFor(event);
      default -> {}
    }
  }

  private void announce(Event event) {
    announcedLoad = event.id("/requestId");
    announcedUrl = url(event, "/request/url");
    if (announcedUrl.startsWith("http")) {
      loads.announced(announcedLoad);
    } else if (event.text("/type").equals("Document")) {
      refuseUnlessWebPage(event, announcedUrl);
    }
  }

  private void fail(Event event) {
    String load = event.id("/requestId");
    loads.finished(load);
    requests.probe(load);
    if (event.text("/blockedReason").equals("mixed-content") && load.equals(announcedLoad)) {
      String reason = router.adviceOn(announcedUrl).orElse("an https page may not use http");
      networkNotes.read(announcedUrl, reason);
    }
  }

  private void refuseSocket(String method, Event event, String reason) {
    traffic.refused(method, url(event, "/url"), reason);
    networkNotes.routineRead(url(event, "/url"), reason);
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

  private void admit(PausedRequest paused) {
    String method = paused.request().method();
    if (has(paused.request().headers(), "Service-Worker", "script")) {
      traffic.refused(method, paused.shortUrl(), "service workers are not allowed");
      paused.abort();
    } else if (!requests.offer(paused, this::route)) {
      refuse(paused, "too many requests are waiting");
      paused.abort();
    }
  }

  private void refuse(PausedRequest paused, String reason) {
    traffic.refused(paused.request().method(), paused.shortUrl(), reason);
    tell(paused, PageResponse.forbidden(reason), Optional.empty());
  }

  private void route(PausedRequest paused) throws InterruptedException {
    try {
      Optional<Revisits.Kind> revisit = revisits.of(paused);
      if (revisit.isPresent()) {
        refuseRepeat(paused, revisit.get());
      } else {
        serve(paused);
      }
    } catch (SuccessorException e) {
      connection.fail(e);
    } catch (RuntimeException e) {
      LOG.error("A request could not be answered: {}", e.getClass().getName());
      connection.failBecause("a request could not be answered (" + e.getClass().getName() + ")");
    } finally {
      downloads.forget(paused);
    }
  }

  private void refuseRepeat(PausedRequest paused, Revisits.Kind kind) throws InterruptedException {
    refuse(paused, kind.reason());
    requests.markAnswered(paused);
    requests.letWritesLeave();
    // History moves only when a page comes, so staying would bar the way to the pages beyond.
    Reply taken =
        kind == Revisits.Kind.HISTORY
            ? paused.fulfill(PageResponse.notice("Not shown: " + kind.reason() + "."))
            : paused.abort();
    taken.whenDone(() -> loads.answered(paused.load()));
  }

  private void serve(PausedRequest paused) throws InterruptedException {
    downloads.expect(paused);
    web.streams().allow(paused);
    try (PageResponse response = router.serve(web.headers().complete(paused).wantedWhile(paused))) {
      boolean isPoll = requests.isPoll(paused);
      Optional<Tab> tab = tabs.withTopFrame(paused.frame()).filter(unused -> paused.isDocument());
      tell(paused, response, tab);
      requests.markAnswered(paused);
      if (paused.isDocument()) {
        requests.letWritesLeave();
      }
      if (!paused.isLost() && paused.keeping().keeps(response)) {
        downloads.receive(paused, response);
        return;
      }
      // Waiting for the browser to take each body keeps them from piling up.
      Reply taken =
          response.body().stream()
              .map(stream -> stream(paused, response, stream, isPoll))
              .orElseGet(() -> answer(paused, response, tab));
      taken.whenDone(() -> loads.answered(paused.load()));
      if (!connection.await(taken::isDone, TAKING_MILLIS)) {
        connection.failBecause("it did not take the answer to a request");
      }
    }
  }

  /** Notes what the driver should know of an answer. */
  private void tell(PausedRequest paused, PageResponse response, Optional<Tab> tab) {
    networkNotes.challenge(paused, response);
    if (paused.request().isWrite()) {
      networkNotes.write(paused, response);
      return;
    }
    if (response.refusal().isEmpty() || paused.isLost()) {
      return;
    }
    String reason = response.refusal().get();
    if (tab.isPresent()) {
      boolean isNew = tab.get().isBlank() && tabs.hasOthers();
      notes.add(
          isNew ? Note.Kind.TAB_REFUSED : Note.Kind.NAVIGATION_REFUSED,
          paused.shortUrl() + " was refused: " + reason);
    } else if ((paused.isScripted() || paused.isDocument()) && !requests.isPoll(paused)) {
      networkNotes.read(paused.request().url(), reason);
    } else {
      networkNotes.routineRead(paused.request().url(), reason);
    }
  }

  private Reply stream(
      PausedRequest paused, PageResponse head, AnswerStream stream, boolean isPoll) {
    Reply taken = paused.fulfill(head, web.streams().offer(stream, paused.shortUrl(), isPoll));
    taken.whenDone(
        () -> {
          if (taken.result().isEmpty()) {
            stream.close();
          }
        });
    return taken;
  }

  private Reply answer(PausedRequest paused, PageResponse response, Optional<Tab> tab) {
    if (paused.isLost()) {
      return paused.abort();
    }
    if (paused.isDocument() && isShownAsPdf(response)) {
      notes.add(Note.Kind.PDF_REFUSED, paused.shortUrl() + " is a PDF, which cannot be shown.");
      return stay(tab, paused);
    }
    boolean isNoPage = response.refusal().isPresent() || NO_CONTENT.contains(response.status());
    return tab.isPresent() && isNoPage ? stay(tab, paused) : paused.fulfill(response);
  }

  /** Leaves a tab on the page that it shows, or closes it if it was opened for this one. */
  private Reply stay(Optional<Tab> tab, PausedRequest paused) {
    tab.filter(Tab::isBlank).ifPresent(tabs::close);
    return paused.abort();
  }

  private static boolean isShownAsPdf(PageResponse response) {
    return has(response.headers(), "Content-Type", "application/pdf")
        && !has(response.headers(), "Content-Disposition", "attachment");
  }

  private static boolean has(List<Header> headers, String name, String start) {
    return headers.stream()
        .filter(header -> header.is(name))
        .anyMatch(header -> header.value().toLowerCase(Locale.ROOT).startsWith(start));
  }

  private static String url(Event event, String pointer) {
    return Text.bounded(event.text(pointer), PausedRequest.MAX_URL);
  }
}
