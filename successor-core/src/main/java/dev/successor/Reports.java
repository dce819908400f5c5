package dev.successor;

import dev.successor.core.report.Report;
import java.nio.file.Path;

/** The page that shows a run to its reviewer. Every run writes its own when it ends. */
public final class Reports {
  private Reports() {}

  /**
   * Writes a folder's {@code report.html} again from its other files, which may be the Python
   * implementation's. It takes no key, so it cannot tell whose folder this is: {@link
   * Verifier#verify} does. A screenshot that is missing or changed is shown as such.
   *
   * @return the report
   * @throws dev.successor.api.SuccessorException if the receipt or the events are damaged
   */
  public static Path rebuild(Path folder) {
    return Report.rebuild(folder);
  }
}
