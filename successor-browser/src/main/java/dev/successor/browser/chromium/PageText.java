package dev.successor.browser.chromium;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Observation;
import dev.successor.browser.devtools.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One reading of a tab's text, frame by frame. It starts at once, so other work can overlap it. */
final class PageText {
  // Two UTF-16 units for each character that may be kept.
  private static final int ROOM = 2 * Observation.MAX_TEXT;
  private static final String VISIBLE_TEXT = "visibleText";
  private static final Pattern SPACES = Pattern.compile("(?U)\\s++");

  private final Tab tab;
  private final boolean withFrames;
  private final List<World> readers;
  private final Optional<Reply> top;

  PageText(Tab tab, boolean withFrames) {
    this.tab = tab;
    this.withFrames = withFrames;
    this.readers =
        withFrames ? tab.readers() : tab.readerOf(tab.id()).map(List::of).orElseGet(List::of);
    this.top = readers.stream().findFirst().map(reader -> ask(reader, ROOM));
  }

  /** Returns the part of the rendered text that can be seen, which takes far longer to find. */
  String awaitVisible() throws InterruptedException {
    if (readers.isEmpty()) {
      return "";
    }
    var script = new ControlsScript(tab, readers.get(0));
    Reply visible = script.send(VISIBLE_TEXT, Observation.MAX_TEXT);
    var reader = new TextReader(VISIBLE_TEXT, Observation.MAX_TEXT, withFrames);
    String rendered = await();
    String seen = reader.finish(script, script.valueOf(visible)).text();
    // Where nothing is hidden, the two are not to differ in their spacing either.
    return letters(seen).equals(letters(rendered)) ? rendered : seen;
  }

  private static String letters(String text) {
    return SPACES.matcher(text).replaceAll("");
  }

  /** Returns the rendered text. */
  String await() throws InterruptedException {
    List<String> frames = new ArrayList<>();
    int room = ROOM;
    for (int i = 0; i < readers.size() && room > 0; i++) {
      Reply reply = i == 0 ? top.orElseThrow() : ask(readers.get(i), room);
      String text = tab.await(reply).map(r -> r.at("/result/value").asText("")).orElse("");
      frames.add(text);
      room -= text.length();
    }
    return frames.stream().filter(text -> !text.isEmpty()).collect(joining("\n"));
  }

  private Reply ask(World reader, int room) {
    return tab.evaluate(reader, "reader.text(" + room + ")");
  }
}
