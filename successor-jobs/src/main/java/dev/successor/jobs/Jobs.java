package dev.successor.jobs;

import static java.util.Objects.requireNonNull;

import dev.successor.Prepared;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.Progress;
import dev.successor.api.RunRecord;
import dev.successor.api.SuccessorException;
import dev.successor.docker.DockerBrowser;
import dev.successor.jobs.Binding.State;
import dev.successor.jobs.chain.Assignment;
import dev.successor.jobs.chain.AssignmentCheck;
import dev.successor.jobs.chain.AssignmentCheck.Purpose;
import dev.successor.jobs.chain.Claim;
import dev.successor.jobs.chain.MarketProfile;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Input;
import dev.successor.jobs.spec.Spec;
import dev.successor.spi.Actuator;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Takes a Jobs v0 assignment to a reviewed, signed supplier comparison: admit, prepare, execute,
 * approve, export. Thread-safe, and several processes may share one home.
 *
 * <p>The chain, the image and the model come from two profiles in the home, read at each call.
 * Every run is in a container under the strict policy, whatever the {@link Successor}'s own
 * actuator and supplier are. Nothing here holds a wallet, sends a transaction, retries, or approves
 * production or settlement.
 *
 * <p>A refusal is a {@link SuccessorException}: {@code CONFLICT} when the binding or the chain does
 * not allow the call, and {@code SERVICE_UNAVAILABLE} when the node gives no usable answer.
 */
public final class Jobs {
  private static final int MAX_ARTIFACT_BYTES = 2_000_000;
  private static final int LISTED = 100;

  private final Successor successor;
  private final Function<String, Actuator> computers;
  private final Bindings bindings;
  private final Decisions decisions;
  private final Endings endings;

  Jobs(Successor successor, Function<String, Actuator> computers) {
    this.successor = successor;
    this.computers = computers;
    this.bindings = new Bindings(successor);
    this.decisions = new Decisions(successor, bindings);
    this.endings = new Endings(successor, bindings, computers);
  }

  /** Works in a host's home, with its journal and key. The host still closes it. */
  public static Jobs of(Successor successor) {
    return new Jobs(requireNonNull(successor), DockerBrowser::image);
  }

  /** Returns the comparison that a spec file must lead to, by arithmetic alone. */
  public static JsonObject compare(Path spec) {
    return Spec.read(spec).comparison();
  }

  /**
   * Checks an exported artifact offline: both signatures, the spec, the observed text, the
   * arithmetic, the approval, and that this release's page and worker give the run's permit.
   *
   * @param pinnedWorkers the digests of other workers to accept, such as an earlier release's
   * @throws SuccessorException {@code VERIFICATION_FAILED} unless all of it holds
   */
  public static Delivery verify(
      Path artifact, Verifier verifier, Collection<String> pinnedWorkers) {
    List<String> workers =
        pinnedWorkers.stream().map(pin -> Input.digest("a worker's digest", pin)).toList();
    return Input.file(
        artifact,
        MAX_ARTIFACT_BYTES,
        bytes -> new Artifact(bytes).verify(verifier, Spec::task, workers));
  }

  /**
   * Binds a spec file to a job that the chain shows as assigned. It starts nothing, and repeating
   * it changes nothing.
   *
   * @param spec the file whose exact bytes the job commits
   * @param jobId the job's ID, in decimal
   * @param worker the address that the job is assigned to
   * @param assignmentTx the hash of the transaction that assigned it
   */
  public Binding admit(Path spec, String jobId, String worker, String assignmentTx) {
    return admit(Spec.read(spec).bytes(), jobId, worker, assignmentTx);
  }

  /** Does the same with a spec's bytes. */
  public Binding admit(byte[] spec, String jobId, String worker, String assignmentTx) {
    Spec work = Spec.parse(spec);
    Claim claim = Claim.parse(jobId, worker, assignmentTx, work.hash());
    MarketProfile market = MarketProfile.in(successor.home());
    Cause.ALL_PAUSED.unless(!successor.isPaused());
    Assignment assignment = AssignmentCheck.observe(market, claim, Purpose.WORK);
    Revision revision = bindings.admit(work, assignment);
    requireUnchanged(revision, assignment);
    return bindings.view(revision);
  }

  /** Checks the chain again and computes a permit. It calls no model and writes nothing. */
  public PreparedAttempt prepare(String binding) {
    Order order = order(bindings.own(binding));
    return new PreparedAttempt(order, order.prepare(successor, computers, unused -> {}));
  }

  /** Executes with nobody listening. */
  public Binding execute(String binding, Permit permit) {
    return execute(binding, permit, unused -> {});
  }

  /**
   * Checks the chain again, lets the model drive the page once, and has the result recomputed. A
   * failure, a stop and a wrong comparison are states of the binding and not exceptions.
   *
   * @param permit what the approver of {@link #prepare} handed back
   * @param listener hears each step on the run's thread, and may call {@link #stop}
   */
  public Binding execute(String binding, Permit permit, Consumer<Progress> listener) {
    Revision admitted = bindings.own(binding);
    Order order = order(admitted);
    var attempt = new Attempt(successor, bindings, endings, admitted, requireNonNull(listener));
    Prepared prepared = order.prepare(successor, computers, attempt);
    var permission = new PreparedAttempt(order, prepared);
    Cause.OTHER_PERMIT.unless(permission.permit().equals(permit));
    return attempt.run(prepared, permission);
  }

  /** Returns a binding as it stands. It needs no profile. */
  public Binding show(String binding) {
    return bindings.view(bindings.signed(binding));
  }

