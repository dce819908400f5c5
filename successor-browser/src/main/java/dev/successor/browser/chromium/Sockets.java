package dev.successor.browser.chromium;

import dev.successor.api.Note;
import dev.successor.api.Origin;
import dev.successor.api.SuccessorException;
import dev.successor.browser.network.Header;
import dev.successor.browser.network.PageRequest;
import dev.successor.browser.network.Router;
import dev.successor.browser.network.SiteSocket;
import dev.successor.browser.network.SocketRefused;
import dev.successor.internal.Text;
import dev.successor.spi.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Opens the WebSockets that the stand-in in a page asks for. The stand-in is a convenience and no
 * guard: the origin and the cookies are the browser's word, and the router applies every rule.
 * Thread-safe.
 */
final class Sockets {
  // Those that wait for an authority or a server count too, since each has a thread.
  private static final int MAX_RELAYS = 256;
  private static final int MAX_TOLD = 1_000;

  private final Router router;
  private final Traffic traffic;
  private final Tabs tabs;
  private final Realms realms;
  private final BrowserHeaders headers;
  private final Loads loads;
  private final Notes notes;
  private final ScheduledExecutorService timer;
  private final Executor threads;
  private final Map<PageEnd, SocketRelay> relays = new ConcurrentHashMap<>();
  private final Set<String> told = ConcurrentHashMap.newKeySet();

  /** A socket that a page asks for, perhaps because of input. */
  private record Request(PageEnd page, String url, String protocols, boolean isPrompted) {}

  Sockets(
      Router router,
      Traffic traffic,
      Tabs tabs,
      Realms realms,
      BrowserHeaders headers,
      Loads loads,
      Notes notes,
      ScheduledExecutorService timer,
      Executor threads) {
    this.router = router;
    this.traffic = traffic;
    this.tabs = tabs;
    this.realms = realms;
    this.headers = headers;
    this.loads = loads;
    this.notes = notes;
    this.timer = timer;
    this.threads = threads;
  }

  /** Does what the stand-in asks, if that is about a socket. */
  void on(PageEnd page, StandInCall call) {
    Optional<SocketRelay> known = Optional.ofNullable(relays.get(page));
    switch (call.verb()) {
      case "open" -> open(new Request(page, call.first(), call.second(), call.isPrompted()));
      case "blocked" -> {
        String reason =
            router
                .adviceOn(call.first().replaceFirst("^ws", "http"))
                .orElse("the page's own policy forbids it, as an https page does ws");
        traffic.refused("GET", call.first(), reason);
        note(new Request(page, call.first(), "", call.isPrompted()), "did not open: " + reason);
      }
      case "send" ->
          known.ifPresent(
              relay -> relay.send(call.bytes(), call.first().equals("text"), call.isPrompted()));
      case "overflow" -> known.ifPresent(SocketRelay::refuseLargeMessage);
      case "close" -> known.ifPresent(relay -> relay.close(call.amount(), call.bytes()));
      default -> {}
    }
  }

  /** Closes the sockets of a document or worker that has gone. */
  void abandon(Realm realm) {
    relays.forEach(
        (page, relay) -> {
          if (page.realm().equals(realm)) {
            relay.abandon();
          }
        });
  }

  private void open(Request request) {
    PageEnd page = request.page();
    if (relays.size() >= MAX_RELAYS || relays.containsKey(page)) {
      String reason = "too many WebSockets are open or waiting";
      traffic.refused("GET", request.url(), reason);
      refuse(request, reason);
      return;
    }
    var relay = new SocketRelay(page, loads, timer);
    var cookies = new SocketCookies(page, tabs, realms, request.url());
    relays.put(page, relay);
    loads.routed(page.load());
    threads.execute(() -> live(request, relay, cookies));
  }

  private void live(Request request, SocketRelay relay, SocketCookies cookies) {
    PageEnd page = request.page();
    try {
      SiteSocket socket = router.connect(handshake(request, cookies).wantedWhile(relay));
      for (String cookie : socket.cookies()) {
        cookies.store(cookie);
      }
      SiteSocket.Ending end = relay.run(socket, threads);
      end.fault().ifPresent(fault -> note(request, "broke: " + fault));
      page.tell("close", end.code(), end.reason());
    } catch (SocketRefused e) {
      if (relay.isLost()) {
        page.tell("close", SiteSocket.CUT, "");
      } else {
        refuse(request, String.valueOf(e.getMessage()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (SuccessorException e) {
      page.connection().fail(e);
    } catch (RuntimeException e) {
      page.connection()
          .failBecause("a socket could not be relayed (" + e.getClass().getName() + ")");
    } finally {
      relays.remove(page);
      loads.finished(page.load());
    }
  }

  private PageRequest handshake(Request request, SocketCookies cookies)
      throws InterruptedException {
    List<Header> all = new ArrayList<>(headers.ofEveryRequest());
    all.add(
        new Header("Origin", request.page().realm().origin().map(Origin::toString).orElse("null")));
    cookies.header().ifPresent(all::add);
    if (!request.protocols().isEmpty()) {
      all.add(new Header("Sec-WebSocket-Protocol", request.protocols().replace(",", ", ")));
    }
    return new PageRequest("GET", request.url(), all, Optional.of(new byte[0]));
  }

  private void refuse(Request request, String reason) {
    note(request, "did not open: " + reason);
    request.page().tell("close", SiteSocket.CUT, "");
  }

  /** Tells of a socket that keeps failing only once, unless input has asked for it again. */
  private void note(Request request, String what) {
    String topic = Text.bounded(request.url().split("\\?", 2)[0], 200) + Text.bounded(what, 40);
    if ((told.size() < MAX_TOLD && told.add(topic)) || request.isPrompted()) {
      String url = Text.bounded(request.url(), PausedRequest.MAX_URL);
      notes.add(Note.Kind.SOCKET_FAILED, topic, "The WebSocket " + url + " " + what);
    }
  }
}
