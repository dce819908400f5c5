package dev.successor.jobs.chain;

import static dev.successor.jobs.chain.Contract.REGISTRY;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.chain.Node.Read;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.spec.Spec;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Checks a claim against a chain. All state is read at one checkpoint block, which is read again at
 * the end, so that the answers cannot come from two histories. It takes the node's word.
 */
public final class AssignmentCheck {
  /** What the assignment is needed for. */
  public enum Purpose {
    /** To do the work: the job must await it. */
    WORK,
    /** To hand the work over: the job may also hold its result already. */
    EXPORT
  }

  private static final Duration DEADLINE = Duration.ofSeconds(15);
  private static final int TOKEN_DECIMALS = 18;

  private record Block(long number, String hash, long time) {}

  /** The registry's nine words for a job. The last packs its state and times. */
  private record Job(Hex words) {
    JobState state() {
      return JobState.of(packed(0, 3).intValue());
    }

    BigInteger deadline() {
      return packed(77, 64);
    }

    boolean wasAssigned() {
      return packed(141, 64).signum() != 0;
    }

    String employer() {
      return words.address(0);
    }

    String worker() {
      return words.address(1);
    }

    BigInteger reward() {
      return words.uint(2, 128);
    }

    BigInteger stake() {
      return words.uint(3, 96);
    }

    String resultHash() {
      return words.bytes32(6);
    }

    String specHash() {
      return words.bytes32(7);
    }

    private BigInteger packed(int lowestBit, int bits) {
      return words.uint(8, 256).shiftRight(lowestBit).mod(BigInteger.ONE.shiftLeft(bits));
    }
  }

  private final MarketProfile profile;
  private final Claim claim;
  private final Node node;

  AssignmentCheck(MarketProfile profile, Claim claim, Node node) {
    this.profile = profile;
    this.claim = claim;
    this.node = node;
  }

  /**
   * Returns the assignment, if the chain shows it.
   *
   * @throws SuccessorException {@code CONFLICT} if the chain shows something else, or {@code
   *     SERVICE_UNAVAILABLE} if the node gives no usable answer
   */
  public static Assignment observe(MarketProfile profile, Claim claim, Purpose purpose) {
    var check = new AssignmentCheck(profile, claim, new Node(profile.url(), DEADLINE));
    Assignment assignment = check.observe(purpose);
    if (purpose == Purpose.WORK) {
      // The checkpoint lags, by a quarter of an hour on chain 1.
      check.requireBefore(assignment.deadline(), check.present());
    }
    return assignment;
  }

  Assignment observe(Purpose purpose) {
    return onTheNodesWord(
        () -> {
          Block checkpoint = checkpoint();
          requirePinnedCode(checkpoint);
          requireWiring(checkpoint);
          Job job = job(checkpoint, purpose);
          Receipt receipt =
              Receipt.ask(node, profile, claim)
                  .orElseThrow(() -> Cause.NO_TRANSACTION.refusal(claim.transaction()));
          receipt.requireAssignment(checkpoint.number());
          Cause.REORGANIZED.unless(
              block(receipt.blockNumber()).hash().equals(receipt.blockHash())
                  && block(checkpoint.number()).hash().equals(checkpoint.hash()));
          return observation(checkpoint, job, receipt.blockHash());
        });
  }

  /** Returns the later of this host's time and the newest block's, since either may be behind. */
  private long present() {
    long newest = onTheNodesWord(() -> findBlock("latest").map(Block::time).orElse(0L));
    return Math.max(newest, Instant.now().getEpochSecond());
  }

  private <T> T onTheNodesWord(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (SuccessorException e) {
      // The claim and the profile were checked before, so bad input here is the node's.
      throw e.code() == ErrorCode.INVALID_INPUT
          ? Cause.NODE_MALFORMED.refusal(node.name(), e.getMessage())
          : e;
    }
  }

  private Block checkpoint() {
    long chainId = Hex.quantity(node.ask(Read.CHAIN_ID), "result");
    Cause.OTHER_CHAIN.unless(chainId == profile.chainId(), chainId, profile.chainId());
    long number = Hex.quantity(node.ask(Read.HEAD), "result") - profile.confirmations() + 1;
    if (chainId == MarketProfile.MAINNET) {
      number = Math.min(number, block("finalized").number());
    }
    Cause.NOTHING_CONFIRMED.unless(number >= 0, profile.confirmations());
    return block(number);
  }

  private void requirePinnedCode(Block at) {
    for (Contract contract : Contract.values()) {
      MarketProfile.Pin pin = profile.pin(contract);
      Hex code = Hex.data(node.ask(Read.CODE, pin.address(), Hex.quantity(at.number())), "result");
      Cause.NO_CONTRACT.unless(!code.isEmpty(), contract, pin.address());
      Cause.OTHER_CODE.unless(Hashes.keccak256(code.bytes()).equals(pin.codeHash()), contract);
    }
  }

