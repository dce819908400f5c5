package dev.successor;

import dev.successor.api.Action;
import dev.successor.api.Controls;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Target;
import dev.successor.api.WholeText;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import dev.successor.testkit.FakeActuator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The test kit's double, with a hook at each step. */
final class RiggedActuator implements Actuator {
  interface AfterAction {
    Observation apply(Action action, Observation seen, Traffic traffic) throws InterruptedException;
  }

  private final FakeActuator fake = FakeActuator.create();

  volatile ActuatorIdentity identity = fake.identity();
  volatile boolean abandoned;
  volatile Runnable onAllocate = () -> {};
  volatile Runnable onOpen = () -> {};
  volatile Runnable onRemove = () -> {};
  volatile Function<Traffic, List<Note>> onLeave = traffic -> List.of();
  volatile Function<Action, Optional<Target>> targets = action -> Optional.empty();
  volatile UnaryOperator<Controls> controls = UnaryOperator.identity();
  volatile Supplier<Optional<String>> visibleText = Optional::empty;
  volatile AfterAction afterAction = (action, seen, traffic) -> seen;

  List<Action> performed() {
    return fake.performed();
  }

  boolean allGone() {
    return fake.allGone();
  }

  @Override
  public ActuatorIdentity identity() {
    return identity;
  }

  @Override
  public ComputerHandle allocate() {
    onAllocate.run();
    return fake.allocate();
  }

  @Override
  public boolean isAbandoned(ComputerHandle handle) {
    return abandoned;
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) {
    onOpen.run();
    Computer computer = fake.open(handle, request);
    return new Computer() {
      @Override
      public Observation start() throws InterruptedException {
        return computer.start();
      }

      @Override
      public Optional<Target> locate(Action action) {
        return targets.apply(action);
      }

      @Override
      public Observation perform(Action action) throws InterruptedException {
        return afterAction.apply(action, computer.perform(action), request.traffic());
      }

      @Override
      public Controls controls() throws InterruptedException {
        return controls.apply(computer.controls());
      }

      @Override
      public WholeText read() throws InterruptedException {
        return computer.read();
      }

      @Override
      public Optional<String> visibleText() {
        return visibleText.get();
      }

      @Override
      public List<Note> leave() throws InterruptedException {
        return onLeave.apply(request.traffic());
      }

      @Override
      public void close() {
        computer.close();
      }
    };
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    onRemove.run();
    fake.ensureGone(handle);
  }
}
