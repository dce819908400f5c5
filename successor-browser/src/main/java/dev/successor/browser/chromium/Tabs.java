package dev.successor.browser.chromium;

import static dev.successor.browser.devtools.Connection.BROWSER;

import dev.successor.api.Note;
import dev.successor.api.Viewport;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The open tabs, of which the newest is shown. Each tab and worker starts paused, and runs only
 * once it has been prepared. Thread-safe.
 */
final class Tabs {
  static final int MAX_TABS = 10;

  private static final Map<String, ?> ATTACH_PAUSED =
      Map.of("autoAttach", true, "waitForDebuggerOnStart", true, "flatten", true);
  private static final Map<String, ?> KEEP_NO_BODIES =
      Map.of("maxTotalBufferSize", 0, "maxResourceBufferSize", 0, "maxPostDataSize", 1);

  private final Connection connection;
  private final Deadline deadline;
  private final Notes notes;
  private final Viewport viewport;
  private final BooleanSupplier dialogOpen;
  private final List<Tab> open = new CopyOnWriteArrayList<>();
  private volatile List<Reply> preparation = List.of();
  private volatile String context = "";
  private volatile String firstScript = "";
  private final Set<Tab> seen = new HashSet<>();
  private @Nullable Tab announced;
  private String apartContext = "";

  Tabs(
      Connection connection,
      Deadline deadline,
      Notes notes,
      Viewport viewport,
      BooleanSupplier dialogOpen) {
    this.connection = connection;
    this.deadline = deadline;
    this.notes = notes;
    this.viewport = viewport;
    this.dialogOpen = dialogOpen;
  }

  /** Opens the first tab, blank, in a browser context that keeps nothing on disk. */
  Tab openFirst(Camera camera) throws InterruptedException {
    Reply attaching = connection.send(BROWSER, "Target.setAutoAttach", ATTACH_PAUSED);
    context = newContext();
    Reply denying =
        connection.send(
            BROWSER,
            "Browser.setDownloadBehavior",
            Map.of("behavior", "deny", "browserContextId", context, "eventsEnabled", true));
    deadline.require(attaching);
    deadline.require(denying);
    create(context, camera);
    deadline.until(() -> !open.isEmpty());
    awaitPreparation();
    Tab first = shown();
    announce(first);
    return first;
  }

  /** Has each later tab run a script in every document, before all others. */
  void runFirst(String script) {
    firstScript = script;
  }

  /** Opens a blank tab with the pages' cookies and storage. The caller closes it unobserved. */
  Tab openAside(Camera camera) throws InterruptedException {
    if (open.size() == MAX_TABS) {
      close(shown());
    }
    String id = create(context, camera);
    deadline.until(() -> withTopFrame(id).isPresent());
    awaitPreparation();
    return withTopFrame(id).orElseThrow();
  }

  /** Returns the ID of the browser context that the tabs share. */
  String context() {
    return context;
  }

  /** Opens a blank tab that shares no process with the pages, and that no dialog can stop. */
  Tab openApart(Camera camera) throws InterruptedException {
    apartContext = newContext();
    String id = create(apartContext, camera);
    Reply attaching =
        connection.send(BROWSER, "Target.attachToTarget", Map.of("targetId", id, "flatten", true));
    String session = deadline.require(attaching).path("sessionId").asText();
    var tab = new Tab(connection, deadline, () -> false, id, session);
    deadline.require(tab.resize(viewport));
    return tab;
  }

  void closeApart() {
    connection.send(
        BROWSER, "Target.disposeBrowserContext", Map.of("browserContextId", apartContext));
  }

  Tab shown() {
    return front().orElseThrow(() -> Deadline.failure("the page closed the last tab"));
  }

  /** Returns the tab that is shown, unless none is open. */
  Optional<Tab> front() {
    return open.stream().reduce((older, newer) -> newer);
  }

  List<Tab> newestFirst() {
    List<Tab> all = new ArrayList<>(open);
    Collections.reverse(all);
    return all;
  }

  boolean hasOthers() {
    return open.size() > 1;
  }

  Optional<Tab> withSession(String session) {
    return find(tab -> tab.session().equals(session));
  }

  Optional<Tab> withTopFrame(String frame) {
    return find(tab -> tab.id().equals(frame));
  }

