package dev.successor.bench;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Ten JUnit tests in a new JVM with its default options, here and in Playwright by turns. */
final class Suite {
  static final int TESTS = 10;

  // The first round reads the jars and the browsers into the page cache.
  private static final int WARM_UP = 1;

  private Suite() {}

  static void measure(Rig rig, Report report) throws Exception {
    var ours = new Samples();
    var theirs = new Samples();
    for (int round = 0; round < WARM_UP + rig.fewestSamples(); round++) {
      ours.time(() -> Rig.run(command(SuccessorSuite.class)));
      theirs.time(() -> Rig.run(command(PlaywrightSuite.class)));
    }
    report.compare(
        "Ten JUnit tests, the whole process",
        ours.after(WARM_UP),
        theirs.after(WARM_UP),
        "Playwright",
        1.0);
  }

  private static List<String> command(Class<?> tests) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--class-path",
        System.getProperty("java.class.path"),
        Suite.class.getName(),
        tests.getName());
  }

  /** Runs a class of tests, and exits with 0 if all ten pass and nothing else fails. */
  public static void main(String[] args) {
    var listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request().selectors(selectClass(args[0])).build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    summary.printFailuresTo(new PrintWriter(System.out, true, Charset.defaultCharset()));
    boolean passed =
        summary.getTestsSucceededCount() == TESTS && summary.getTotalFailureCount() == 0;
    System.exit(passed ? 0 : 1);
  }
}
