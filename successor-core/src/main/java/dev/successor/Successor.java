package dev.successor;

import static java.util.Objects.requireNonNull;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.RunRecord;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.core.control.Pause;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.host.CallRunner;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.journal.Trust;
import dev.successor.core.permit.Loans;
import dev.successor.core.permit.PermitGuards;
import dev.successor.core.permit.Plan;
import dev.successor.core.permit.Terms;
import dev.successor.core.record.Ending;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.core.record.Runs;
import dev.successor.core.run.Launch;
import dev.successor.core.run.Launcher;
import dev.successor.core.run.Recovery;
import dev.successor.core.run.ToolWork;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.core.signing.KeyFileSigner;
import dev.successor.core.signing.SourceKey;
import dev.successor.core.signing.TrustedKeys;
import dev.successor.core.state.StateFiles;
import dev.successor.internal.Require;
import dev.successor.spi.Actuator;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.ContextPropagator;
import dev.successor.spi.HarnessLaunch;
import dev.successor.spi.Journal;
import dev.successor.spi.RunListener;
import dev.successor.spi.Signer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Prepares, runs and accounts for bounded tasks. One instance is safe to share between threads, and
 * several processes may share one home.
 *
 * <p>A call that throws {@link SuccessorException} before a run starts has spent nothing. Once a
 * run has started it ends in an {@link Outcome} with a signed receipt, whatever goes wrong, unless
 * the journal, the signer or the disk is itself what failed; then the call throws, and {@link
 * #recover} writes the receipt later. Nothing is ever resumed or replayed, and only a call to a
 * model is retried, if the host asks.
 */
public final class Successor implements AutoCloseable {
  private static final int MAX_PAGE = 1000;

  private final Path home;
  private final Optional<Actuator> actuator;
  private final Optional<ComputerSupplier> supplier;
  private final Optional<Authority> authority;
  private final Journal journal;
  private final boolean ownsJournal;
  private final SignedJournal events;
  private final Runs runs;
  private final PermitGuards guards;
  private final Pause pause;
  private final Launcher launcher;
  private final List<RunListener> listeners;
  private final Function<String, CallRunner> callsOfRun;

  private Successor(Builder builder, Path home) {
    this.home = home;
    actuator = builder.actuator;
    supplier = builder.supplier;
    authority = builder.authority;
    ownsJournal = builder.journal.isEmpty();
    journal = builder.journal.orElseGet(() -> Journals.sqlite(home.resolve("journal.db")));
    Signer signer =
        builder.signer.orElseGet(() -> new KeyFileSigner(home.resolve("signing-key.pem")));
    var key = new EnvelopeSigner(signer);
    var trust = new Trust(builder.trustedKeys, key, builder.warnings);
    events = new SignedJournal(journal, key, trust, builder.clock);
    runs = new Runs(events);
    guards = new PermitGuards(events, runs);
    pause = new Pause(events);
    listeners = List.copyOf(builder.listeners);
    Executor executor = builder.executor.orElseGet(CallRunner::defaultExecutor);
    ContextPropagator propagator = builder.propagator;
    callsOfRun = runId -> new CallRunner(executor, propagator, runId);
    launcher = new Launcher(home, events, callsOfRun);
  }

  /** Starts a configuration. */
  public static Builder builder() {
    return new Builder();
  }

  /** Computes a task's permit. It calls no model, starts no computer and writes nothing. */
  public Prepared prepare(Task task) {
    return prepare(task, RunOptions.defaults());
  }

  /** Computes the permit for a task and the host's options. */
  public Prepared prepare(Task task, RunOptions options) {
    return prepare(task, Optional.empty(), options);
  }

  /** Computes the permit for a task or a handoff, and the host's options. */
  public Prepared prepare(TaskFile file, RunOptions options) {
    return prepare(file.task(), file.handoff(), options);
  }

  private Prepared prepare(Task task, Optional<Handoff> handoff, RunOptions options) {
    var terms =
        new Terms(
            task,
            handoff,
            options.attempt,
            options.executionContext,
            options.policy.orElse(
                handoff.isPresent() ? ActionPolicy.STRICT : ActionPolicy.STANDARD),
            options.sites,
            options.secrets,
            options.region,
            new Loans(
                options.files,
                options.keepsDownloads,
                new StateFiles(options.loadState, options.saveState, options.sites)),
            options.actuator.orElseGet(this::actuator),
            options.hostDriven ? Optional.empty() : options.supplier.or(() -> supplier),
            options.decider,
            authorityFor(options),
            options.model);
    return new Prepared(new Plan(terms), options, authority);
  }

  /**
   * Lets the model drive a prepared run, and waits for its receipt. Interrupting the wait stops the
   * run.
   *
   * @param permit what the approver handed back
   * @param output a folder that does not exist yet
   */
  public Outcome run(Prepared prepared, Permit permit, Path output) {
    return start(prepared, permit, output).await();
  }

  /** Runs with no approver, as a test does. The receipt says so. */
  public Outcome runUnattended(Prepared prepared, Path output) {
    return startUnattended(prepared, output).await();
  }

  /**
   * Is like {@link #run}, but returns once the permit is spent, with the run on a thread of its
   * own. That thread does not keep the JVM alive: wait for the run, or {@link #close} this.
   */
  public RunHandle start(Prepared prepared, Permit permit, Path output) {
    return start(approved(prepared, permit, output));
  }

  private RunHandle start(Launch launch) {
    Optional<ComputerSupplier> model = launch.plan().terms().supplier();
    Require.that(model.isPresent(), "this run has no supplier; open it as a session, or set one");
    ComputerSupplier chosen = model.orElseThrow();
    return new RunHandle(
        chosen instanceof ToolSupplier
            ? launcher.start(launch, chosen, toolWork(launch.plan()))
            : launcher.start(launch, chosen));
  }

  private static ToolWork toolWork(Plan plan) {
    return (conversation, run) -> {
      var session = new Session(plan, run);
      return () -> ((ToolSupplier.ToolConversation) conversation).work(session);
    };
  }

  /** Starts with no approver, as a test does. The receipt says so. */
  public RunHandle startUnattended(Prepared prepared, Path output) {
    return start(launch(prepared, output, /* unattended= */ true));
  }

  /**
   * Starts a run that was prepared with no supplier, and returns it once its first page is shown.
   *
   * @param permit what the approver handed back
   * @param output a folder that does not exist yet
   * @throws SuccessorException also if the computer fails to start; that run has a receipt
   */
  public Session open(Prepared prepared, Permit permit, Path output) {
    return open(approved(prepared, permit, output));
  }

  private Session open(Launch launch) {
    Require.that(
        launch.plan().terms().supplier().isEmpty(),
        "this run was prepared for a model; run it, or prepare it with hostDriven()");
    return new Session(launch.plan(), launcher.open(launch));
  }

  /** Opens a session with no approver, as a test does. The receipt says so. */
  public Session openUnattended(Prepared prepared, Path output) {
    return open(launch(prepared, output, /* unattended= */ true));
  }

  /**
   * Runs a harness as a run of one effect, and waits for its receipt. Interrupting the wait stops
   * it.
   *
   * @param output a folder that does not exist yet
   */
  public Outcome runHarness(HarnessLaunch launch, Path output) {
    warnOfASharedJournal();
    return launcher.launch(launch, requireNonNull(output), authority, listeners).await();
  }

  /** Tells whether this instance has an authority, which is asked about every effect. */
  public boolean hasAuthority() {
    return authority.isPresent();
  }

  /** Binds one action of a session for the host's {@linkplain Builder#authority authority}. */
  public ActionGateway actionGateway(Session session, Action action) {
    Require.that(
        session.plan.terms().authority().isPresent(),
        "a gateway needs an authority to answer to; set one on the builder or in the options");
    return new ActionGateway(session, requireNonNull(action));
  }

  /** Returns a run's record as it stands. */
  public RunRecord show(String runId) {
    return runs.open(runId).read(RunFold::record);
  }

  /** Lists the newest runs, 1 to 1,000 of them. */
  public List<RunSummary> list(int limit) {
    return runs.list(Optional.empty(), Require.inRange("limit", limit, 1, MAX_PAGE));
  }

  /** Lists the runs that come after one in {@link #list}'s order. */
  public List<RunSummary> listAfter(String runId, int limit) {
    return runs.list(Optional.of(runId), Require.inRange("limit", limit, 1, MAX_PAGE));
  }

  /**
   * Stops a run, in whichever process it lives. Once this returns, nothing more is reserved. A
   * waiting call to the model is abandoned within a second and may still be billed; an action
   * already sent is not undone. A run that has ended stays as it is.
   *
   * @return the record just after the request; the receipt follows when cleanup is done
   */
  public RunRecord stop(String runId) {
    launcher.halt(Runs.stream(runId).name(), Ending.stopped());
    return runs.stop(runId);
  }

  /** Interrupts every run of this journal, and refuses new ones until {@link #unpause}. */
  public void pause() {
    launcher.haltAll(Pause.failure());
    pause.set(true);
  }

  /** Allows new runs again. Those that the pause interrupted stay ended. */
  public void unpause() {
    pause.set(false);
  }

  /** Tells whether new runs are refused. */
  public boolean isPaused() {
    return pause.isOn();
  }

  /**
   * Records that an operator has inspected a run that has ended, which lets its permit open one
   * more. It refunds nothing, proves nothing and leaves the run's record as it is.
   *
   * @param recordDigest the {@linkplain RunRecord#digest() digest} of the record that was inspected
   * @param note what was found, in up to 2,000 characters
   */
  public void reconcile(String runId, String recordDigest, String note) {
    guards.reconcile(runs.open(runId), recordDigest, note);
  }

  /**
   * Tells whether a run's process died, or gave up, before it had written the receipt. Another
   * host's run counts as dead two minutes after its deadline. Asking changes nothing, and may be
   * repeated.
   */
  public boolean needsRecovery(String runId) {
    return recovery(runId, RunOptions.defaults()).isDue(home);
  }

  /**
   * Ends a run whose process died or whose computer is quarantined: verifies through this
   * instance's actuator that the computer is gone, tells the run's authority of open effects if it
   * is this instance's too, ends the run as interrupted and writes the receipt into the run's
   * folder.
   *
   * @throws SuccessorException if the run's process may be alive, or the computer may still be
   *     there
   */
  public Outcome recover(String runId) {
    return recover(runId, RunOptions.defaults());
  }

  /** Recovers a run that had an actuator of its own. */
  public Outcome recover(String runId, Actuator actuator) {
    return recover(runId, RunOptions.builder().actuator(actuator).build());
  }

  /** Recovers a run with the actuator and the authority of the options that it had. */
  public Outcome recover(String runId, RunOptions options) {
    Recovery recovery = recovery(runId, options);
    Actuator computers = options.actuator.orElseGet(this::actuator);
    return recovery.recover(
        home, computers.identity().image(), computers::isAbandoned, computers::ensureGone);
  }

  /**
   * Recovers the run of a harness.
   *
   * @param ensureGone does what the launch's {@link HarnessLaunch#ensureGone} would have
   */
  public Outcome recoverHarness(String runId, Runnable ensureGone) {
    return recovery(runId, RunOptions.defaults())
        .recover(home, HarnessLaunch.IMAGE, handle -> false, handle -> ensureGone.run());
  }

  private Recovery recovery(String runId, RunOptions options) {
    RunLog log = runs.open(runId);
    return new Recovery(events, log, authorityFor(options), callsOfRun.apply(log.runId()));
  }

  /**
   * Checks the chain and signatures of every stream in the journal, which may be in use.
   *
   * @param verifier trusts the keys of all hosts that have written to it, past ones too
   * @param receipts run folders, packs or {@code signed-receipt.json} files; only a run that is
   *     named here or was reconciled can be shown not to have lost its newest events
   * @throws SuccessorException naming every stream with an edited, moved or removed event
   */
  public JournalVerification verifyJournal(Verifier verifier, Collection<Path> receipts) {
    return verifier.verifyJournal(events, receipts);
  }

  /** Returns a pruning of the runs that ended at least so long ago, having touched nothing yet. */
  public Pruning pruning(Duration age) {
    return new Pruning(events, home, age, Optional.empty());
  }

  /** Returns the key that verifies this host's receipts, in hex, making it if there is none yet. */
  public String publicKey() {
    return events.signer().key().hex();
  }

  /**
   * Signs a statement of the host's own with the key that signs its receipts. No statement can pass
   * for a receipt or a journal event.
   *
   * @return {@code {body, sha256, public_key, signature}}, for {@link Verifier} to check
   */
  public JsonObject sign(JsonObject body) {
    return events.signer().attest(body).toJson();
  }

  /**
   * Returns a place in the journal for records of the host's own.
   *
   * @param kind what the records are, in 1 to 100 ASCII letters, digits, hyphens and underscores
   */
  public Logbook logbook(String kind) {
    return new Logbook(events, kind);
  }

  /** Returns the folder for this host's journal, key and locks, as an absolute path. */
  public Path home() {
    return home;
  }

  /** Stops this instance's runs, waits for their receipts, and closes the default journal. */
  @Override
  public void close() {
    launcher.close();

    if (ownsJournal) {
      journal.close();
    }
  }

  private Actuator actuator() {
    return actuator.orElseThrow(
        () -> Require.invalid("this needs an actuator; set one on the builder"));
  }

  private Launch approved(Prepared prepared, Permit permit, Path output) {
    if (!prepared.permit().equals(requireNonNull(permit))) {
      // The right permit is left out on purpose: it should come from whoever approves the run.
      throw new SuccessorException(
          ErrorCode.PERMIT_MISMATCH,
          "the permit is for another task, provider, image or setting; prepare again with exactly"
              + " these, and have the result approved");
    }
    return launch(prepared, output, /* unattended= */ false);
  }

  private Launch launch(Prepared prepared, Path output, boolean unattended) {
    Require.that(
        prepared.hostAuthority.equals(authority),
        "this run was prepared under another authority; prepare it here");
    warnOfASharedJournal();
    return new Launch(
        prepared.plan,
        requireNonNull(output),
        unattended,
        prepared.options.listener,
        Stream.concat(listeners.stream(), prepared.options.runListeners.stream()).toList());
  }

  private Optional<Authority> authorityFor(RunOptions options) {
    return Stream.concat(authority.stream(), options.authority.stream()).reduce(Authority::allOf);
  }

  private void warnOfASharedJournal() {
    if (!ownsJournal && !journal.isTestDouble()) {
      events.trust().warnUnlessNamed("this journal may be shared");
    }
  }

  /** Collects a configuration. Only {@link #home} is required. Not thread-safe. */
  public static final class Builder {
    private @Nullable Path home;
    private Optional<Actuator> actuator = Optional.empty();
    private Optional<ComputerSupplier> supplier = Optional.empty();
    private Optional<Journal> journal = Optional.empty();
    private Optional<Signer> signer = Optional.empty();
    private Optional<Authority> authority = Optional.empty();
    private InstantSource clock = InstantSource.system();

    private Set<SourceKey> trustedKeys = Set.of();
    private Consumer<String> warnings = LoggerFactory.getLogger(Successor.class)::warn;
    private Optional<Executor> executor = Optional.empty();
    private ContextPropagator propagator = UnaryOperator::identity;
    private final List<RunListener> listeners = new ArrayList<>();

    private Builder() {}

    /**
     * Names the folder for this host's journal, key and locks. It is made, owner-only, if needed.
     */
    public Builder home(Path home) {
      this.home = home.toAbsolutePath().normalize();
      return this;
    }

    /** Sets the computer, which preparing, running and recovering need. */
    public Builder actuator(Actuator actuator) {
      this.actuator = Optional.of(actuator);
      return this;
    }

    /** Sets the model that drives runs by default. With none, the host drives them. */
    public Builder supplier(ComputerSupplier supplier) {
      this.supplier = Optional.of(supplier);
      return this;
    }

    /** Uses a journal that the host closes, in place of the SQLite file in the home. */
    public Builder journal(Journal journal) {
      this.journal = Optional.of(journal);
      return this;
    }

    /** Signs with the host's own key, in place of the key file in the home. */
    public Builder signer(Signer signer) {
      this.signer = Optional.of(signer);
      return this;
    }

    /** Puts a veto in front of every effect of every run. */
    public Builder authority(Authority authority) {
      this.authority = Optional.of(authority);
      return this;
    }

    /**
     * Names the public keys, in hex, of all other hosts that write to the journal or ever did. Only
     * they and this host can then reopen a permit, lift a pause or end a run; anyone can still stop
     * one. Until keys are named, any key is believed, with a {@linkplain #warnings warning}. A host
     * that is alone names its own.
     */
    public Builder trustedKeys(Collection<String> publicKeys) {
      this.trustedKeys = TrustedKeys.parse(publicKeys).keys();
      return this;
    }

    /** Takes warnings about the host's setup, which otherwise go to the log. */
    public Builder warnings(Consumer<String> warnings) {
      this.warnings = requireNonNull(warnings);
      return this;
    }

    /**
     * Runs each run, and each call that it waits for, on the host's threads. A run needs several at
     * once, so the executor must start every task at once, as a cached pool or virtual threads do.
     * The host shuts it down, after closing this instance.
     */
    public Builder executor(Executor executor) {
      this.executor = Optional.of(executor);
      return this;
    }

    /** Carries the caller's context into its authority, supplier, decider and listeners. */
    public Builder contextPropagator(ContextPropagator propagator) {
      this.propagator = requireNonNull(propagator);
      return this;
    }

    /** Adds a listener to every run. */
    public Builder addRunListener(RunListener listener) {
      listeners.add(requireNonNull(listener));
      return this;
    }

    /** Dates events by another clock. Moving it forward also brings a run's deadline nearer. */
    public Builder clock(InstantSource clock) {
      this.clock = requireNonNull(clock);
      return this;
    }

    /** Returns the instance, having touched nothing yet. */
    public Successor build() {
      if (home == null) {
        throw Require.invalid("a home is required; call home");
      }
      return new Successor(this, home);
    }
  }
}
