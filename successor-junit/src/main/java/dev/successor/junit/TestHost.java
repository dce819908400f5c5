package dev.successor.junit;

import dev.successor.Prepared;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.spi.Actuator;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Journal;
import dev.successor.spi.Signer;
import dev.successor.testkit.Faults;
import dev.successor.testkit.InMemoryJournal;
import dev.successor.testkit.ManualClock;
import dev.successor.testkit.ThrowawaySigner;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/**
 * One test's host, which approves its own runs. Its journal is in memory and its key is thrown
 * away, as its receipts say. Whatever is still running when the test ends is stopped. Thread-safe.
 */
public final class TestHost {
  private final Subject subject;
  private final Loans loans;
  private final Workspace workspace;
  private final Optional<Faults> faults;
  private final Optional<ManualClock> clock;
  private final Successor successor;
  private @Nullable OwnRun own;
  private volatile boolean isHandedOut;

  /** The run that a test's methods share as a parameter. */
  private record OwnRun(Session session, Path output, boolean savesState) {}

  TestHost(
      Actuator actuator, Subject subject, Loans loans, Workspace workspace, List<Class<?>> wanted) {
    this.subject = subject;
    this.loans = loans;
    this.workspace = workspace;
    faults = Optional.of(Faults.create()).filter(unused -> wanted.contains(Faults.class));
    clock =
        Optional.of(ManualClock.at(Instant.now()))
            .filter(unused -> wanted.contains(ManualClock.class));
    Journal journal = InMemoryJournal.create();
    Signer signer = ThrowawaySigner.create();
    Successor.Builder builder =
        Successor.builder()
            .home(workspace.home())
            .actuator(actuator)
            .journal(journal)
            .signer(signer);
    faults.ifPresent(
        it -> builder.actuator(it.in(actuator)).journal(it.in(journal)).signer(it.in(signer)));
    clock.ifPresent(builder::clock);
    successor = builder.build();
  }

  /** Lets a supplier work toward a goal on the page or the app, and waits for the receipt. */
  public Outcome run(String goal, ComputerSupplier supplier) {
    return run(task(goal).build(), options(), supplier);
  }

  /** Lets a supplier do any task, and waits for the receipt. */
  public Outcome run(Task task, RunOptions.Builder options, ComputerSupplier supplier) {
    options.supplier(faults.map(it -> it.in(supplier)).orElse(supplier));
    return successor.runUnattended(successor.prepare(task, options.build()), newOutput());
  }

  /** Opens a session on any task. */
  public Session open(Task task, RunOptions.Builder options) {
    return successor.openUnattended(successor.prepare(task, options.build()), newOutput());
  }

  /**
   * Starts a task on the page, with 30 turns and 100 actions, or on the app, with 100 and 300. It
   * has 180 seconds, and its input is declared synthetic.
   */
  public Task.Builder task(String goal) {
    return subject.task(goal).rights(InputRights.SYNTHETIC, "A test's own data");
  }

  /**
   * Starts options that lend the app and all else that the extension was given, and name a new
   * attempt.
   */
  public RunOptions.Builder options() {
    RunOptions.Builder options = RunOptions.builder().attempt(UUID.randomUUID().toString());
    subject.app().map(loans.app()).ifPresent(options::site);
    loans.options().accept(options);
    return options;
  }

  /** Returns the library itself, as for the code under test. */
  public Successor successor() {
    return successor;
  }

  /** Names an output folder that does not exist yet, and that is kept if the test fails. */
  public Path newOutput() {
    return workspace.newOutput();
  }

  Object part(Class<?> type) {
    if (type == Session.class) {
      return own().session();
    }
    if (type == TestPage.class) {
      return TestPage.of(own().session(), Optional.of(Workspace.reportIn(own().output())));
    }
    isHandedOut = true;
    if (type == TestHost.class) {
      return this;
    }
    Optional<?> part = type == Faults.class ? faults : clock;
    return part.orElseThrow(
        () ->
            new IllegalStateException(
                "the test method itself must take a " + type.getSimpleName() + " too"));
  }

  private synchronized OwnRun own() {
    if (own == null) {
      Task task = task("Follow the steps of " + workspace.testName() + ".").build();
      Path output = newOutput();
      Prepared prepared = successor.prepare(task, options().build());
      boolean savesState = prepared.manifest().has("saves_state");
      own = new OwnRun(successor.openUnattended(prepared, output), output, savesState);
    }
    return own;
  }

  /**
   * Stops what is still running, and keeps the runs only if the test failed.
   *
   * @param cleaner may finish after this returns, once the page can no longer change the app
   */
  synchronized void end(ExtensionContext test, Executor cleaner) {
    Optional<Throwable> failure =
        test.getExecutionException().filter(thrown -> !(thrown instanceof TestAbortedException));
    // A test that has had the host may have runs that write into folders of its own, and the next
    // test may load the state that this one saves.
    if (failure.isPresent() || isHandedOut || own == null || own.savesState()) {
      try (successor) {
        // A shutdown would save no state, and its report would blame that.
        if (own != null && (failure.isPresent() || own.savesState())) {
          own.session().close();
        }
      }
      failure.ifPresentOrElse(thrown -> workspace.keep(thrown, test), workspace::discard);
      return;
    }
    Session session = own.session();
    successor.stop(session.runId());
    cleaner.execute(
        () -> {
          try (successor) {
            session.close();
          }
          workspace.discard();
        });
  }
}
