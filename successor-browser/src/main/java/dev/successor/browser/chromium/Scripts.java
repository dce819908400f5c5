package dev.successor.browser.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** The scripts that run in every document before any of its own. */
final class Scripts {
  /** Hides that the container has no network, at which some apps would not even try to fetch. */
  static final String ONLINE =
      "Object.defineProperty(Object.getPrototypeOf(navigator), 'onLine', { get: () => true });";

  /** Nobody reads the console, and all that is written to it would cross the pipe. */
  static final String QUIET =
      """
      for (const name of Object.keys(console)) {
        if (typeof console[name] === 'function' && name !== 'createTask') console[name] = () => {};
      }
      """;

  /** Runs beside the page's scripts, whose timers it must see. Its parts share one scope. */
  static final String PAGE =
      "if (!Object.hasOwn(window, '__successor')) "
          + scoped(
              ONLINE
                  + QUIET
                  + load("timers.js")
                  + load("frames.js")
                  + load("messages.js")
                  + load("widgets.js")
                  + load("activity.js"));

  /** Runs in the isolated world named {@link #READER_WORLD}. Its parts share one scope. */
  static final String READER =
      scoped(
          Stream.of(
                  "dom",
                  "sight",
                  "grid",
                  "walk",
                  "fields",
                  "text",
                  "reader",
                  "elements",
                  "names",
                  "signs",
                  "panes",
                  "reading",
                  "controls")
              .map(name -> load(name + ".js"))
              .collect(joining()));

  /** Finds the handlers that libraries keep, in the page's own world, when controls are read. */
  static final String HANDLERS = scoped(load("handlers.js"));

  /** A function that asks a code editor for its text, in the page's own world. */
  static final String EDITOR = load("editor.js");

  /** Runs in that world too, and checks what became of presses and of typed text. */
  static final String INPUT = scoped(load("press.js")) + scoped(load("entry.js"));

  /** Yields, in that world, an object that gathers lent files and gives them to the page. */
  static final String UPLOAD = scoped(load("upload.js"));

  /** Yields, in the page's own world, an object that tells whether a drop's files were taken. */
  static final String DROP_WATCH = scoped(load("drop-watch.js"));

  /** Runs before {@link #PAGE} where downloads are kept. */
  static final String DOWNLOADS = scoped(load("downloads.js"));

  /**
   * Nothing can answer these pickers. Without them, an app uses an input or a link, as in Firefox.
   */
  static final String NO_PICKERS =
      "delete window.showOpenFilePicker; delete window.showSaveFilePicker; delete window.showDirectoryPicker;";

  /** Stands in for sockets and streams, in documents and workers. Its parts share one scope. */
  static final String LIVE =
      "if (!Object.hasOwn(globalThis, '__successorLive')) "
          + scoped(load("relay.js") + load("sockets.js") + load("streams.js") + load("events.js"));

  static final String READER_WORLD = "successor";

  private Scripts() {}

  static String scoped(String source) {
    return "(() => {'use strict';\n" + source + "})();";
  }

  static String load(String name) {
    try (InputStream source = requireNonNull(Scripts.class.getResourceAsStream(name), name)) {
      return new String(source.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
