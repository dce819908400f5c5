package dev.successor.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes the measures that the arguments name, or all, and prints them as a Markdown table. */
public final class Bench {
  private static final int DEFAULT_SAMPLES = 100;
  // Taken only when named, since a cluster that runs meanwhile would disturb the others.
  private static final Set<String> ON_A_CLUSTER = Set.of("pods", "fleet");

  private interface Measure {
    void take(Rig rig, Report report) throws Exception;
  }

  private Bench() {}

  /** Runs in the repository's root, and exits with 1 if a target was missed. */
  public static void main(String[] args) throws Exception {
    Map<String, Measure> measures = measures();
    List<String> chosen = new ArrayList<>();
    int samples = DEFAULT_SAMPLES;
    for (String arg : args) {
      if (arg.matches("--samples=[1-9][0-9]{0,2}") && samplesIn(arg) <= Steps.MAX_SAMPLES) {
        samples = samplesIn(arg);
      } else if (measures.containsKey(arg)) {
        chosen.add(arg);
      } else {
        System.err.printf(
            "usage: scripts/bench [--samples=1..%d] [%s]...%n",
            Steps.MAX_SAMPLES, String.join("|", measures.keySet()));
        System.exit(2);
      }
    }

    if (chosen.isEmpty()) {
      measures.keySet().removeAll(ON_A_CLUSTER);
    } else if (chosen.stream().anyMatch(ON_A_CLUSTER::contains)
        && System.getenv(Pods.IMAGE_VARIABLE) == null) {
      System.err.println("pods and fleet need the local cluster: eval \"$(scripts/cluster)\"");
      System.exit(2);
    }

    var report = new Report(System.out);
    for (var measure : measures.entrySet()) {
      if (chosen.isEmpty() || chosen.contains(measure.getKey())) {
        try (var rig = new Rig(Path.of("bench", "target"), samples)) {
          measure.getValue().take(rig, report);
        }
      }
    }
    System.exit(report.hasMiss() ? 1 : 0);
  }

  private static Map<String, Measure> measures() {
    Map<String, Measure> all = new LinkedHashMap<>();
    for (BenchPage page : BenchPage.values()) {
      all.put(page.toString(), (rig, report) -> Steps.measure(page, rig, report));
    }
    all.put("start", Start::measure);
    all.put("jupyterlab", JupyterLab::measure);
    all.put("app", NotebookJob::measure);
    all.put("suite", Suite::measure);
    all.put("idle", Idle::measure);
    all.put("long-run", LongRun::measure);
    all.put("stored", StoredRuns::measure);
    all.put("sessions", ManySessions::measure);
    all.put("cli", CommandLine::measure);
    all.put("requests", RequestBytes::measure);
    all.put("pods", Pods::measure);
    all.put("fleet", Fleet::measure);
    return all;
  }

  private static int samplesIn(String option) {
    return Integer.parseInt(option.substring(option.indexOf('=') + 1));
  }
}
