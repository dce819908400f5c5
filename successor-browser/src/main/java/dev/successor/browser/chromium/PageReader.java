package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Viewport;
import dev.successor.api.WholeText;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** Reads the controls and the whole text of what is shown: an open dialog, or else the page. */
final class PageReader {
  // Two UTF-16 units for each character that may be kept, and one more to show that there is more.
  private static final int ROOM = 2 * WholeText.MAX_LENGTH + 1;
  private static final String WHOLE_PAGE = "wholePage";

  private final Tabs tabs;
  private final Dialogs dialogs;
  private final Viewport viewport;
  // By each top document's world, which only its tab holds on to.
  private final Map<World, ControlIds> ids = new WeakHashMap<>();

  PageReader(Tabs tabs, Dialogs dialogs, Viewport viewport) {
    this.tabs = tabs;
    this.dialogs = dialogs;
    this.viewport = viewport;
  }

  Controls controls() throws InterruptedException {
    Tab tab = tabs.shown();
    Optional<Controls> inPage =
        dialogs.isOpen()
            ? Optional.empty()
            : Optional.of(ControlReader.read(tab, viewport, idsOf(tab)));
    return ofDialog()
        .or(() -> inPage)
        .orElseGet(() -> Controls.builder(tab.url(), viewport).truncated().build());
  }

  WholeText read() throws InterruptedException {
    Optional<Dialog> dialog = dialogs.current();
    if (dialog.isPresent()) {
      return WholeText.of(dialog.get().message(), false);
    }
    Tab tab = tabs.shown();
    Optional<ControlsScript> top =
        tab.readerOf(tab.id()).map(world -> new ControlsScript(tab, world));
    return top.isEmpty()
        ? WholeText.of("", true)
        : new TextReader(WHOLE_PAGE, ROOM, true)
            .finish(top.get(), top.get().value(WHOLE_PAGE, ROOM));
  }

  String visibleText(boolean withFrames) throws InterruptedException {
    String inPage = dialogs.isOpen() ? "" : new PageText(tabs.shown(), withFrames).awaitVisible();
    return dialogs.current().map(Dialog::message).orElse(inPage);
  }

  Optional<WholeText> read(Control control) throws InterruptedException {
    Optional<Controls> dialog = ofDialog();
    if (dialog.isPresent()) {
      return dialog.get().all().stream()
          .filter(now -> now.element().equals(control.element()))
          .findFirst()
          .map(
              now ->
                  WholeText.of(
                      now.kind() == Control.Kind.TYPE ? now.value() : now.name(),
                      now.isTruncated()));
    }
    Tab tab = tabs.shown();
    for (World world : tab.readers()) {
      Optional<Integer> node = world.nodeOf(control.element());
      if (node.isPresent()) {
        return read(new ControlsScript(tab, world), node.get());
      }
    }
    return Optional.empty();
  }

  private static Optional<WholeText> read(ControlsScript script, int node)
      throws InterruptedException {
    Optional<String> handle = script.resolved(script.resolve(node));
    if (handle.isEmpty()) {
      return Optional.empty();
    }
    JsonNode reading = script.valueOn(handle.get(), "wholeControl", ROOM);
    WholeText text = new TextReader(WHOLE_PAGE, ROOM, true).finish(script, reading);
    return reading.isObject() ? Optional.of(text) : Optional.empty();
  }

  private ControlIds idsOf(Tab tab) {
    return tab.readerOf(tab.id())
        .map(top -> ids.computeIfAbsent(top, unused -> new ControlIds()))
        .orElseGet(ControlIds::new);
  }

  private Optional<Controls> ofDialog() {
    return dialogs.current().map(open -> DialogControls.of(open, tabs.shown().url(), viewport));
  }
}
