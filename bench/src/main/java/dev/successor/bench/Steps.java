package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.ActionResult;

/** A click and its screenshot, here and in Playwright by turns. */
final class Steps {
  static final int MAX_SAMPLES = 400;

  private static final int WARM_UP = 20;

  private Steps() {}

  static void measure(BenchPage page, Rig rig, Report report) throws Exception {
    var ours = new Samples();
    var theirs = new Samples();
    try (Successor successor = rig.successor(Rig.container());
        Session session = rig.open(successor, page);
        var tab = new PlaywrightTab(page)) {
      int total = WARM_UP + rig.samples();
      for (int step = 1; step <= total; step++) {
        int presses = step;
        ActionResult result = ours.time(() -> session.act(BenchPage.PRESS));
        BenchPage.checkShows(presses, result.observation());
        Rig.check(result.changedScreen(), "the screenshot is the last one over again");
        Rig.check(
            result.observation().isSettled() == (page != BenchPage.SPINNER),
            "the page was judged wrongly to be at rest or not");
        theirs.time(() -> step(tab, page, presses));
      }
      tab.awaitStatus(total);
    }

    String measure = "Step on " + page.description;
    Samples warm = ours.after(WARM_UP);
    Samples other = theirs.after(WARM_UP);
    switch (page) {
      case FORM -> {
        report.compare(measure, warm, other, "Playwright", 0.7);
        report.compare(
            "The same, in the first " + WARM_UP + " steps",
            ours.range(0, WARM_UP),
            theirs.range(0, WARM_UP),
            "Playwright");
      }
      case DELAYED -> report.compare(measure, warm, other, "Playwright waiting", 1.1);
      default -> report.compare(measure, warm, other, "Playwright");
    }
  }

  private static byte[] step(PlaywrightTab tab, BenchPage page, int presses) {
    tab.press();
    if (page == BenchPage.DELAYED) {
      tab.awaitStatus(presses);
    }
    return tab.screenshot();
  }
}
