package dev.successor.jobs.chain;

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
    Input.require(
        id.matches("[1-9][0-9]{0,77}") && new BigInteger(id).bitLength() <= 256,
        "the job ID must be a decimal number from 1 to 2^256-1, with no leading zero");
    return new Claim(
        new BigInteger(id),
        Input.hex("the worker", worker, "0x", 40),
        Input.hex("the assignment transaction", transaction, "0x", 64),
        specHash);
  }
}
