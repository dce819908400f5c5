package dev.successor.browser.chromium;

import static dev.successor.browser.devtools.Connection.BROWSER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Viewport;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.internal.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** One tab: its commands, and what its events have said of its frames. Thread-safe. */
final class Tab {
  // Chromium allows a page 1,000 frames, and each has two worlds.
  private static final int MAX_TRACKED = 2_100;
  private static final int MAX_FRAMES_READ = 100;
  private static final int MAX_URL = 65_536;
  private static final int STALL_MILLIS = 8_000;

  private final Connection connection;
  private final Deadline deadline;
  private final BooleanSupplier dialogOpen;
  private final String id;
  private final String session;
  private final List<World> worlds = new ArrayList<>();
  private final Set<String> loadingFrames = new HashSet<>();
  private volatile String url = "about:blank";
  private volatile String navigation = "";
  private volatile String destination = "";
  private volatile long navigatingSince;
  private int documents;
  private boolean hasFocus;
  private volatile boolean closed;

  Tab(
      Connection connection,
      Deadline deadline,
      BooleanSupplier dialogOpen,
      String id,
      String session) {
    this.connection = connection;
    this.deadline = deadline;
    this.dialogOpen = dialogOpen;
    this.id = id;
    this.session = session;
  }

  /** Returns the ID of the target, which is also that of its top frame. */
  String id() {
    return id;
  }

  String session() {
    return session;
  }

  String url() {
    return url;
  }

  /** Counts the documents that the top frame has loaded. */
  synchronized int documents() {
    return documents;
  }

  boolean isBlank() {
    return url.equals("about:blank");
  }

  /** Tells whether the top frame awaits a new document, and holds back commands until it comes. */
  boolean isNavigating() {
    return !navigation.isEmpty();
  }

  /** Returns the URL of the document that it awaits. */
  String destination() {
    return destination;
  }

  /** Tells whether it has awaited a new document for so long that no step should any more. */
  boolean isStalled() {
    return isNavigating() && deadline.nowMillis() - navigatingSince > STALL_MILLIS;
  }

  synchronized boolean isLoading() {
    return !loadingFrames.isEmpty();
  }

  /** Stops counting the loads in progress, which have had their time. */
  synchronized void forgetLoads() {
    loadingFrames.clear();
  }

  /** Tells whether the page does nothing: it is gone, or a dialog has stopped it. */
  boolean isStopped() {
    return closed || dialogOpen.getAsBoolean();
  }

  /** Tells whether the page can answer nothing. */
  boolean isOutOfReach() {
    return isStopped() || isStalled();
  }

  /** Gives up the document that it awaits, as a browser's Stop button does. */
  void stopLoading() throws InterruptedException {
    Reply stopping = send("Page.stopLoading");
    deadline.until(() -> stopping.isDone() || isStopped());
    navigation = "";
  }

  /**
   * Minimizes its window or shows it again, which the page notices as it would a person's doing.
   */
  void setHidden(boolean hidden) throws InterruptedException {
    Reply window = connection.send(BROWSER, "Browser.getWindowForTarget", Map.of("targetId", id));
    deadline.until(window::isDone);
    int number = window.result().map(found -> found.path("windowId").asInt()).orElse(0);
    // A page whose focus is emulated counts as shown.
    send("Emulation.setFocusEmulationEnabled", Map.of("enabled", !hidden));
    Map<String, ?> bounds = Map.of("windowState", hidden ? "minimized" : "normal");
    Reply moving =
        connection.send(
            BROWSER, "Browser.setWindowBounds", Map.of("windowId", number, "bounds", bounds));
    deadline.until(moving::isDone);
  }

  void markClosed() {
    closed = true;
  }

  Reply resize(Viewport viewport) {
    return resize(viewport.width(), viewport.height());
  }

