package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.core.receipt.SignedReceipt;
import java.util.List;

/**
 * Evidence that passed a {@link Verifier}. It shows that a trusted key signed this account of a run
 * and that nobody has changed it since. It does not show that the goal was met, that the signer's
 * host was honest, what the run cost, or that no later record exists.
 */
public final class Verification {
  private final SignedReceipt signed;
  private final List<String> checked;
  private final List<String> unchecked;

  Verification(SignedReceipt signed, List<String> checked, List<String> unchecked) {
    this.signed = signed;
    this.checked = checked;
    this.unchecked = unchecked;
  }

  /** Returns the trusted key that signed, in hex. */
  public String signer() {
    return signed.signer().hex();
  }

  /** Returns the record that was signed. */
  public JsonObject receipt() {
    return signed.envelope().payload();
  }

  /** Returns what was found to be right, worded for a person. */
  public List<String> checked() {
    return checked;
  }

  /**
   * Returns what could not be checked and why, worded for a person: files that the receipt does not
   * cover, and what another implementation's folder lacks. It is empty for a folder just as
   * Successor wrote it.
   */
  public List<String> unchecked() {
    return unchecked;
  }

  /** Returns the result as the command line prints it. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("authenticated_local_source", true)
        .put("source_key", signer())
        .put("run_id", receipt().value("run_id"))
        .put("state", receipt().value("state"))
        .put("test_doubles", receipt().value("test_doubles"))
        .put("checked", checked)
        .put("unchecked", unchecked)
        .put("does_not_prove", SignedReceipt.NOT_PROVED)
        .put("independentProof", false)
        .put("authority", List.of())
        .put("freshness", "A receipt cannot show that it is the latest record of its run.")
        .build();
  }

  @Override
  public String toString() {
    return "receipt of run " + receipt().value("run_id") + ", signed by " + signer();
  }
}
