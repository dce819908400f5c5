package dev.successor.bench;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.successor.junit.PageAssert.assertThat;

import com.microsoft.playwright.Page;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Observation;
import dev.successor.junit.TestPage;
import java.time.Duration;

/**
 * A job in JupyterLab, here and in Playwright by turns: load it in a new browser, make a notebook,
 * wait for its kernel, type a cell, run it, and take a screenshot of the result.
 */
final class NotebookJob {
  private static final int WARM_UP = 1;
  private static final String KERNEL = "Python 3 (ipykernel)";
  private static final String READY = KERNEL + " | Idle";
  private static final String CODE = "4127 + 3586";
  private static final String RESULT = "7713";

  private NotebookJob() {}

  static void measure(Rig rig, Report report) throws Exception {
    var ours = new Samples();
    var theirs = new Samples();
    try (Successor successor = rig.successor(Rig.container())) {
      for (int round = 0; round < WARM_UP + rig.fewestSamples(); round++) {
        // Each has a new server, so that neither meets the other's notebooks and kernels.
        try (var jupyter = new JupyterServer(rig);
            Session session = jupyter.open(rig, successor)) {
          ours.time(() -> work(session));
        }
        try (var jupyter = new JupyterServer(rig);
            var tab = new PlaywrightTab(BenchPage.FORM)) {
          theirs.time(() -> work(tab.page(), jupyter));
        }
      }
    }
    report.compare(
        "A job in JupyterLab", ours.after(WARM_UP), theirs.after(WARM_UP), "Playwright", 1.0);
  }

  private static Observation work(Session session) {
    TestPage page = TestPage.of(session).withTimeout(Duration.ofSeconds(30));
    page.open(JupyterServer.ORIGIN + JupyterServer.newWorkspace());
    page.nth(0).click("button", KERNEL + " " + KERNEL); // Its icon has the name too.
    assertThat(page).shows(READY);
    page.fill("python", CODE).press("SHIFT", "ENTER");
    assertThat(page).shows(RESULT);
    return session.observe();
  }

  private static byte[] work(Page page, JupyterServer jupyter) {
    page.navigate(jupyter.address() + JupyterServer.newWorkspace());
    page.locator(".jp-LauncherCard[data-category=Notebook]").click();
    page.getByText(READY).waitFor();
    page.locator(".jp-Cell .cm-content").fill(CODE);
    page.keyboard().press("Shift+Enter");
    assertThat(page.locator(".jp-OutputArea-output")).hasText(RESULT);
    return page.screenshot();
  }
}
