package dev.successor.testkit;

import dev.successor.api.Action;
import dev.successor.api.Control;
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
import dev.successor.testkit.Faults.Moment;
import java.util.List;
import java.util.Optional;

/** An actuator that does all that another does, unless a fault strikes. */
record FaultyActuator(Actuator real, Faults faults) implements Actuator {
  @Override
  public ActuatorIdentity identity() {
    return real.identity().asTestDouble();
  }

  @Override
  public ComputerHandle allocate() {
    return real.allocate();
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) throws InterruptedException {
    faults.reach(Moment.COMPUTER_START);
    return new FaultyComputer(real.open(handle, request), faults);
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    faults.reach(Moment.CLEANUP);
    real.ensureGone(handle);
  }

  @Override
  public boolean isAbandoned(ComputerHandle handle) {
    return real.isAbandoned(handle);
  }

  private record FaultyComputer(Computer real, Faults faults) implements Computer {
    @Override
    public Observation start() throws InterruptedException {
      return real.start();
    }

    @Override
    public Optional<Target> locate(Action action) throws InterruptedException {
      return real.locate(action);
    }

    @Override
    public Controls controls() throws InterruptedException {
      return real.controls();
    }

    @Override
    public WholeText read() throws InterruptedException {
      return real.read();
    }

    @Override
    public Optional<WholeText> read(Control control) throws InterruptedException {
      return real.read(control);
    }

    @Override
    public Optional<String> visibleText() throws InterruptedException {
      return real.visibleText();
    }

    @Override
    public Observation perform(Action action) throws InterruptedException {
      faults.reach(Moment.BEFORE_ACTION);
      Observation seen = real.perform(action);
      faults.reach(Moment.AFTER_ACTION);
      return seen;
    }

    @Override
    public List<Note> leave() throws InterruptedException {
      return real.leave();
    }

    @Override
    public void close() {
      real.close();
    }
  }
}
