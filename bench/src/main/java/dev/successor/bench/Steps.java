package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.ActionResult;

/** A click and its screenshot, here and in Playwright by turns. */
final class Steps {
  static final int MAX_SAMPLES = 400;

  // Until then both sides' compilers are at work, on the cores that the browsers need.
  private static final int WARM_UP = 100;
  // Waiting takes most of such a step, so compiling matters little.
  private static final int DELAYED_WARM_UP = 20;
  private static final int COLD = 30;

  private Steps() {}

  static void measure(TestPage page, Rig rig, Report report) throws Exception {
    int warmUp = page == TestPage.DELAYED ? DELAYED_WARM_UP : WARM_UP;
    var ours = new Samples();
    var theirs = new Samples();
    try (Successor successor = rig.successor(Rig.container());
        Session session = rig.open(successor, page);
        var tab = new PlaywrightTab(page)) {
      int total = warmUp + rig.samples();
      for (int step = 1; step <= total; step++) {
        int presses = step;
        ActionResult result = ours.time(() -> session.act(TestPage.PRESS));
        TestPage.checkShows(presses, result.observation());
        Rig.check(result.changedScreen(), "the screenshot is the last one over again");
        Rig.check(
            result.observation().isSettled() == (page != TestPage.SPINNER),
            "the page was judged wrongly to be at rest or not");
        theirs.time(() -> step(tab, page, presses));
      }
      tab.awaitStatus(total);
    }

    String measure = "Step on " + page.description;
    Samples warm = ours.after(warmUp);
    Samples other = theirs.after(warmUp);
    switch (page) {
      case FORM -> {
        report.compare(measure, warm, other, "Playwright", 0.7);
        report.compare(
            "The same, in a new JVM's first " + COLD + " steps",
            ours.range(0, COLD),
            theirs.range(0, COLD),
            "Playwright");
      }
      case DELAYED -> report.compare(measure, warm, other, "Playwright waiting", 1.1);
      default -> report.compare(measure, warm, other, "Playwright");
    }
  }

  private static byte[] step(PlaywrightTab tab, TestPage page, int presses) {
    tab.press();
    if (page == TestPage.DELAYED) {
      tab.awaitStatus(presses);
    }
    return tab.screenshot();
  }
}
