package dev.successor.bench;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import dev.successor.api.Viewport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;

/** The same test as Playwright's manual has it: one browser, and a new context each time. */
final class PlaywrightSuite {
  @AutoClose static final SignInApp APP = new SignInApp();
  @AutoClose static final Playwright DRIVER = PlaywrightTab.startDriver();
  private static final Browser BROWSER = PlaywrightTab.launch(DRIVER);

  @RepeatedTest(Suite.TESTS)
  void signsIn() {
    var options =
        new Browser.NewContextOptions()
            .setViewportSize(Viewport.DEFAULT.width(), Viewport.DEFAULT.height());
    try (BrowserContext context = BROWSER.newContext(options)) {
      Page page = context.newPage();
      page.navigate("http://127.0.0.1:" + APP.port());
      page.getByLabel("Username").fill("pilot");
      page.getByLabel("Password").fill(SignInApp.PASSWORD);
      page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Sign in")).click();
      assertThat(page.getByText("Welcome, pilot")).isVisible();
    }
  }
}
