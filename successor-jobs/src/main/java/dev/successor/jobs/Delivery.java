package dev.successor.jobs;

import dev.successor.api.JsonObject;
import dev.successor.jobs.format.Hashes;
import java.util.Base64;

/**
 * A signed artifact that has passed verification. It shows that a trusted key vouches for this run,
 * result and local review. It does not show that the signer's host was honest, that the chain still
 * agrees, or that any market has accepted or paid for the work.
 */
public final class Delivery {
  private final byte[] artifact;
  private final JsonObject findings;

  Delivery(byte[] artifact, JsonObject findings) {
    this.artifact = artifact;
    this.findings = findings;
  }

  /** Returns the exact bytes to hand over. */
  public byte[] artifact() {
    return artifact.clone();
  }

  /** Returns the hash to submit to the registry: {@code 0x} and the artifact's SHA-256. */
  public String resultHash() {
    return Hashes.committed(artifact);
  }

  /** Returns what was verified: the signer, assignment, worker, comparison and evidence levels. */
  public JsonObject summary() {
    return findings.toBuilder()
        .put("result_hash", resultHash())
        .put("scope", "Attributed laboratory evidence. Validation and settlement are separate.")
        .build();
  }

  /** Returns the summary with the artifact in base64. */
  public JsonObject toJson() {
    return summary().toBuilder()
        .put("artifact_base64", Base64.getEncoder().encodeToString(artifact))
        .build();
  }

  @Override
  public String toString() {
    return "delivery " + resultHash();
  }
}
