package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;

/** From nothing running to the form's first screenshot, here and in Playwright by turns. */
final class Start {
  private static final int WARM_UP = 3;

  private Start() {}

  static void measure(Rig rig, Report report) throws Exception {
    var ours = new Samples();
    var theirs = new Samples();
    try (Successor successor = rig.successor(Rig.container())) {
      for (int round = 0; round < WARM_UP + rig.fewSamples(); round++) {
        try (Session session = ours.time(() -> rig.open(successor, BenchPage.FORM))) {
          BenchPage.checkShows(0, session.observe());
        }
        theirs.time(Start::startPlaywright).close();
      }
    }
    report.compare(
        "Start to first screenshot", ours.after(WARM_UP), theirs.after(WARM_UP), "Playwright", 0.8);
  }

  private static PlaywrightTab startPlaywright() {
    var tab = new PlaywrightTab(BenchPage.FORM);
    tab.screenshot();
    return tab;
  }
}
