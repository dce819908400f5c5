package dev.successor.examples.visitor;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One tab of a real browser, in a process of its own. A {@link Visitor} does the rest. */
abstract class Browser implements AutoCloseable {
  /** The keys that a visitor presses, with DevTools' and WebDriver's names for each. */
  enum Key {
    TAB("Tab", 9, "\uE004"),
    SPACE(" ", 32, " "),
    ESCAPE("Escape", 27, "\uE00C");

    final String value;
    final int code;
    final String webDriver;

    Key(String value, int code, String webDriver) {
      this.value = value;
      this.code = code;
      this.webDriver = webDriver;
    }
  }

  /** The page's uncaught errors, and in Chromium what its content security policy blocked. */
  final List<String> faults = new CopyOnWriteArrayList<>();

  private final Process process;

  Browser(String... command) throws IOException {
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  /** Connects to the process once it listens. */
  abstract void connect() throws Exception;

  /** Loads a page, and returns once it has replaced the last. */
  abstract void navigate(String url) throws Exception;

  /** Returns the value of an expression that gives a string or a promise of one. */
  abstract String evaluate(String expression) throws Exception;

  abstract void press(Key key, boolean shifted) throws Exception;

  abstract void type(String text) throws Exception;

  /** Answers the file dialog of the control that has the focus. */
  abstract void choose(Path file) throws Exception;

  abstract void resize(int width, int height) throws Exception;

  abstract void setOffline(boolean offline) throws Exception;

  /** Returns a PNG of the whole page. */
  abstract byte[] screenshot() throws Exception;

  @Override
  public void close() {
    process.descendants().toList().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
