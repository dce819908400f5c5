package dev.successor.jobs;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.testkit.FakeActuator;
import java.util.EnumSet;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A test double for the container, which shows whatever text a test gives it. */
final class StillComputer implements Actuator {
  static final String IMAGE = "sha256:" + "1".repeat(64);

  final AtomicInteger opened = new AtomicInteger();
  volatile String text = Samples.showing(Samples.SPEC.comparison());
  volatile boolean missing;
  volatile boolean stuck;
  private final FakeActuator pictures = FakeActuator.create();

  @Override
  public ActuatorIdentity identity() {
    return ActuatorIdentity.of(
            IMAGE, ActuatorIdentity.Isolation.NONE, EnumSet.allOf(Action.Type.class))
        .asTestDouble();
  }

  @Override
  public ComputerHandle allocate() {
    if (missing) {
      throw new SuccessorException(ErrorCode.IMAGE_MISSING, "there is no such image");
    }
    return pictures.allocate();
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) {
    opened.incrementAndGet();
    Computer computer = pictures.open(handle, request);
    return new Computer() {
      @Override
      public Observation start() throws InterruptedException {
        return computer.start().toBuilder().text(text).build();
      }

      @Override
      public Optional<Target> locate(Action action) throws InterruptedException {
        return computer.locate(action);
      }

      @Override
      public Observation perform(Action action) throws InterruptedException {
        return computer.perform(action).toBuilder().text(text).build();
      }

      @Override
      public void close() {
        computer.close();
      }
    };
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    if (stuck) {
      throw new SuccessorException(ErrorCode.CLEANUP_FAILED, "the engine still lists it");
    }
    pictures.ensureGone(handle);
  }
}
