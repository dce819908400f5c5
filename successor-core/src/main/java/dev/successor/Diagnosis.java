package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.core.doctor.Examination;
import dev.successor.core.doctor.Finding;
import dev.successor.spi.Actuator;
import java.util.List;

/** Whether an actuator works on this machine, and if not, how to mend it. */
public final class Diagnosis {
  private final List<Finding> findings;

  private Diagnosis(List<Finding> findings) {
    this.findings = findings;
  }

  /**
   * Starts one computer on a page of Successor's own, and checks the engine, the image, the
   * isolation, a screenshot, accessible names, a click and the cleanup. It calls no model, needs no
   * permit and records nothing.
   */
  public static Diagnosis of(Actuator actuator) {
    return new Diagnosis(Examination.of(actuator));
  }

  /** Tells whether every check passed. A computer that was chosen without isolation may. */
  public boolean isReady() {
    return problems().isEmpty();
  }

  /** Returns a line for each check that failed, with its remedy. */
  public List<String> problems() {
    return findings.stream()
        .filter(finding -> finding.status() == Finding.Status.FAILED)
        .map(Finding::toString)
        .toList();
  }

  /** Returns every check's result, as the command line prints it. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("ready", isReady())
        .put("checks", findings.stream().map(Finding::toJson).toList())
        .put("provider_calls", 0)
        .build();
  }

  @Override
  public String toString() {
    return isReady() ? "ready" : String.join("; ", problems());
  }
}