  private void requireWiring(Block at) {
    BigInteger version = call(at, REGISTRY, "version()", 1).uint(0, 256);
    Cause.OTHER_VERSION.unless(version.equals(BigInteger.TWO), version);
    Cause.REGISTRY_PAUSED.unless(call(at, REGISTRY, "paused()", 1).uint(0, 1).signum() == 0);
    Hex modules = call(at, REGISTRY, "implementationModules()", 3);
    requirePinned(Contract.CONFIGURATION, modules.address(0));
    requirePinned(Contract.LIFECYCLE, modules.address(1));
    requirePinned(Contract.SETTLEMENT, modules.address(2));
    requirePinned(Contract.STAKE, call(at, REGISTRY, "stakeManager()", 1).address(0));
    requirePinned(Contract.VALIDATION, call(at, REGISTRY, "validationModule()", 1).address(0));
    requirePinned(Contract.IDENTITY, call(at, REGISTRY, "identityRegistry()", 1).address(0));
    requirePinned(Contract.TOKEN, call(at, Contract.STAKE, "token()", 1).address(0));
    int decimals = call(at, Contract.TOKEN, "decimals()", 1).uint(0, 8).intValue();
    Cause.OTHER_DECIMALS.unless(decimals == TOKEN_DECIMALS, TOKEN_DECIMALS);
  }

  private void requirePinned(Contract contract, String address) {
    Cause.OTHER_CONTRACT.unless(address.equals(profile.address(contract)), address, contract);
  }

  private Job job(Block at, Purpose purpose) {
    BigInteger id = claim.jobId();
    var job = new Job(call(at, REGISTRY, "jobs(uint256)", 9, id));
    JobState state = job.state();
    boolean open = state == JobState.APPLIED || (purpose == Purpose.EXPORT && state.holdsResult());
    boolean ours = job.worker().equals(claim.worker());
    boolean committed = job.specHash().equals(claim.specHash());
    if (!open || !ours || !committed) {
      // After a mistyped ID or an early request, all that follows would blame the wrong thing.
      Receipt.ask(node, profile, claim)
          .ifPresent(
              receipt -> {
                if (state != JobState.NONE) {
                  receipt.requireNoOtherJob();
                }
                receipt.requireConfirmed(at.number());
              });
    }
    Cause.NO_JOB.unless(state != JobState.NONE, id, at.number());
    Cause.UNASSIGNED.unless(state != JobState.CREATED, id, at.number());
    Cause.CANCELLED.unless(state != JobState.CANCELLED, id);
    Cause.HAS_RESULT.unless(open, id);
    Cause.NO_ASSIGNMENT_TIME.unless(job.wasAssigned(), id);
    Cause.OTHER_WORKER.unless(ours, id, job.worker());
    Cause.OTHER_SPEC.unless(committed, id, job.specHash(), claim.specHash());
    if (state == JobState.APPLIED) {
      requireBefore(job.deadline(), at.time());
    }
    return job;
  }

  private void requireBefore(BigInteger deadline, long time) {
    if (BigInteger.valueOf(time).compareTo(deadline) >= 0) {
      throw Cause.TOO_LATE.refusal(claim.jobId(), Instant.ofEpochSecond(deadline.longValue()));
    }
  }

  private Assignment observation(Block checkpoint, Job job, String assignedIn) {
    return new Assignment(
        JsonObject.builder()
            .put("backend", Spec.MARKET)
            .put("authority", "read-only")
            .put("profile_digest", profile.digest())
            .put("chain_id", profile.chainId())
            .put("registry", profile.address(REGISTRY))
            .put("token", profile.address(Contract.TOKEN))
            .put("decimals", TOKEN_DECIMALS)
            .put("job_id", claim.jobId().toString())
            .put("state", job.state().code())
            .put("employer", job.employer())
            .put("worker", job.worker())
            .put("reward", job.reward().toString())
            .put("stake", job.stake().toString())
            .put("deadline", job.deadline().toString())
            .put("spec_hash", job.specHash())
            .put("result_hash", job.resultHash())
            .put("assignment_transaction", claim.transaction())
            .put("assignment_block_hash", assignedIn)
            .put("block_number", Hex.quantity(checkpoint.number()))
            .put("block_hash", checkpoint.hash())
            .put("observed_at", checkpoint.time())
            .build());
  }

  private Block block(long number) {
    Block block = block(Hex.quantity(number));
    Cause.OTHER_BLOCK.unless(block.number() == number, number);
    return block;
  }

  private Block block(String tag) {
    return findBlock(tag).orElseThrow(() -> Cause.NO_BLOCK.refusal(tag));
  }

  private Optional<Block> findBlock(String tag) {
    return Optional.of(node.ask(Read.BLOCK, tag, false))
        .filter(reply -> reply.has("result"))
        .map(reply -> reply.object("result"))
        .map(
            block ->
                new Block(
                    Hex.quantity(block, "number"),
                    Hex.hash(block, "hash"),
                    Hex.quantity(block, "timestamp")));
  }

  // The code is pinned and these functions only read, so one that gives nothing is not there.
  private Hex call(Block at, Contract to, String function, int words, BigInteger... arguments) {
    var data =
        new StringBuilder(
            Hashes.keccak256(function.getBytes(US_ASCII)).substring(0, "0x".length() + 8));
    for (BigInteger argument : arguments) {
      data.append(Hex.word(argument));
    }
    JsonObject call =
        JsonObject.builder().put("to", profile.address(to)).put("data", data.toString()).build();
    return node.call(call, Hex.quantity(at.number()))
        .orElseThrow(() -> Cause.NO_FUNCTION.refusal(to, function))
        .ofWords(words);
  }
}
