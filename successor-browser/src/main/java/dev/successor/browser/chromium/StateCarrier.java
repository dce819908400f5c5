package dev.successor.browser.chromium;

import static dev.successor.browser.devtools.Connection.BROWSER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.JsonObject;
import dev.successor.api.Site;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.BrowserState;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.StreamSupport;

/**
 * Puts cookies and local storage into the browser, and takes them out. Only a document of an origin
 * can reach its storage, so a tab of its own visits an empty page of each, which no server is asked
 * for.
 */
final class StateCarrier {
  private static final String WRITE =
      "(items) => items.forEach(([name, value]) => localStorage.setItem(name, value))";
  // An entry at a time, so that the whole of a full storage need not fit one message.
  private static final String NAMES =
      "() => Array.from(localStorage, (_, i) => localStorage.key(i)).filter((name) => name.isWellFormed() && localStorage.getItem(name).isWellFormed())";
  private static final String READ = "(name) => localStorage.getItem(name)";

  private final Connection connection;
  private final Tabs tabs;
  private final Deadline deadline;
  private final String path = "/" + UUID.randomUUID();

  StateCarrier(Connection connection, Tabs tabs, Deadline deadline) {
    this.connection = connection;
    this.tabs = tabs;
    this.deadline = deadline;
  }

  /** Answers a request for the empty page, and tells whether an event was one. */
  boolean answers(Event event) {
    if (!event.method().equals("Fetch.requestPaused")
        || !event.text("/request/url").endsWith(path)) {
      return false;
    }
    byte[] page = "<link rel=icon href=data:,>".getBytes(UTF_8);
    connection.send(
        BROWSER,
        "Fetch.fulfillRequest",
        Map.of(
            "requestId",
            event.id("/requestId"),
            "responseCode",
            200,
            "responseHeaders",
            List.of(Map.of("name", "Content-Type", "value", "text/html")),
            "body",
            new ByteArrayInputStream(page)));
    return true;
  }

  void load(BrowserState state, Camera camera) throws InterruptedException {
    for (JsonObject cookie : state.exposeCookies()) {
      Reply set =
          connection.send(
              BROWSER,
              "Storage.setCookies",
              Map.of("cookies", List.of(toBrowser(cookie)), "browserContextId", tabs.context()));
      deadline.until(set::isDone);
      Require.that(
          set.result().isPresent(),
          "the browser does not take the saved cookie "
              + Text.quote(cookie.string("name"))
              + "; mend it in the state's file, or remove it");
    }
    if (state.exposeOrigins().isEmpty()) {
      return;
    }
    Tab tab = tabs.openAside(camera);
    for (JsonObject origin : state.exposeOrigins()) {
      List<List<String>> items =
          origin.objects("localStorage").stream()
              .map(item -> List.of(item.string("name"), item.string("value")))
              .toList();
      call(tab, visit(tab, origin.string("origin")), WRITE, items);
    }
    tabs.close(tab);
  }

  BrowserState read(List<Site> sites, Camera camera) throws InterruptedException {
    Reply cookies =
        connection.send(BROWSER, "Storage.getCookies", Map.of("browserContextId", tabs.context()));
    List<JsonObject> origins = new ArrayList<>();
    Tab tab = tabs.openAside(camera);
    for (Site site : sites) {
      World world = visit(tab, site.origin().toString());
      List<JsonObject> items = new ArrayList<>();
      for (JsonNode name : call(tab, world, NAMES, "")) {
        items.add(
            JsonObject.builder()
                .put("name", name.asText())
                .put("value", call(tab, world, READ, name.asText()).asText())
                .build());
      }
      if (!items.isEmpty()) {
        origins.add(
            JsonObject.builder()
                .put("origin", site.origin().toString())
                .put("localStorage", items)
                .build());
      }
    }
    tabs.close(tab);
    return BrowserState.of(
        StreamSupport.stream(deadline.require(cookies).path("cookies").spliterator(), false)
            .map(StateCarrier::fromBrowser)
            .toList(),
        origins);
  }

  private World visit(Tab tab, String origin) throws InterruptedException {
    if (deadline
        .require(tab.send("Page.navigate", Map.of("url", origin + path)))
        .has("errorText")) {
      throw Deadline.failure("it would not open " + origin + " for its storage");
    }
    deadline.until(() -> tab.url().equals(origin + path) && tab.readerOf(tab.id()).isPresent());
    return tab.readerOf(tab.id()).orElseThrow();
  }

  private JsonNode call(Tab tab, World world, String function, Object argument)
      throws InterruptedException {
    JsonNode answer =
        deadline.require(
            tab.send(
                "Runtime.callFunctionOn",
                world.calling(function, List.of(Map.of("value", argument)))));
    Require.that(
        !answer.has("exceptionDetails"),
        "an origin's saved storage is more than the 5 MiB that a browser keeps");
    return answer.at("/result/value");
  }

  private static Map<String, ?> toBrowser(JsonObject cookie) {
    Map<String, Object> json = new HashMap<>();
    for (String name : List.of("name", "value", "domain", "path", "sameSite")) {
      json.put(name, cookie.string(name));
    }
    json.put("httpOnly", cookie.bool("httpOnly"));
    json.put("secure", cookie.bool("secure"));
    if (cookie.integer("expires") >= 0) {
      json.put("expires", Math.max(1, cookie.integer("expires")));
    }
    boolean crossSite = !Boolean.FALSE.equals(cookie.value("_crHasCrossSiteAncestor"));
    cookie
        .optionalString("partitionKey")
        .ifPresent(
            site ->
                json.put(
                    "partitionKey",
                    Map.of("topLevelSite", site, "hasCrossSiteAncestor", crossSite)));
    return json;
  }

  private static JsonObject fromBrowser(JsonNode cookie) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("expires", Math.max(-1, cookie.path("expires").asLong(-1)))
            .put("httpOnly", cookie.path("httpOnly").asBoolean())
            .put("secure", cookie.path("secure").asBoolean())
            .put("sameSite", cookie.path("sameSite").asText("Lax"));
    for (String name : List.of("name", "value", "domain", "path")) {
      json.put(name, Text.bounded(cookie.path(name).asText(), Integer.MAX_VALUE));
    }
    if (cookie.has("partitionKey")) {
      json.put("partitionKey", cookie.at("/partitionKey/topLevelSite").asText());
      json.put(
          "_crHasCrossSiteAncestor", cookie.at("/partitionKey/hasCrossSiteAncestor").asBoolean());
    }
    return json.build();
  }
}
