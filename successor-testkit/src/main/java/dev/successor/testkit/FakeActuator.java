package dev.successor.testkit;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Note;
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
import dev.successor.spi.WriteRequest;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A test double that has no browser, and marks every receipt so. It is thread-safe.
 *
 * <p>Whatever the task's page, each computer shows one focused text field that fills the screen,
 * which is its only control: a textbox named Notes. The observed text is what has been typed. A
 * screenshot changes when the text, the scroll position, the URL or the last point clicked does,
 * and at no other time. Nothing is fetched, and a secret's placeholder is typed as it stands.
 *
 * <p>For writes, secrets and passwords, start from {@link #withForm}.
 */
public final class FakeActuator implements Actuator {
  /** What stands in for every lent server. */
  @FunctionalInterface
  public interface Server {
    /**
     * Takes a write that has been reserved, and returns its status. If that fails, or is incomplete
     * when the computer closes, the write's effect is unknown. It is called from any thread.
     */
    CompletionStage<Integer> answer(WriteRequest write);
  }

  private static final ActuatorIdentity IDENTITY =
      ActuatorIdentity.of("fake-computer", Isolation.NONE, EnumSet.allOf(Action.Type.class))
          .asTestDouble();

  private final Queue<Action> performed = new ConcurrentLinkedQueue<>();
  private final Map<ComputerHandle, Computer> remaining = new ConcurrentHashMap<>();

  private final AtomicLong abandonments = new AtomicLong();
  private final Optional<Server> server;

  private FakeActuator(Optional<Server> server) {
    this.server = server;
  }

  /** Returns a double that has done nothing yet. */
  public static FakeActuator create() {
    return new FakeActuator(Optional.empty());
  }

  /**
   * Returns a double that shows a web task a form, at every URL that was lent. An inline task still
   * gets the one field. The form's controls fill the screen in rows of equal height:
   *
   * <ol>
   *   <li>Notes, a field that starts with the focus and whose text is observed;
   *   <li>Password, whose text is not;
   *   <li>Comment, a field as if in another origin's frame, which takes no secret;
   *   <li>Send, which POSTs the fields to the page's URL;
   *   <li>Delete, which sends a DELETE there;
   *   <li>Send and abort, whose POST the page has already given up;
   *   <li>Send elsewhere, whose POST goes to an origin that was not lent.
   * </ol>
   *
   * <p>It heeds clicks, typing, filling and navigation, and a typed tab moves the focus down. A
   * call waits for its write's reservation but not for the answer. Leaving sends the form if Notes
   * has changed since it was last sent. No socket is opened.
   */
  public static FakeActuator withForm(Server server) {
    return new FakeActuator(Optional.of(server));
  }

  /** Has its pages give up the writes that are now waiting for a reservation. */
  public void abandonWrites() {
    abandonments.incrementAndGet();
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
    return server.isEmpty()
        ? IDENTITY
        : IDENTITY.withSettings(JsonObject.builder().put("page", "form").build());
  }

  @Override
  public ComputerHandle allocate() {
    return new ComputerHandle("fake-computer-" + UUID.randomUUID(), "memory");
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) {
    var computer = new FakeComputer(pageFor(request));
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

  private FakePage pageFor(ComputerRequest request) {
    return server.isPresent() && request.task().startUrl().isPresent()
        ? new FormPage(request, new FakeNetwork(request, server.get(), abandonments::get))
        : new NotesPage(request.task());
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
    public synchronized Optional<Target> locate(Action action) throws InterruptedException {
      requireUsable();
      return page.targetOf(action);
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
      return WholeText.of(page.text(), false);
    }

    @Override
    public synchronized Optional<WholeText> read(Control control) throws InterruptedException {
      requireUsable();
      return page.textOf(control.element()).map(text -> WholeText.of(text, false));
    }

    @Override
    public synchronized List<Note> leave() throws InterruptedException {
      requireUsable();
      return page.leave();
    }

    @Override
    public void close() {
      closed = true;
      page.close();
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
