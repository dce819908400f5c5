package dev.successor.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.spi.Actuator;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import java.util.List;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** One pod of a test, which is removed when the test ends. */
record Trial(Actuator actuator, ComputerHandle handle) implements AutoCloseable {
  static final String PAGE =
      """
      <textarea autofocus oninput="echo.textContent = value; console.error(value)"></textarea>
      <p id="echo">marker-0451</p>
      """;

  static Trial of(Actuator actuator) {
    return new Trial(actuator, actuator.allocate());
  }

  static Task.Builder task(String page) {
    return Task.inline("Take notes", page).rights(InputRights.SYNTHETIC, "CC0-1.0");
  }

  /** Asserts that a call fails with a code, and returns its message for more assertions. */
  static AbstractStringAssert<?> assertFails(ErrorCode code, ThrowingCallable call) {
    SuccessorException failure = catchThrowableOfType(SuccessorException.class, call);
    assertThat(failure).as("the call fails").isNotNull();
    assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
    return assertThat(failure.getMessage());
  }

  String name() {
    return handle.name();
  }

  Computer open() throws InterruptedException {
    return open(task(PAGE).build());
  }

  Computer open(Task task) throws InterruptedException {
    return actuator.open(handle, ComputerRequest.of(task, new NoTraffic()));
  }

  Computer open(Site site) throws InterruptedException {
    Task task =
        Task.web("Look", site.origin() + "/").rights(InputRights.SYNTHETIC, "CC0-1.0").build();
    return actuator.open(
        handle, ComputerRequest.of(task, new NoTraffic()).withSites(List.of(site)));
  }

  Computer start() throws InterruptedException {
    Computer computer = open();
    computer.start();
    return computer;
  }

  @Override
  public void close() {
    actuator.ensureGone(handle);
  }

  private static final class NoTraffic implements Traffic {
    @Override
    public void read(String method, String url, int status, long bytes, String sha256) {}

    @Override
    public void refused(String method, String url, String reason) {}

    @Override
    public Write reserve(String method, String url, long bytes) {
      throw new AssertionError("the page writes nothing");
    }
  }
}
