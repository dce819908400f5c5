package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.ActionResult;
import dev.successor.kubernetes.KubernetesBrowser;
import dev.successor.spi.Actuator;

/** A start and a step in a pod of the local cluster, and in a container by turns. */
final class Pods {
  static final String IMAGE_VARIABLE = "SUCCESSOR_POD_IMAGE";
  static final String NAMESPACE = "successor";

  private static final int START_WARM_UP = 2;
  private static final int STEP_WARM_UP = 100;
  private static final int START_LIMIT_MILLIS = 3000;

  private Pods() {}

  static Actuator browser() {
    return KubernetesBrowser.of(NAMESPACE, Rig.setting(IMAGE_VARIABLE));
  }

  static void measure(Rig rig, Report report) throws Exception {
    try (Successor pods = rig.successor(browser());
        Successor containers = rig.successor(Rig.container())) {
      start(pods, containers, rig, report);
      step(pods, containers, rig, report);
    }
  }

  private static void start(Successor pods, Successor containers, Rig rig, Report report)
      throws Exception {
    var starts = new Samples();
    var ends = new Samples();
    var containerStarts = new Samples();
    var containerEnds = new Samples();
    for (int round = 0; round < START_WARM_UP + rig.fewSamples(); round++) {
      startAndEnd(pods, rig, starts, ends);
      startAndEnd(containers, rig, containerStarts, containerEnds);
    }
    Samples warm = starts.after(START_WARM_UP);
    Samples other = containerStarts.after(START_WARM_UP);
    report.row(
        "Start to first screenshot, in a pod",
        warm.toString(),
        other + ", Docker",
        Report.decimal(warm.over(other)),
        report.verdict("under 3 s", warm.median() < START_LIMIT_MILLIS));
    report.row("The same, a new JVM's first", starts.range(0, 1).toString(), "", "", "");
    report.compare(
        "End of a run, with its pod seen gone",
        ends.after(START_WARM_UP),
        containerEnds.after(START_WARM_UP),
        "Docker");
  }

  private static void startAndEnd(Successor successor, Rig rig, Samples starts, Samples ends)
      throws Exception {
    try (Session session = starts.time(() -> rig.open(successor, BenchPage.FORM))) {
      BenchPage.checkShows(0, session.observe());
      Rig.check(ends.time(() -> session.complete("Seen")).error().isEmpty(), "the run failed");
    }
  }

  private static void step(Successor pods, Successor containers, Rig rig, Report report)
      throws Exception {
    var ours = new Samples();
    var theirs = new Samples();
    try (Session pod = rig.open(pods, BenchPage.FORM);
        Session container = rig.open(containers, BenchPage.FORM)) {
      for (int step = 1; step <= STEP_WARM_UP + rig.samples(); step++) {
        check(step, ours.time(() -> pod.act(BenchPage.PRESS)));
        check(step, theirs.time(() -> container.act(BenchPage.PRESS)));
      }
    }
    report.compare(
        "Step on " + BenchPage.FORM.description + ", in a pod",
        ours.after(STEP_WARM_UP),
        theirs.after(STEP_WARM_UP),
        "Docker",
        1.3);
  }

  static void check(int presses, ActionResult result) {
    BenchPage.checkShows(presses, result.observation());
    Rig.check(result.changedScreen(), "the screenshot is the last one over again");
  }
}
