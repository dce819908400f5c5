package dev.successor.browser.chromium;

import dev.successor.api.Origin;
import dev.successor.api.Task;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.network.Header;
import dev.successor.browser.network.Router;
import dev.successor.internal.Daemons;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Region;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * What the pages of a web task have and an inline task's lack: a locale and a time zone, a
 * clipboard, a browser's usual headers, notes on their errors, and, where the host has lent a
 * server, sockets and streams. Thread-safe.
 */
final class WebFeatures implements AutoCloseable {
  private final Connection connection;
  private final Router router;
  private final Region region;
  private final boolean isWeb;
  private final Realms realms = new Realms(this::abandon);
  private final ExecutorService threads =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          5,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Daemons.named("successor-browser-relay"),
          new ThreadPoolExecutor.DiscardPolicy());
  private final BrowserHeaders headers;
  private final ScriptErrors errors;
  private final Sockets sockets;
  private final Streams streams;

  WebFeatures(
      Connection connection,
      ComputerRequest request,
      Router router,
      Tabs tabs,
      Loads loads,
      Notes notes,
      ScheduledExecutorService timer) {
    this.connection = connection;
    this.router = router;
    region = request.region();
    isWeb = request.task().kind() == Task.Kind.WEB;
    headers = new BrowserHeaders(realms, region.locale().orElse(Locale.US));
    errors = new ScriptErrors(realms, notes);
    sockets =
        new Sockets(router, request.traffic(), tabs, realms, headers, loads, notes, timer, threads);
    streams = new Streams(loads, notes, timer, threads);
  }

  BrowserHeaders headers() {
    return headers;
  }

  Streams streams() {
    return streams;
  }

  /** Tells whether pages have the stand-in for sockets and streams. */
  boolean relays() {
    return router.takesWrites();
  }

  /**
   * Opens the browser's clipboard, which is in its memory and not the host's, to the scripts of the
   * host's sites. Other pages may only write to it.
   */
  void allowClipboard(String context) {
    if (isWeb) {
      grant(Map.of("browserContextId", context), "clipboard-write");
      for (Origin origin : router.hostsOrigins()) {
        grant(Map.of("browserContextId", context, "origin", origin.toString()), "clipboard-read");
      }
    }
  }

  /** Hears an event. It must come before {@link Tabs}, which lets a new tab or worker run. */
  void on(Event event) {
    if (!isWeb) {
      return;
    }
    if (event.method().equals("Target.attachedToTarget")) {
      String session = event.id("/sessionId");
      if (event.text("/targetInfo/type").equals("page")) {
        prepareTab(session);
      } else {
        prepareWorker(session);
      }
    }
    realms.on(event);
    headers.on(event);
    errors.on(event);
    if (relays()) {
      streams.on(event);
      StandInCall.of(event).ifPresent(call -> on(event, call));
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private void on(Event event, StandInCall call) {
    realms
        .of(event, "/executionContextId")
        .map(realm -> new PageEnd(connection, realm, call.number()))
        .ifPresent(
            page -> {
              sockets.on(page, call);
              streams.on(page, call);
            });
  }

  private void abandon(Realm realm) {
    sockets.abandon(realm);
    streams.abandon(realm);
  }

  private void prepareTab(String session) {
    region
        .timeZone()
        .map(zone -> Map.of("timezoneId", zone.getId()))
        .ifPresent(zone -> connection.send(session, "Emulation.setTimezoneOverride", zone));
    region
        .locale()
        .map(locale -> Map.of("locale", locale.toLanguageTag()))
        .ifPresent(locale -> connection.send(session, "Emulation.setLocaleOverride", locale));
    setLanguages(session);
    if (relays()) {
      connection.send(session, "Runtime.addBinding", Map.of("name", PageEnd.BINDING));
      connection.send(
          session,
          "Page.addScriptToEvaluateOnNewDocument",
          Map.of("source", Scripts.LIVE, "runImmediately", true));
    }
  }

  private void prepareWorker(String session) {
    connection.send(session, "Runtime.enable");
    connection.send(session, "Runtime.evaluate", Map.of("expression", Scripts.QUIET));
    setLanguages(session);
    if (relays()) {
      connection.send(session, "Runtime.addBinding", Map.of("name", PageEnd.BINDING));
      connection.send(session, "Runtime.evaluate", Map.of("expression", Scripts.LIVE));
    }
  }

  private void setLanguages(String session) {
    region
        .locale()
        .map(locale -> Header.acceptLanguage(locale).value().replaceAll(";[^,]*", ""))
        .map(languages -> Map.of("userAgent", "", "acceptLanguage", languages))
        .ifPresent(params -> connection.send(session, "Network.setUserAgentOverride", params));
  }

  private void grant(Map<String, String> scope, String permission) {
    Map<String, Object> params = new HashMap<>(scope);
    params.put("permission", Map.of("name", permission));
    params.put("setting", "granted");
    connection.send(Connection.BROWSER, "Browser.setPermission", params);
  }
}
