package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.receipt.Pack;
import dev.successor.core.receipt.SignedReceipt;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.Statement;
import dev.successor.core.signing.TrustedKeys;
import dev.successor.core.verify.BrowserRunChecks;
import dev.successor.core.verify.FolderAudit;
import dev.successor.core.verify.JournalAudit;
import dev.successor.internal.Require;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/**
 * Checks evidence offline, with no browser, model or journal. Thread-safe.
 *
 * <p>No key is trusted by default. Get the keys from their owners: the one in a run's folder only
 * says who claims to have signed.
 */
public final class Verifier {
  private final TrustedKeys keys;

  private Verifier(TrustedKeys keys) {
    this.keys = keys;
  }

  /** Trusts some Ed25519 public keys, each 64 hex digits. */
  public static Verifier trusting(String... publicKeys) {
    return trusting(List.of(publicKeys));
  }

  /** Trusts some Ed25519 public keys, as after a rotation or with many hosts. */
  public static Verifier trusting(Collection<String> publicKeys) {
    return new Verifier(TrustedKeys.parse(publicKeys));
  }

  /**
   * Checks that a trusted key signed a {@code signed-receipt.json}, and reads no other file.
   *
   * @throws dev.successor.api.SuccessorException unless it did
   */
  public Verification verifyReceipt(Path signedReceipt) {
    return alone(SignedReceipt.verify(signedReceipt, keys));
  }

  /** Does the same for a signed receipt that another document carries. */
  public Verification verifyReceipt(JsonObject signedReceipt) {
    return alone(SignedReceipt.verify(Envelope.fromJson(signedReceipt), keys));
  }

  private static Verification alone(SignedReceipt signed) {
    return new Verification(
        signed, List.of(SignedReceipt.PROVED), List.of("every other file of the run's folder"));
  }

  /**
   * Checks that a trusted key made a statement with {@link Successor#sign}, and returns its body.
   *
   * @throws dev.successor.api.SuccessorException unless it did
   */
  public JsonObject verifyStatement(JsonObject statement) {
    return Statement.verify(statement, keys).body();
  }

  /**
   * Checks a run's whole folder: that a trusted key signed its receipt and its events, that every
   * file is the one that was signed, that the permit follows from the folder, and that the record
   * agrees with itself. It writes nothing. A folder from the Python implementation has fewer files,
   * and {@link Verification#unchecked()} says what that leaves open.
   *
   * @param folder the folder, or a {@linkplain Packs pack} of it
   * @throws dev.successor.api.SuccessorException naming every changed, missing or swapped file
   */
  public Verification verify(Path folder) {
    FolderAudit audit = FolderAudit.verify(folder, keys, BrowserRunChecks::run);
    return new Verification(
        audit.signed(), audit.findings().checked(), audit.findings().unchecked());
  }

  JournalVerification verifyJournal(SignedJournal journal, Collection<Path> receipts) {
    List<JsonObject> records = receipts.stream().map(this::witness).toList();
    return new JournalVerification(JournalAudit.verify(journal, keys, records), records.size());
  }

  private JsonObject receiptIn(Path path) {
    if (Pack.isOne(path)) {
      try (Pack pack = Pack.open(path)) {
        return verifyReceipt(pack.folder().resolve(OutputFolder.SIGNED_RECEIPT)).receipt();
      }
    }
    Path file = Files.isDirectory(path) ? path.resolve(OutputFolder.SIGNED_RECEIPT) : path;
    return verifyReceipt(file).receipt();
  }

  /** Returns what a receipt says of the journal, and no more, since there may be thousands. */
  private JsonObject witness(Path path) {
    JsonObject record = receiptIn(path);
    Require.that(
        record.has("events_sha256"), path + " is not the receipt of a run in a Successor journal");
    return JsonObject.builder()
        .put("run_id", record.string("run_id"))
        .put("events_sha256", record.string("events_sha256"))
        .build();
  }
}
