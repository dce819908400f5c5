package dev.successor.jobs.chain;

import static dev.successor.jobs.chain.Contract.REGISTRY;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.chain.Node.Read;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.spec.Spec;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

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
  private static final String ASSIGNED = keccak("AgentAssigned(uint256,address,string)");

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
    return new AssignmentCheck(profile, claim, new Node(profile.url(), DEADLINE)).observe(purpose);
  }

  Assignment observe(Purpose purpose) {
    try {
      Block checkpoint = checkpoint();
      requirePinnedCode(checkpoint);
      requireWiring(checkpoint);
      Job job = job(checkpoint, purpose);
      JsonObject receipt = receipt(checkpoint);
      requireLog(receipt);
      String assignedIn = Hex.hash(receipt, "blockHash");
      require(
          block(Hex.quantity(receipt, "blockNumber")).hash().equals(assignedIn)
              && block(checkpoint.number()).hash().equals(checkpoint.hash()),
          "the chain was reorganized during the check; try again");
      return observation(checkpoint, job, assignedIn);
    } catch (SuccessorException e) {
      // The claim and the profile were checked before, so bad input here is the node's.
      throw e.code() == ErrorCode.INVALID_INPUT
          ? node.unavailable("gave a malformed answer: " + e.getMessage())
          : e;
    }
  }

  private Block checkpoint() {
    long chainId = Hex.quantity(node.ask(Read.CHAIN_ID), "result");
    require(
        chainId == profile.chainId(),
        "the node is on chain " + chainId + ", and the profile is for " + profile.chainId());
    long number = Hex.quantity(node.ask(Read.HEAD), "result") - profile.confirmations() + 1;
    if (chainId == MarketProfile.MAINNET) {
      number = Math.min(number, block("finalized").number());
    }
    require(number >= 0, "no block has " + profile.confirmations() + " confirmations yet");
    return block(number);
  }

  private void requirePinnedCode(Block at) {
    for (Contract contract : Contract.values()) {
      MarketProfile.Pin pin = profile.pin(contract);
      byte[] code =
          Hex.data(node.ask(Read.CODE, pin.address(), Hex.quantity(at.number())), "result").bytes();
      require(code.length > 0, "there is no " + contract + " contract at " + pin.address());
      require(
          Hashes.keccak256(code).equals(pin.codeHash()),
          "the " + contract + " contract's code is not the code that the profile pins");
    }
  }

  private void requireWiring(Block at) {
    require(
        call(at, REGISTRY, "version()", 1).uint(0, 256).equals(BigInteger.TWO),
        "the registry is not version 2");
    require(call(at, REGISTRY, "paused()", 1).uint(0, 1).signum() == 0, "the registry is paused");
    Hex modules = call(at, REGISTRY, "implementationModules()", 3);
    requirePinned(Contract.CONFIGURATION, modules.address(0));
    requirePinned(Contract.LIFECYCLE, modules.address(1));
    requirePinned(Contract.SETTLEMENT, modules.address(2));
    requirePinned(Contract.STAKE, call(at, REGISTRY, "stakeManager()", 1).address(0));
    requirePinned(Contract.VALIDATION, call(at, REGISTRY, "validationModule()", 1).address(0));
    requirePinned(Contract.IDENTITY, call(at, REGISTRY, "identityRegistry()", 1).address(0));
    requirePinned(Contract.TOKEN, call(at, Contract.STAKE, "token()", 1).address(0));
    require(
        call(at, Contract.TOKEN, "decimals()", 1).uint(0, 8).intValue() == TOKEN_DECIMALS,
        "the token does not have " + TOKEN_DECIMALS + " decimals");
  }

  private void requirePinned(Contract contract, String address) {
    require(
        address.equals(profile.address(contract)),
        "the market uses " + address + " as its " + contract + " contract, not the pinned one");
  }

  private Job job(Block at, Purpose purpose) {
    var job = new Job(call(at, REGISTRY, "jobs(uint256)", 9, claim.jobId()));
    JobState state = job.state();
    require(
        state == JobState.APPLIED || (purpose == Purpose.EXPORT && state.holdsResult()),
        "at block %s, the newest that is confirmed, its state is %s and not %s"
            .formatted(at.number(), state, JobState.APPLIED));
    require(job.wasAssigned(), "it has no time of assignment");
    require(job.worker().equals(claim.worker()), "it is assigned to " + job.worker());
    require(
        job.specHash().equals(claim.specHash()),
        "it commits the spec %s, and this one is %s; every byte counts, line endings included"
            .formatted(job.specHash(), claim.specHash()));
    require(
        state != JobState.APPLIED || BigInteger.valueOf(at.time()).compareTo(job.deadline()) < 0,
        "its deadline has passed");
    return job;
  }

  private JsonObject receipt(Block checkpoint) {
    JsonObject reply = node.ask(Read.RECEIPT, claim.transaction());
    require(reply.has("result"), "the chain has no transaction " + claim.transaction());
    JsonObject receipt = reply.object("result");
    require(Hex.quantity(receipt, "status") == 1, "the assignment transaction failed");
    require(
        holds(receipt, "transactionHash", claim.transaction())
            && holds(receipt, "from", claim.worker())
            && holds(receipt, "to", profile.address(REGISTRY)),
        "the transaction is not one from the worker to the registry");
    require(
        Hex.quantity(receipt, "blockNumber") <= checkpoint.number(),
        "the transaction is not confirmed yet");
    return receipt;
  }

  private void requireLog(JsonObject receipt) {
    List<JsonObject> logs =
        receipt.objects("logs").stream()
            .filter(log -> holds(log, "address", profile.address(REGISTRY)))
            .filter(log -> topics(log).indexOf(ASSIGNED) == 0)
            .toList();
    require(logs.size() == 1, "the transaction did not log exactly one assignment");
    JsonObject log = logs.get(0);
    String job = "0x" + Hex.word(claim.jobId());
    String worker = "0x" + Hex.word(new BigInteger(claim.worker().substring(2), 16));
    require(
        topics(log).equals(List.of(ASSIGNED, job, worker)),
        "the transaction assigned another job or worker");
    require(Hex.data(log, "data").isString(), "the assignment's log is malformed");
    require(
        log.value("removed") instanceof Boolean removed && !removed,
        "the assignment's log may have been removed by a reorganization");
    require(
        holds(log, "transactionHash", claim.transaction())
            && holds(log, "blockHash", Hex.hash(receipt, "blockHash"))
            && Hex.quantity(log, "blockNumber") == Hex.quantity(receipt, "blockNumber"),
        "the assignment's log belongs to another transaction or block");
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
    require(block.number() == number, "the node gave another block for number " + number);
    return block;
  }

  private Block block(String tag) {
    JsonObject reply = node.ask(Read.BLOCK, tag, false);
    require(reply.has("result"), "the node has no block " + tag);
    JsonObject block = reply.object("result");
    return new Block(
        Hex.quantity(block, "number"), Hex.hash(block, "hash"), Hex.quantity(block, "timestamp"));
  }

  private Hex call(Block at, Contract to, String function, int words, BigInteger... arguments) {
    var data = new StringBuilder(keccak(function).substring(0, "0x".length() + 8));
    for (BigInteger argument : arguments) {
      data.append(Hex.word(argument));
    }
    JsonObject call =
        JsonObject.builder().put("to", profile.address(to)).put("data", data.toString()).build();
    return Hex.data(node.ask(Read.CALL, call, Hex.quantity(at.number())), "result").ofWords(words);
  }

  private static boolean holds(JsonObject json, String field, String lowercaseHex) {
    return json.optionalString(field).filter(lowercaseHex::equalsIgnoreCase).isPresent();
  }

  private static List<String> topics(JsonObject log) {
    return log.strings("topics").stream().map(topic -> topic.toLowerCase(Locale.ROOT)).toList();
  }

  private static String keccak(String signature) {
    return Hashes.keccak256(signature.getBytes(US_ASCII));
  }

  private void require(boolean condition, String problem) {
    if (!condition) {
      throw new SuccessorException(ErrorCode.CONFLICT, "job " + claim.jobId() + ": " + problem);
    }
  }
}
