package dev.successor.core.doctor;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.core.doctor.Finding.Check;
import dev.successor.core.doctor.Finding.Status;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity.Isolation;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One trial of an actuator, on a page that is one large button. */
public final class Examination {
  private static final String BUTTON = "Examine";
  private static final Task PAGE =
      Task.inline(
              "Press the button.",
              """
              <button aria-label="Examine" style="position:fixed;inset:0;width:100%;font-size:48px"
                      onclick="this.textContent='pressed'">waiting</button>
              """)
          .rights(InputRights.SYNTHETIC, "Apache-2.0")
          .build();
  private static final Action PRESS = Action.click(100, 100);

  private final Actuator actuator;
  private final Isolation isolation;
  private final Map<Check, Finding> findings = new EnumMap<>(Check.class);
  private Check current = Check.ENGINE;

  private Examination(Actuator actuator) {
    this.actuator = actuator;
    this.isolation = actuator.identity().isolation();
    for (Check check : Check.values()) {
      note(check, Status.NOT_CHECKED, "an earlier check failed");
    }
  }

  /** Makes every check that can be made. */
  public static List<Finding> of(Actuator actuator) {
    var examination = new Examination(actuator);
    examination.allocate().ifPresent(examination::exercise);
    return List.copyOf(examination.findings.values());
  }

  private Optional<ComputerHandle> allocate() {
    try {
      ComputerHandle handle = actuator.allocate();
      note(
          Check.ENGINE,
          Status.PASSED,
          isolation == Isolation.POD
              ? "the credentials have every right that is needed, and the pod is admitted"
              : "it can start a computer");
      return Optional.of(handle);
    } catch (SuccessorException e) {
      current = checkThatFailed(e, Check.ENGINE);
      if (current != Check.ENGINE) {
        note(Check.ENGINE, Status.PASSED, "it answers");
      }
      note(current, Status.FAILED, e.getMessage());
      return Optional.empty();
    }
  }

  /** An engine has the image before it starts anything, while a cluster pulls it afterwards. */
  private Computer open(ComputerHandle handle) throws InterruptedException {
    boolean pulls = isolation == Isolation.POD;
    Runnable imageFound = () -> note(Check.IMAGE, Status.PASSED, actuator.identity().image());
    if (!pulls) {
      imageFound.run();
    }
    current = pulls ? Check.ENGINE : Check.ISOLATION;
    try {
      Computer computer = actuator.open(handle, ComputerRequest.of(PAGE, new NoTraffic()));
      imageFound.run();
      return computer;
    } catch (SuccessorException e) {
      current = checkThatFailed(e, current);
      throw e;
    }
  }

  private static Check checkThatFailed(SuccessorException failure, Check otherwise) {
    return switch (failure.code()) {
      case IMAGE_MISSING -> Check.IMAGE;
      case ISOLATION_FAILED -> Check.ISOLATION;
      default -> otherwise;
    };
  }

  private void exercise(ComputerHandle handle) {
    try (Computer computer = open(handle)) {
      note(
          Check.ISOLATION,
          isolation == Isolation.NONE ? Status.WAIVED : Status.PASSED,
          switch (isolation) {
            case NONE -> "this computer is not isolated";
            case CONTAINER -> "the engine's account of the container has every restriction";
            case POD -> "the pod has every restriction, and its filter refused an internet socket";
          });
      drive(computer);
    } catch (SuccessorException e) {
      note(current, Status.FAILED, e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      note(current, Status.FAILED, "the check was interrupted");
    } finally {
      cleanUp(handle);
    }
  }

  private void drive(Computer computer) throws InterruptedException {
    current = Check.SCREENSHOT;
    Observation before = computer.start();
    judge(
        before.text().contains("waiting"), "the test page was drawn", "the test page did not load");

    current = Check.ACCESSIBILITY;
    Optional<Target> target = computer.locate(PRESS);
    judge(
        target
            .filter(found -> found.role().equals("button") && found.name().equals(BUTTON))
            .isPresent(),
        "the test page's button has its role and name",
        "the test page's button was taken for " + target.map(Target::toString).orElse("nothing"));

    current = Check.INPUT;
    Observation after = computer.perform(PRESS);
    judge(
        after.text().contains("pressed") && !Arrays.equals(before.png(), after.png()),
        "a click changed the page and its picture",
        "a click did not show");
  }

  private void cleanUp(ComputerHandle handle) {
    try {
      actuator.ensureGone(handle);
      note(Check.CLEANUP, Status.PASSED, "the computer is gone");
    } catch (SuccessorException e) {
      note(Check.CLEANUP, Status.FAILED, e.getMessage());
    }
  }

  private void judge(boolean holds, String ifSo, String ifNot) {
    note(current, holds ? Status.PASSED : Status.FAILED, holds ? ifSo : ifNot);
  }

  private void note(Check check, Status status, String detail) {
    findings.put(check, new Finding(check, status, detail, check.remedy(isolation)));
  }

  /** The test page reaches nothing, and there is no journal to tell if it tried. */
  private static final class NoTraffic implements Traffic {
    @Override
    public void read(String method, String url, int status, long bytes, String sha256) {}

    @Override
    public void refused(String method, String url, String reason) {}

    @Override
    public Write reserve(String method, String url, long bytes) {
      throw new SuccessorException(ErrorCode.DENIED, "the test page writes nothing");
    }
  }
}
