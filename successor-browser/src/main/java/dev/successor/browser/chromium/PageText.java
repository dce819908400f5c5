package dev.successor.browser.chromium;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Observation;
import dev.successor.browser.devtools.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One reading of a tab's text, frame by frame. It starts at once, so other work can overlap it. */
final class PageText {
  // Two UTF-16 units for each character that may be kept.
  private static final int ROOM = 2 * Observation.MAX_TEXT;

  private final Tab tab;
  private final List<World> readers;
  private final Optional<Reply> top;

  PageText(Tab tab) {
    this.tab = tab;
    this.readers = tab.readers();
    this.top = readers.stream().findFirst().map(reader -> ask(reader, ROOM));
  }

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
