package dev.successor.jobs.chain;

import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Input;
import java.math.BigInteger;

/**
 * What an operator says has happened on a chain, before anything has checked it.
 *
 * @param jobId the job
 * @param worker the address that it was assigned to
 * @param transaction the hash of the transaction that assigned it
 * @param specHash the hash of the spec in hand
 */
public record Claim(BigInteger jobId, String worker, String transaction, String specHash) {
  /** Reads the parts as they were pasted. */
  public static Claim parse(String jobId, String worker, String transaction, String specHash) {
    String id = jobId.strip();
    Cause.BAD_JOB_ID.unless(
        id.matches("[1-9][0-9]{0,77}") && new BigInteger(id).bitLength() <= 256);
    var claim =
        new Claim(new BigInteger(id), Input.tidy(worker), Input.tidy(transaction), specHash);
    Cause.BAD_WORKER.unless(claim.worker.matches("0x[0-9a-f]{40}"));
    Cause.BAD_TRANSACTION.unless(claim.transaction.matches("0x[0-9a-f]{64}"));
    return claim;
  }
}
