package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.SuccessorException;
import dev.successor.browser.devtools.Reply;
import dev.successor.browser.network.Router;
import dev.successor.internal.Text;
import dev.successor.spi.Traffic;
import java.util.Map;
import java.util.Optional;

/** Does what a browser's address bar and its back and forward buttons do. */
final class Navigator {
  private final Tabs tabs;
  private final Router router;
  private final Traffic traffic;
  private final Deadline deadline;
  private final Notes notes;

  private final BrowserHeaders headers;

  Navigator(
      Tabs tabs,
      Router router,
      BrowserHeaders headers,
      Traffic traffic,
      Deadline deadline,
      Notes notes) {
    this.headers = headers;
    this.tabs = tabs;
    this.router = router;
    this.traffic = traffic;
    this.deadline = deadline;
    this.notes = notes;
  }

  /** Opens the task's page in the first tab, or says why that cannot be done. */
  void start(Tab tab) throws InterruptedException {
    String url = router.startUrl();
    JsonNode result = deadline.require(type(tab, url));
    if (result.has("errorText")) {
      String reason =
          notes.take().stream()
              .filter(note -> note.kind() != Note.Kind.READ_REFUSED)
              .map(Note::text)
              .findFirst()
              .orElse(url + " is no page (" + Text.quote(result.path("errorText").asText()) + ")");
      throw new SuccessorException(
          ErrorCode.COMPUTER_FAILED, "the start page could not be opened: " + reason);
    }
    deadline.until(() -> !tab.isBlank() || tab.isOutOfReach());
    // Or a script could go back to the blank page.
    tab.send("Page.resetNavigationHistory");
  }

  void open(String url) throws InterruptedException {
    if (!router.allowsPage(url)) {
      String reason = "it is outside the origins that this task may open";
      traffic.refused("GET", url, reason);
      notes.add(Note.Kind.NAVIGATION_REFUSED, url + " was refused: " + reason);
      return;
    }
    Tab tab = stopped();
    begin(tab, type(tab, url));
  }

  /** Goes one page back or forward. Going back from a new tab's first page closes the tab. */
  void go(int pages) throws InterruptedException {
    Tab tab = stopped();
    Optional<JsonNode> entry =
        tab.await(tab.send("Page.getNavigationHistory"))
            .map(all -> all.path("entries").get(all.path("currentIndex").asInt() + pages))
            .filter(found -> !found.path("url").asText().equals("about:blank"));
    if (entry.isPresent()) {
      int id = entry.get().path("id").asInt();
      begin(tab, tab.send("Page.navigateToHistoryEntry", Map.of("entryId", id)));
    } else if (pages > 0 || !tabs.close(tab)) {
      String way = pages > 0 ? "forward" : "back";
      notes.add(Note.Kind.NO_EFFECT, "There is no page to go " + way + " to.");
    }
  }

  private Reply type(Tab tab, String url) {
    headers.noticeAddress(tab);
    return tab.send("Page.navigate", Map.of("url", url));
  }

  /** Returns the shown tab, no longer waiting for any other page. */
  private Tab stopped() throws InterruptedException {
    Tab tab = tabs.shown();
    if (tab.isNavigating()) {
      tab.stopLoading();
    }
    return tab;
  }

  private void begin(Tab tab, Reply navigation) throws InterruptedException {
    deadline.until(() -> navigation.isDone() || tab.isNavigating() || tab.isOutOfReach());
    if (navigation.isDone() && navigation.result().isEmpty()) {
      notes.add(Note.Kind.NAVIGATION_REFUSED, navigation.problem());
    }
  }
}
