package dev.successor.bench;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.Map;

/** A page in Playwright, with its defaults, on the host. Its screenshots stay in memory. */
final class PlaywrightTab implements AutoCloseable {
  private final Playwright driver;
  private final Page tab;

  PlaywrightTab(BenchPage page) {
    driver = startDriver();
    tab =
        launch(driver)
            .newPage(
                new Browser.NewPageOptions()
                    .setViewportSize(BenchPage.VIEWPORT.width(), BenchPage.VIEWPORT.height()));
    tab.navigate(page.file().toUri().toString());
  }

  static Playwright startDriver() {
    return Playwright.create(
        new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
  }

  static Browser launch(Playwright driver) {
    Path chrome = Path.of(Rig.setting("SUCCESSOR_CHROME"));
    return driver.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(chrome));
  }

  Page page() {
    return tab;
  }

  void open(String url) {
    tab.navigate(url);
  }

  /** Tests an expression once a frame, until it is true. */
  void await(String condition) {
    tab.waitForFunction("() => " + condition);
  }

  void press() {
    tab.mouse().click(BenchPage.BUTTON_X, BenchPage.BUTTON_Y);
  }

  /** Tests once a frame, which is quicker than a locator's backing off. */
  void awaitStatus(int presses) {
    tab.waitForFunction(
        "text => document.querySelector('output').value == text", BenchPage.status(presses));
  }

  byte[] screenshot() {
    return tab.screenshot();
  }

  @Override
  public void close() {
    driver.close();
  }
}