  Reply resize(int width, int height) {
    return send(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width", width,
            "height", height,
            "screenWidth", width,
            "screenHeight", height,
            "deviceScaleFactor", 1,
            "mobile", false));
  }

  Reply send(String method) {
    return connection.send(session, method);
  }

  Reply send(String method, Map<String, ?> params) {
    return connection.send(session, method, params);
  }

  /** Returns a result, or nothing if the command failed or the page went out of reach. */
  Optional<JsonNode> await(Reply reply) throws InterruptedException {
    deadline.until(() -> reply.isDone() || isOutOfReach());
    return reply.result();
  }

  /** Does the same, but gives up as soon as the tab begins to leave its page. */
  Optional<JsonNode> awaitUnlessLeaving(Reply reply) throws InterruptedException {
    deadline.until(() -> reply.isDone() || isStopped() || isNavigating());
    return reply.result();
  }

  Optional<JsonNode> ask(String method, Map<String, ?> params) throws InterruptedException {
    return await(send(method, params));
  }

  /** Starts an expression, whose value or promised value the result holds at {@code /result}. */
  Reply evaluate(World world, String expression) {
    return send(
        "Runtime.evaluate",
        Map.of(
            "expression",
            expression,
            "uniqueContextId",
            world.uniqueId(),
            "returnByValue",
            true,
            "awaitPromise",
            true));
  }

  /** Returns the page's own world in each frame, the top one first. */
  List<World> pageWorlds() {
    return worlds(false);
  }

  /** Returns the isolated world in each frame, the top one first. */
  List<World> readers() {
    return worlds(true);
  }

  synchronized Optional<World> readerOf(String frame) {
    return worlds.stream().filter(w -> w.reader() && w.frame().equals(frame)).findFirst();
  }

  private synchronized List<World> worlds(boolean readers) {
    return worlds.stream()
        .filter(world -> world.reader() == readers)
        .sorted(Comparator.comparing(world -> !world.frame().equals(id)))
        .limit(MAX_FRAMES_READ)
        .toList();
  }

  synchronized void on(Event event) {
    switch (event.method()) {
      case "Runtime.executionContextCreated" -> addWorld(event);
      case "Runtime.executionContextDestroyed" ->
          worlds.removeIf(w -> w.uniqueId().equals(event.text("/executionContextUniqueId")));
      case "Runtime.executionContextsCleared" -> worlds.clear();
      case "Page.frameStartedLoading" -> loadingFrames.add(event.id("/frameId"));
      case "Page.frameStoppedLoading", "Page.frameDetached" ->
          loadingFrames.remove(event.id("/frameId"));
      case "Page.frameNavigated" -> {
        if (event.text("/frame/id").equals(id)) {
          moveTo(event.text("/frame/url") + event.text("/frame/urlFragment"));
          loadingFrames.retainAll(Set.of(id));
          navigation = "";
          documents++;
        }
      }
      case "Page.navigatedWithinDocument" -> {
        if (event.text("/frameId").equals(id)) {
          moveTo(event.text("/url"));
        }
      }
      case "Network.requestWillBeSent" -> {
        if (event.text("/type").equals("Document") && event.text("/frameId").equals(id)) {
          navigatingSince = deadline.nowMillis();
          destination = Text.bounded(event.text("/request/url"), PausedRequest.MAX_URL);
          navigation = event.id("/requestId");
        }
      }
      case "Network.loadingFinished", "Network.loadingFailed" -> {
        if (event.text("/requestId").equals(navigation)) {
          navigation = "";
        }
      }
      default -> {}
    }
    if (worlds.size() > MAX_TRACKED || loadingFrames.size() > MAX_TRACKED) {
      throw Deadline.failure("it reported more frames than a page can have");
    }
  }

  private void moveTo(String newUrl) {
    url = Text.bounded(newUrl, MAX_URL);
  }

  private void addWorld(Event event) {
    boolean reader = event.text("/context/name").equals(Scripts.READER_WORLD);
    if (reader || event.params().at("/context/auxData/isDefault").asBoolean()) {
      String frame = event.id("/context/auxData/frameId");
      worlds.removeIf(world -> world.reader() == reader && world.frame().equals(frame));
      int number = event.params().at("/context/id").asInt();
      worlds.add(new World(frame, number, event.id("/context/uniqueId"), reader));
      // Any sooner, this crashes a tab that was opened without a process, as by a middle click.
      if (!hasFocus) {
        hasFocus = true;
        send("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
      }
    }
  }
}
