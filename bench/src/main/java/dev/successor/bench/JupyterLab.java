package dev.successor.bench;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Observation;
import dev.successor.api.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * From asking a new, running browser for JupyterLab to a screenshot of its launcher, here and in
 * Playwright by turns.
 */
final class JupyterLab {
  static final String VARIABLE = "SUCCESSOR_JUPYTER";

  private static final int WARM_UP = 3;
  private static final String ORIGIN = "https://lab.test";
  private static final String TOKEN = UUID.randomUUID().toString();
  private static final String LAST_CARD = "Show Contextual Help";
  private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:[1-9]\\d*+(?=/)");

  private JupyterLab() {}

  static void measure(Rig rig, Report report) throws Exception {
    Path folder = Files.createDirectory(rig.newPath());
    Path log = folder.resolve("log");
    var command = new ProcessBuilder("scripts/jupyterlab", folder.toString());
    command.environment().put("JUPYTER_TOKEN", TOKEN);
    Process jupyter = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    var ours = new Samples();
    var theirs = new Samples();
    try (Successor successor = rig.successor(Rig.container())) {
      URI server = awaitAddress(jupyter, log);
      for (int round = 0; round < WARM_UP + rig.fewSamples(); round++) {
        try (Session session = open(rig, successor, server)) {
          ours.time(() -> load(session));
        }
        try (var tab = new PlaywrightTab(TestPage.FORM)) {
          theirs.time(() -> load(tab, server));
        }
      }
    } finally {
      jupyter.destroyForcibly().waitFor();
    }
    report.compare(
        "Loading JupyterLab", ours.after(WARM_UP), theirs.after(WARM_UP), "Playwright", 1.2);
  }

  private static Session open(Rig rig, Successor successor, URI server) {
    RunOptions options = Rig.options().site(Site.server(ORIGIN, server)).build();
    return successor.openUnattended(
        successor.prepare(Rig.task(TestPage.FORM), options), rig.newPath());
  }

  private static Observation load(Session session) {
    Action next = Action.navigate(ORIGIN + newWorkspace());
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
    tab.open(server + newWorkspace());
    // The launcher is there a while before the splash screen lets anyone see it.
    tab.await(
        "!document.getElementById('jupyterlab-splash') && document.body.innerText.includes('%s')"
            .formatted(LAST_CARD));
    return tab.screenshot();
  }

  private static String newWorkspace() {
    return "/lab/workspaces/" + UUID.randomUUID() + "?token=" + TOKEN;
  }

  private static URI awaitAddress(Process jupyter, Path log)
      throws IOException, InterruptedException {
    while (true) {
      String said = Files.readString(log);
      Matcher address = ADDRESS.matcher(said);
      if (address.find()) {
        return URI.create(address.group());
      }
      Rig.check(jupyter.isAlive(), "JupyterLab did not start: " + said);
      Thread.sleep(100);
    }
  }
}
