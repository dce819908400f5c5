package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Observation;
import java.net.URI;

/**
 * From asking a new, running browser for JupyterLab to a screenshot of its launcher, here and in
 * Playwright by turns.
 */
final class JupyterLab {
  private static final int WARM_UP = 3;
  private static final String LAST_CARD = "Show Contextual Help";

  private JupyterLab() {}

  static void measure(Rig rig, Report report) throws Exception {
    var ours = new Samples();
    var theirs = new Samples();
    try (var jupyter = new JupyterServer(rig);
        Successor successor = rig.successor(Rig.container())) {
      for (int round = 0; round < WARM_UP + rig.fewSamples(); round++) {
        try (Session session = jupyter.open(rig, successor)) {
          ours.time(() -> load(session));
        }
        try (var tab = new PlaywrightTab(BenchPage.FORM)) {
          theirs.time(() -> load(tab, jupyter.address()));
        }
      }
    }
    report.compare(
        "Loading JupyterLab", ours.after(WARM_UP), theirs.after(WARM_UP), "Playwright", 1.2);
  }

  private static Observation load(Session session) {
    Action next = Action.navigate(JupyterServer.ORIGIN + JupyterServer.newWorkspace());
    do {
      Rig.check(
          session.act(next).status() == ActionResult.Status.OBSERVED, "JupyterLab did not load");
      next = Action.screenshot();
    } while (!isReady(session));
    return session.observe();
  }

  private static boolean isReady(Session session) {
    return session.observe().text().contains(LAST_CARD)
        && session.controls().all().stream()
            .anyMatch(card -> card.name().contains(LAST_CARD) && card.coveredBy().isEmpty());
  }

  private static byte[] load(PlaywrightTab tab, URI server) {
    tab.open(server + JupyterServer.newWorkspace());
    // The launcher is there a while before the splash screen lets anyone see it.
    tab.await(
        "!document.getElementById('jupyterlab-splash') && document.body.innerText.includes('%s')"
            .formatted(LAST_CARD));
    return tab.screenshot();
  }
}