  /**
   * Returns a binding as it stood at a revision. An earlier attempt, with its error and its run, is
   * at the {@code prior_revision} of the reconciliation that closed it.
   */
  public Binding show(String binding, long revision) {
    return bindings.past(bindings.signed(binding, revision));
  }

  /**
   * Returns a PNG of the current attempt, checked against the run's record, even while it runs.
   *
   * @param index 0 for the first view, and then one for each action
   */
  public byte[] screenshot(String binding, int index) {
    return screenshot(bindings.signed(binding), index);
  }

  /** Does the same for the attempt that a binding had at a revision. */
  byte[] screenshot(String binding, long revision, int index) {
    return screenshot(bindings.signed(binding, revision), index);
  }

  private byte[] screenshot(Revision revision, int index) {
    List<JsonObject> taken =
        revision
            .runId()
            .map(successor::show)
            .map(run -> run.toJson().objects("screenshots"))
            .orElse(List.of());
    Cause.NO_SCREENSHOT.unless(index >= 0 && index < taken.size(), index);
    return AttemptFolder.of(successor, revision.attemptId().orElseThrow())
        .retained(taken.get(index).string("file"), taken.get(index).string("sha256"));
  }

  /**
   * Records, for good, that a person inspected exactly this result and approves its export.
   *
   * @param note the reason, in up to 2,000 characters
   */
  public Binding approve(String binding, long revision, String resultHash, String note) {
    return bindings.view(decisions.review(binding, revision, resultHash, State.APPROVED, note));
  }

  /** Records, for good, that a person inspected exactly this result and rejects it. */
  public Binding reject(String binding, long revision, String resultHash, String note) {
    return bindings.view(decisions.review(binding, revision, resultHash, State.REJECTED, note));
  }

  /**
   * Checks the chain again and signs an approved result. It gives the same bytes each time, and
   * once the job holds a result, fails unless that is this one. It submits nothing. From then on
   * the binding shows the hash.
   */
  public Delivery export(String binding) {
    Revision approved = bindings.own(binding).in("export", State.APPROVED);
    RunRecord run = successor.show(approved.runId().orElseThrow());
    Optional<String> submitted = recheck(approved, Purpose.EXPORT).submitted();
    // The journal vouches for the worker, which an upgrade since the run may have replaced.
    List<String> worker = List.of(run.toJson().string("worker_sha256"));
    Delivery delivery =
        Artifact.sign(successor, approved)
            .verify(Verifier.trusting(successor.publicKey()), Spec::task, worker);
    submitted.ifPresent(
        hash ->
            Cause.OTHER_RESULT.unless(hash.equals(delivery.resultHash()), approved.jobId(), hash));
    bindings.noteExport(approved, delivery);
    return delivery;
  }

  /**
   * Stops a job's attempt, in whichever process it lives, or withdraws a result that awaits review.
   * Before an attempt has begun, it voids every permit prepared so far. It needs no profile and no
   * chain. A call to the model that is on its way may still be billed.
   */
  public Binding stop(String binding) {
    return stop(binding, /* keepResult= */ false);
  }

  Binding stop(String binding, boolean keepResult) {
    return bindings.view(decisions.stop(binding, keepResult));
  }

  /**
   * Ends an attempt whose process died, or that is quarantined: verifies that its container is
   * gone, has the run's receipt written, and records how the run ended. Nothing resumes. It needs
   * no profile and no chain.
   *
   * @throws SuccessorException {@code CONFLICT} if the attempt may be alive or has nothing to
   *     recover, or {@code CLEANUP_FAILED} if its container may still be there
   */
  public Binding recover(String binding) {
    return bindings.view(endings.recover(binding));
  }

  /**
   * Records that a person inspected a stopped or interrupted attempt whose container is verified
   * gone. The job may then have a new attempt under a new permit, up to 16 times. Nothing resumes.
   *
   * @param note what was found, in up to 2,000 characters
   */
  public Binding reconcile(String binding, long revision, String note) {
    return bindings.view(decisions.reconcile(binding, revision, note));
  }

  /**
   * Returns the journal's identity, the newest 100 bindings, and each profile or why it cannot be
   * used. It asks no chain.
   */
  public JsonObject status() {
    return Evidence.addTo(JsonObject.builder())
        .putAll(Profiles.describe(successor.home()))
        .put("identity", identity())
        .put("home", successor.home().toAbsolutePath().toString())
        .put("records", bindings.newest(LISTED))
        .put("control", successor.isPaused() ? "paused" : "ready")
        .put("scope", ExecutorProfile.SCOPE)
        .put("production_ready", false)
        .put("provider_cost", "UNKNOWN")
        .put("qualification", "A profile qualifies neither a host nor a provider.")
        .build();
  }

  String identity() {
    return "urn:agialpha:ed25519:" + successor.publicKey();
  }

  Path home() {
    return successor.home();
  }

  private Order order(Revision revision) {
    revision.in("start an attempt", State.ADMITTED);
    ExecutorProfile executor = ExecutorProfile.in(successor.home());
    recheck(revision, Purpose.WORK);
    return new Order(revision.assignment(), revision.number(), executor, revision.spec().task());
  }

  private Assignment recheck(Revision revision, Purpose purpose) {
    MarketProfile market = MarketProfile.in(successor.home());
    Cause.OTHER_PROFILE.unless(
        market.digest().equals(revision.assignment().profileDigest()), revision.jobId());
    Assignment now = AssignmentCheck.observe(market, revision.assignment().claim(), purpose);
    requireUnchanged(revision, now);
    return now;
  }

  private static void requireUnchanged(Revision revision, Assignment now) {
    Optional<String> change = revision.assignment().changeIn(now);
    if (change.isPresent()) {
      throw Cause.OTHER_ASSIGNMENT.refusal(revision.jobId(), change.get());
    }
  }
}
