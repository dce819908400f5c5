package dev.successor.docker;

import org.slf4j.MDC;

/** The start of a log line. It names the run even where the host's layout leaves out the MDC. */
final class RunTag {
  private RunTag() {}

  /** Returns {@code "run ID: "}, or nothing if this thread is not working for a run. */
  static String get() {
    String runId = MDC.get("successor.run");
    return runId == null ? "" : "run " + runId + ": ";
  }
}
