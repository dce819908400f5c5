package dev.successor.core.receipt;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.JsonFile;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.SourceKey;
import dev.successor.core.signing.TrustedKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A receipt that a trusted key has been shown to have signed.
 *
 * @param envelope the receipt
 * @param signer the key
 */
public record SignedReceipt(Envelope envelope, SourceKey signer) {
  /** What checking a receipt's signature establishes, for a person. */
  public static final String PROVED = "the receipt's signature, by a trusted key";

  /** What no receipt establishes, for a person. */
  public static final List<String> NOT_PROVED =
      List.of(
          "that the goal was met, or that the claim of completion is true",
          "that the signer's host was honest, its clock right or its key never stolen",
          "that what a page showed was true, or what a site did with a write",
          "whether an action, a write or a call of unknown outcome happened",
          "what the run cost",
          "that there was no other run, and no later record of this one");

  // The second is the same envelope as another implementation's local tools write it.
  private static final Set<String> DOMAINS = Set.of(ReceiptWriter.DOMAIN, "workbench-receipt");

  /** Reads and checks a file. */
  public static SignedReceipt verify(Path file, TrustedKeys keys) {
    return JsonFile.read(
        file,
        json -> {
          if (json.has("run_id")) {
            throw new SuccessorException(
                ErrorCode.INVALID_INPUT,
                "this holds no signature; use " + OutputFolder.SIGNED_RECEIPT);
          }
          return verify(Envelope.fromJson(json), keys);
        });
  }

  /** Checks an envelope. */
  public static SignedReceipt verify(Envelope envelope, TrustedKeys keys) {
    Optional<String> objection =
        DOMAINS.contains(envelope.domain())
            ? keys.objection(envelope)
            : Optional.of("it is a " + envelope.domain() + ", not a receipt");
    if (objection.isPresent()) {
      throw new SuccessorException(ErrorCode.VERIFICATION_FAILED, objection.get());
    }
    return new SignedReceipt(envelope, SourceKey.ofPrincipal(envelope.principal()).orElseThrow());
  }
}
