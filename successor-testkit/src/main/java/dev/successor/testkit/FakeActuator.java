package dev.successor.testkit;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.api.WholeText;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.ActuatorIdentity.Isolation;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A test double that has no browser, and marks every receipt so. It is thread-safe.
 *
 * <p>Whatever the task's page, each computer shows one focused text field that fills the screen,
 * which is its only control: a textbox named Notes. The observed text is what has been typed. A
 * screenshot changes when the text, the scroll position, the URL or the last point clicked does,
 * and at no other time. Nothing is fetched, and a secret's placeholder is typed as it stands.
 */
public final class FakeActuator implements Actuator {
  private static final ActuatorIdentity IDENTITY =
      ActuatorIdentity.of("fake-computer", Isolation.NONE, EnumSet.allOf(Action.Type.class))
          .asTestDouble();

  private final Queue<Action> performed = new ConcurrentLinkedQueue<>();
  private final Map<ComputerHandle, Computer> remaining = new ConcurrentHashMap<>();

  private FakeActuator() {}

  /** Returns a double that has done nothing yet. */
  public static FakeActuator create() {
    return new FakeActuator();
  }

  /** Returns every action that any of its computers has performed, in order. */
  public List<Action> performed() {
    return List.copyOf(performed);
  }

  /** Tells whether {@link #ensureGone} has removed every computer that was opened. */
  public boolean allGone() {
    return remaining.isEmpty();
  }

  @Override
  public ActuatorIdentity identity() {
    return IDENTITY;
  }

  @Override
  public ComputerHandle allocate() {
    return new ComputerHandle("fake-computer-" + UUID.randomUUID(), "memory");
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) {
    var computer = new FakeComputer(new FakePage(request.task()));
    if (remaining.putIfAbsent(handle, computer) != null) {
      throw new SuccessorException(ErrorCode.COMPUTER_FAILED, handle.name() + " is already open");
    }
    return computer;
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    Computer computer = remaining.remove(handle);
    if (computer != null) {
      computer.close();
    }
  }

  private final class FakeComputer implements Computer {
    private final FakePage page;
    private volatile boolean closed;

    FakeComputer(FakePage page) {
      this.page = page;
    }

    @Override
    public synchronized Observation start() throws InterruptedException {
      requireUsable();
      return page.observe();
    }

    @Override
    public Optional<Target> locate(Action action) throws InterruptedException {
      requireUsable();
      return FakePage.targetOf(action);
    }

    @Override
    public synchronized Observation perform(Action action) throws InterruptedException {
      requireUsable();
      performed.add(action);
      page.apply(action);
      return page.observe();
    }

    @Override
    public synchronized Controls controls() throws InterruptedException {
      requireUsable();
      return page.controls();
    }

    @Override
    public synchronized WholeText read() throws InterruptedException {
      requireUsable();
      return page.read();
    }

    @Override
    public Optional<WholeText> read(Control control) throws InterruptedException {
      return Optional.of(read()).filter(unused -> FakePage.isField(control));
    }

    @Override
    public void close() {
      closed = true;
    }

    private void requireUsable() throws InterruptedException {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (closed) {
        throw new SuccessorException(ErrorCode.COMPUTER_FAILED, "the fake computer is closed");
      }
    }
  }
}
