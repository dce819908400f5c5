package dev.successor.examples.visitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A person at a real Chromium or Firefox, who uses nothing but the keyboard. It knows no page in
 * particular. Starting one is slow, so the tests of a class share it.
 */
public final class Visitor implements AutoCloseable {
  /** Why a test that needs {@code SUCCESSOR_CHROME} is skipped. */
  public static final String NEEDS_CHROME =
      "needs SUCCESSOR_CHROME, the path of an installed Chrome";

  /** Why a test that needs {@code SUCCESSOR_FIREFOX} is skipped. */
  public static final String NEEDS_FIREFOX =
      "needs SUCCESSOR_FIREFOX, the path of an installed Firefox";

  /** Why a test that needs {@code SUCCESSOR_AXE} is skipped. */
  public static final String NEEDS_AXE = "needs SUCCESSOR_AXE, the path of axe-core's axe.min.js";

  /** The width of a desktop's window, at which a visitor starts. */
  public static final int DESKTOP = 1280;

  /** The width of a phone's. */
  public static final int PHONE = 390;

  private static final int MAX_TABS = 80;
  private static final String VIOLATIONS =
      """
      axe.run({ preload: false, resultTypes: ['violations'] }).then(({ violations }) => violations.flatMap(
        ({ id, nodes }) => nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`)))""";
  private static final String OVERFLOWING =
      """
      [...document.querySelectorAll('body *')]
        .filter(e => e.checkVisibility() && !e.closest('thead')
          && (e.getBoundingClientRect().right > innerWidth + 1
            || (e.matches('table') && e.offsetWidth > e.parentElement.clientWidth + 1)))
        .map(e => e.cloneNode().outerHTML.slice(0, 100))
        .concat(document.documentElement.scrollWidth > innerWidth ? ['the page'] : [])""";

  private final Browser browser;
  private final Path downloads;

  private Visitor(Browser browser, Path downloads) throws Exception {
    this.browser = browser;
    this.downloads = downloads;
    try {
      browser.connect();
      resize(DESKTOP);
    } catch (Exception | AssertionError e) {
      browser.close();
      throw e;
    }
  }

  /** Starts Chromium, whose profile and downloads go into a folder. */
  public static Visitor inChromium(Path folder) throws Exception {
    Path downloads = Files.createDirectory(folder.resolve("downloads"));
    return new Visitor(
        new Chromium(Files.createDirectory(folder.resolve("profile")), downloads), downloads);
  }

  /** Starts Firefox in the same way. */
  public static Visitor inFirefox(Path folder) throws Exception {
    Path downloads = Files.createDirectory(folder.resolve("downloads"));
    return new Visitor(
        new Firefox(Files.createDirectory(folder.resolve("profile")), downloads), downloads);
  }

  /** Opens a page. */
  public void open(URI url) throws Exception {
    browser.navigate(url.toString());
  }

  /** Loads the address that the page has now. */
  public void reload() throws Exception {
    browser.navigate(evaluate("location.href").asText());
  }

  /** Tabs until a control has the focus, which fails if the keyboard cannot reach it. */
  public Visitor tabTo(String selector) throws Exception {
    String control = "document.querySelector(" + quote(selector) + ")";
    until(
        control + "?.checkVisibility() && !" + control + ".matches(':disabled, [aria-disabled]')");
    for (int tabs = 0; ; tabs++) {
      int where =
          evaluate("document.activeElement.compareDocumentPosition(" + control + ")").asInt();
      if (where == 0) {
        return this;
      }
      assertThat(tabs).as("tabs on the way to " + selector).isLessThan(MAX_TABS);
      browser.press(
          Browser.Key.TAB, (where & 2) != 0); // backwards if the control precedes the focus
    }
  }

  /** Presses a button, or ticks a box, that has the focus. */
  public void space() throws Exception {
    browser.press(Browser.Key.SPACE, false);
  }

  /** Presses Escape. */
  public void escape() throws Exception {
    browser.press(Browser.Key.ESCAPE, false);
  }

  /** Types over what the field that has the focus holds. */
  public void type(String text) throws Exception {
    evaluate("document.activeElement.select()");
    browser.type(text);
  }

  /** Answers the file dialog of the control that has the focus. */
  public void choose(Path file) throws Exception {
    browser.choose(file);
  }

  /** Waits for a download of this name, and returns it. */
  public Path download(String name) throws Exception {
    Path file = downloads.resolve(name);
    Patience.await(name, () -> Files.exists(file) && Files.size(file) > 0);
    return file;
  }

  /** Gives the window a width. */
  public void resize(int width) throws Exception {
    browser.resize(width, 900);
    until("innerWidth === " + width);
  }

  /** Cuts the page off from its server, or lets it through again. */
  public void setOffline(boolean offline) throws Exception {
    browser.setOffline(offline);
  }

  /** Waits until an element is shown with some words in it. */
  public void sees(String selector, String words) throws Exception {
    until(shown(selector) + ".some(e => e.innerText.includes(" + quote(words) + "))");
  }

  /** Waits until no such element is shown with any words in it. */
  public void seesNo(String selector) throws Exception {
    until(shown(selector) + ".every(e => !e.innerText.trim())");
  }

  /** Waits until a control has the focus. */
  public void isAt(String selector) throws Exception {
    until("document.activeElement.matches(" + quote(selector) + ")");
  }

  /** Waits until an expression is true. */
  public void until(String condition) throws Exception {
    try {
      Patience.await(condition, () -> evaluate("!!(" + condition + ")").asBoolean());
    } catch (AssertionError e) {
      throw new AssertionError(
          condition + " with " + browser.faults + " on: " + evaluate("document.body.innerText"), e);
    }
  }

  /** Returns the value of an expression, or of the promise that it gives. */
  public JsonNode evaluate(String expression) throws Exception {
    return Connection.JSON.readTree(
        browser.evaluate(
            "Promise.resolve(%s).then(value => JSON.stringify(value ?? null))"
                .formatted(expression)));
  }

  /** Fails if axe-core finds anything wrong with the page as it is. */
  public void audit() throws Exception {
    if (!evaluate("'axe' in window").asBoolean()) {
      browser.evaluate(Files.readString(Path.of(System.getenv("SUCCESSOR_AXE"))) + "\n;''");
    }
    assertThat(evaluate(VIOLATIONS)).as("what axe-core finds").isEmpty();
  }

  /** Fails if anything can be seen only by scrolling sideways. */
  public void requireFit() throws Exception {
    assertThat(evaluate(OVERFLOWING)).as("what does not fit the window").isEmpty();
  }

  /** Saves a picture of the whole page, for a person to look at. */
  public void photograph(Path file) throws Exception {
    evaluate("scrollTo(0, 0)");
    Files.createDirectories(file.getParent());
    Files.write(file, browser.screenshot());
  }

  /** Returns, and forgets, the uncaught errors so far and, in Chromium, what a policy blocked. */
  public List<String> takeFaults() {
    List<String> faults = List.copyOf(browser.faults);
    browser.faults.clear();
    return faults;
  }

  private static String shown(String selector) throws IOException {
    return "[...document.querySelectorAll("
        + quote(selector)
        + ")].filter(e => e.checkVisibility())";
  }

  private static String quote(String text) throws IOException {
    return Connection.JSON.writeValueAsString(text);
  }

  @Override
  public void close() {
    browser.close();
  }
}
