package dev.successor.jobs.chain;

import dev.successor.api.JsonObject;
import dev.successor.jobs.format.Hashes;
import java.math.BigInteger;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A job's assignment as one checkpoint showed it.
 *
 * @param json the observation, in the form that permits and artifacts hash
 */
public record Assignment(JsonObject json) {
  /** Returns the name of the job's binding: one for each chain, registry and job. */
  public String bindingName() {
    return Hashes.sha256(
        JsonObject.builder()
            .put("chain", json.integer("chain_id"))
            .put("registry", json.string("registry"))
            .put("job", jobId())
            .build());
  }

  /** Returns the job's ID in decimal. */
  public String jobId() {
    return json.string("job_id");
  }

  /** Returns the digest of the profile that this was observed under. */
  public String profileDigest() {
    return json.string("profile_digest");
  }

  BigInteger deadline() {
    return new BigInteger(json.string("deadline"));
  }

  /** Returns what to ask a chain, to observe this again. */
  public Claim claim() {
    return Claim.parse(
        jobId(),
        json.string("worker"),
        json.string("assignment_transaction"),
        json.string("spec_hash"));
  }

  /** Returns the hash of the result that the job holds, once one has been submitted. */
  public Optional<String> submitted() {
    return json.integer("state") == JobState.APPLIED.code()
        ? Optional.empty()
        : Optional.of(json.string("result_hash"));
  }

  /** Names a fact that should never change and is different in a later observation. */
  public Optional<String> changeIn(Assignment later) {
    return Stream.of(
            "profile_digest",
            "spec_hash",
            "worker",
            "employer",
            "assignment_transaction",
            "assignment_block_hash")
        .filter(name -> !Objects.equals(json.value(name), later.json.value(name)))
        .findFirst();
  }
}
