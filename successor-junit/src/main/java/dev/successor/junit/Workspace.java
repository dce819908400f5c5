package dev.successor.junit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The folder that holds one test's runs, for as long as they may be needed. Thread-safe. */
final class Workspace {
  private static final int MAX_NAME = 100;

  private final String testName;
  private final Path folder;
  private final List<Path> outputs = new CopyOnWriteArrayList<>();

  private Workspace(String testName, Path folder) {
    this.testName = testName;
    this.folder = folder;
  }

  static Workspace in(Path reports, ExtensionContext test) {
    String name =
        test.getRequiredTestClass().getSimpleName() + "." + test.getRequiredTestMethod().getName();
    String prefix =
        name.substring(0, Math.min(name.length(), MAX_NAME)).replaceAll("[^\\w.]", "_") + "-";
    try {
      return new Workspace(
          name,
          Files.createTempDirectory(Files.createDirectories(reports), prefix).toAbsolutePath());
    } catch (IOException e) {
      throw new UncheckedIOException(
          "no folder for this test's runs could be made in " + reports, e);
    }
  }

  static Path reportIn(Path output) {
    return output.resolve("report.html");
  }

  String testName() {
    return testName;
  }

  Path home() {
    return folder.resolve("home");
  }

  synchronized Path newOutput() {
    Path output = folder.resolve("run-" + (outputs.size() + 1));
    outputs.add(output);
    return output;
  }

  /** Leaves the runs where they are, and has the failure and JUnit's own report point to them. */
  void keep(Throwable failure, ExtensionContext test) {
    for (Path output : outputs) {
      Path report = reportIn(output);
      if (Files.exists(report)) {
        failure.addSuppressed(new KeptReport(report));
        test.publishReportEntry("successor.report", report.toString());
      }
    }
  }

  void discard() {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("this test's runs could not be removed from " + folder, e);
    }
  }

  /** A line in a failure's stack trace. */
  private static final class KeptReport extends Exception {
    private static final long serialVersionUID = 1;

    KeptReport(Path report) {
      super("see what the browser did: " + report.toUri(), null, false, false);
    }
  }
}
