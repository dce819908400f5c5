package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.json.JsonRecords;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.core.signing.TrustedKeys;
import dev.successor.core.storage.FileErrors;
import dev.successor.internal.Require;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a run signs of its report. It is no part of the receipt or of an event, since the report
 * quotes the digest of those.
 *
 * @param eventsSha256 the record that it is a report of, as the receipt names it
 */
public record SignedReport(String eventsSha256, String reportSha256) {
  /** Its name in a run's folder. */
  public static final String FILE = "signed-report.json";

  private static final String DOMAIN = "computer-report";

  /** Returns the report's hash, having checked that a trusted key signed it for this receipt. */
  public static String verify(JsonObject json, JsonObject receipt, TrustedKeys keys) {
    Envelope envelope = Envelope.fromJson(json);
    Require.that(envelope.domain().equals(DOMAIN), "not the signature of a report");
    Optional<String> objection = keys.objection(envelope);
    Require.that(objection.isEmpty(), objection.orElse(""));
    SignedReport signed = JsonRecords.read(SignedReport.class, envelope.payload());
    Require.that(
        signed.eventsSha256.equals(receipt.value("events_sha256")),
        "signed for another run, or for another record of this one");
    return signed.reportSha256;
  }

  /** Removes the signature of an earlier report, which recovery has outdated. */
  static void remove(Path folder) {
    try {
      Files.deleteIfExists(folder.resolve(FILE));
    } catch (IOException e) {
      throw FileErrors.cannot("remove", folder.resolve(FILE), e);
    }
  }

  void writeTo(Path folder, EnvelopeSigner key) {
    byte[] json = CanonicalJson.bytes(key.seal(DOMAIN, JsonRecords.write(this)).toJson());
    OutputFolder.reopen(folder).replace(FILE, out -> out.write(json));
  }
}
