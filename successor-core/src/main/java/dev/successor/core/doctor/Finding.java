package dev.successor.core.doctor;

import dev.successor.api.JsonObject;
import java.util.Locale;

/**
 * The result of one check.
 *
 * @param check what was checked
 * @param status how it went
 * @param detail what was seen
 */
public record Finding(Check check, Status status, String detail) {
  /** The checks, in the order in which they are made. */
  public enum Check {
    ENGINE(
        "Start Docker, or name a running engine in DOCKER_HOST; scripts/setup --install can start one."),
    IMAGE("Run scripts/setup or 'successor image build', and use the image ID that it prints."),
    ISOLATION("Use an engine that can apply every restriction: rootless ones need cgroup v2."),
    SCREENSHOT("Build the image again, and give the engine at least 1 GiB."),
    ACCESSIBILITY("Build the image again, for a current Chromium."),
    INPUT("Build the image again, for a current Chromium."),
    CLEANUP("See that the engine still answers, and remove the named container by hand.");

    private final String remedy;

    Check(String remedy) {
      this.remedy = remedy;
    }
  }

  /** How a check went. */
  public enum Status {
    PASSED,
    /** It does not hold, by the host's own choice. */
    WAIVED,
    FAILED,
    /** An earlier failure kept it from being made. */
    NOT_CHECKED
  }

  /** Returns the finding as the command line prints it. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder().put("check", check).put("status", status).put("detail", detail);
    return (status == Status.FAILED ? json.put("remedy", check.remedy) : json).build();
  }

  @Override
  public String toString() {
    String name = check.name().toLowerCase(Locale.ROOT);
    return name + ": " + detail + (status == Status.FAILED ? ". " + check.remedy : "");
  }
}