  /** Notes that another tab is shown than at the last observation, if one is. */
  void announce(Tab tab) {
    if (announced != null && !announced.equals(tab)) {
      if (!seen.contains(tab)) {
        notes.add(Note.Kind.TAB_OPENED, "A new tab opened and is now shown: " + tab.url());
      } else {
        notes.add(Note.Kind.TAB_CLOSED, "The tab closed, and this one is shown: " + tab.url());
      }
    }
    announced = tab;
    seen.retainAll(open);
    seen.add(tab);
  }

  boolean isAnnounced() {
    return shown().equals(announced);
  }

  /** Closes a tab unless it is the only one, and tells whether it did. */
  synchronized boolean close(Tab tab) {
    if (open.size() < 2 || !open.remove(tab)) {
      return false;
    }
    tab.markClosed();
    connection.send(BROWSER, "Target.closeTarget", Map.of("targetId", tab.id()));
    return true;
  }

  void on(Event event) {
    switch (event.method()) {
      case "Target.attachedToTarget" -> attach(event);
      case "Target.detachedFromTarget" ->
          withSession(event.text("/sessionId"))
              .ifPresent(
                  tab -> {
                    open.remove(tab);
                    tab.markClosed();
                  });
      case "Inspector.targetCrashed" -> {
        if (withSession(event.session()).isPresent()) {
          throw Deadline.failure("the page's process crashed or ran out of memory");
        }
      }

      default -> withSession(event.session()).ifPresent(tab -> tab.on(event));
    }
  }

  private void attach(Event event) {
    String session = event.id("/sessionId");
    String id = event.id("/targetInfo/targetId");
    String type = event.text("/targetInfo/type");
    if (type.equals("page") && event.text("/targetInfo/browserContextId").equals(context)) {
      if (open.size() < MAX_TABS) {
        var tab = new Tab(connection, deadline, dialogOpen, id, session);
        preparation = prepare(tab);
        open.add(tab);
      } else {
        notes.add(Note.Kind.TAB_REFUSED, "A new tab was refused: " + MAX_TABS + " are open.");
        connection.send(session, "Runtime.runIfWaitingForDebugger");
        connection.send(BROWSER, "Target.closeTarget", Map.of("targetId", id));
        return;
      }
    } else if (!type.equals("page")) {
      // Only to hear of WebSockets: a worker's requests are intercepted like all others.
      connection.send(session, "Network.enable", KEEP_NO_BODIES);
      connection.send(session, "Target.setAutoAttach", ATTACH_PAUSED);
      connection.send(session, "Runtime.evaluate", Map.of("expression", Scripts.ONLINE));
    }
    connection.send(session, "Runtime.runIfWaitingForDebugger");
  }

  private List<Reply> prepare(Tab tab) {
    List<Reply> steps = new ArrayList<>();
    steps.add(tab.send("Page.enable"));
    steps.add(tab.send("Runtime.enable"));
    steps.add(tab.send("Network.enable", KEEP_NO_BODIES));
    steps.add(tab.send("Target.setAutoAttach", ATTACH_PAUSED));
    steps.add(tab.resize(viewport));
    steps.add(
        tab.send("Page.setInterceptFileChooserDialog", Map.of("enabled", true, "cancel", true)));
    steps.add(tab.send("Runtime.addBinding", Map.of("name", Signal.BINDING)));
    steps.add(inject(tab, firstScript + Scripts.PAGE, ""));
    steps.add(inject(tab, Scripts.READER + Scripts.INPUT, Scripts.READER_WORLD));
    return steps;
  }

  private void awaitPreparation() throws InterruptedException {
    for (Reply step : preparation) {
      deadline.require(step);
    }
  }

  private static Reply inject(Tab tab, String source, String world) {
    return tab.send(
        "Page.addScriptToEvaluateOnNewDocument",
        Map.of("source", source, "worldName", world, "runImmediately", true));
  }

  private String newContext() throws InterruptedException {
    Reply reply = connection.send(BROWSER, "Target.createBrowserContext");
    return deadline.require(reply).path("browserContextId").asText();
  }

  private String create(String inContext, Camera camera) throws InterruptedException {
    Map<String, Object> target = new HashMap<>(camera.window());
    target.put("url", "about:blank");
    target.put("browserContextId", inContext);
    Reply reply = connection.send(BROWSER, "Target.createTarget", target);
    return deadline.require(reply).path("targetId").asText();
  }

  private Optional<Tab> find(Predicate<Tab> wanted) {
    return open.stream().filter(wanted).findFirst();
  }
}
