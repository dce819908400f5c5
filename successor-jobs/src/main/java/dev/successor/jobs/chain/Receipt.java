package dev.successor.jobs.chain;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.successor.api.JsonObject;
import dev.successor.jobs.chain.Node.Read;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Hashes;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a node says of the transaction that a claim names, and whether that bears the claim out. */
final class Receipt {
  private static final String ASSIGNED =
      Hashes.keccak256("AgentAssigned(uint256,address,string)".getBytes(US_ASCII));

  private final JsonObject json;
  private final String registry;
  private final Claim claim;

  private Receipt(JsonObject json, String registry, Claim claim) {
    this.json = json;
    this.registry = registry;
    this.claim = claim;
  }

  /** Returns the receipt, if the chain has the transaction. */
  static Optional<Receipt> ask(Node node, MarketProfile profile, Claim claim) {
    return Optional.of(node.ask(Read.RECEIPT, claim.transaction()))
        .filter(reply -> reply.has("result"))
        .map(
            reply ->
                new Receipt(reply.object("result"), profile.address(Contract.REGISTRY), claim));
  }

  long blockNumber() {
    return Hex.quantity(json, "blockNumber");
  }

  String blockHash() {
    return Hex.hash(json, "blockHash");
  }

  /** Refuses unless this is the worker's taking of the job, no later than a checkpoint. */
  void requireAssignment(long checkpoint) {
    Cause.FAILED_TRANSACTION.unless(Hex.quantity(json, "status") == 1);
    requireNoOtherJob();
    Cause.OTHER_PARTIES.unless(
        holds(json, "transactionHash", claim.transaction())
            && holds(json, "from", claim.worker())
            && holds(json, "to", registry));
    requireConfirmed(checkpoint);
    List<JsonObject> logs = assignments();
    Cause.NO_ASSIGNMENT.unless(logs.size() == 1);
    requireLog(logs.get(0));
  }

  void requireConfirmed(long checkpoint) {
    Cause.UNCONFIRMED.unless(blockNumber() <= checkpoint);
  }

  /** Refuses if the transaction's one assignment is of another job than the claim's. */
  void requireNoOtherJob() {
    List<JsonObject> logs = assignments();
    if (logs.size() == 1) {
      List<String> topics = topics(logs.get(0));
      Cause.MALFORMED_LOG.unless(topics.size() == 3 && topics.get(1).matches("0x[0-9a-f]{64}"));
      BigInteger assigned = number(topics.get(1));
      Cause.OTHER_JOB.unless(assigned.equals(claim.jobId()), assigned, claim.jobId());
    }
  }

  private void requireLog(JsonObject log) {
    Cause.OTHER_ASSIGNEE.unless(topics(log).get(2).equals("0x" + Hex.word(number(claim.worker()))));
    Cause.MALFORMED_LOG.unless(Hex.data(log, "data").isString());
    Cause.REMOVED_LOG.unless(log.value("removed") instanceof Boolean removed && !removed);
    Cause.STRAY_LOG.unless(
        holds(log, "transactionHash", claim.transaction())
            && holds(log, "blockHash", blockHash())
            && Hex.quantity(log, "blockNumber") == blockNumber());
  }

  private List<JsonObject> assignments() {
    return json.objects("logs").stream()
        .filter(log -> holds(log, "address", registry))
        .filter(log -> topics(log).indexOf(ASSIGNED) == 0)
        .toList();
  }

  private static BigInteger number(String hex) {
    return new BigInteger(hex.substring("0x".length()), 16);
  }

  private static boolean holds(JsonObject json, String field, String lowercaseHex) {
    return json.optionalString(field).filter(lowercaseHex::equalsIgnoreCase).isPresent();
  }

  private static List<String> topics(JsonObject log) {
    return log.strings("topics").stream().map(topic -> topic.toLowerCase(Locale.ROOT)).toList();
  }
}
