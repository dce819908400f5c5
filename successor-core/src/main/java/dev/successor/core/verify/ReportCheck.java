package dev.successor.core.verify;

import dev.successor.api.JsonObject;
import dev.successor.core.report.Report;
import dev.successor.core.report.SignedReport;
import dev.successor.internal.Require;
import java.util.Optional;

/** The report is what a reviewer reads, so a forged one must not ride along with good evidence. */
final class ReportCheck {
  private static final String REBUILD = "rebuild it with the report command";

  private ReportCheck() {}

  /** Adds what it finds to an audit, which has examined the files that the report shows. */
  static void run(FolderAudit audit) {
    JsonObject receipt = audit.signed().envelope().payload();
    long layout = receipt.has("report_layout") ? receipt.integer("report_layout") : 0;
    Findings findings = audit.findings();
    Optional<String> signed = Optional.empty();
    if (audit.files().has(SignedReport.FILE)) {
      signed =
          audit.read(SignedReport.FILE, json -> SignedReport.verify(json, receipt, audit.keys()));
    }
    if (!audit.files().has(Report.FILE)) {
      if (layout > 0) {
        findings.unchecked(Report.FILE + ": missing; " + REBUILD);
      }
    } else if (findings.isClean()) {
      Optional<String> signedHash = signed;
      audit.examine(Report.FILE, () -> compare(audit, signedHash, layout));
    }
  }

  private static void compare(FolderAudit audit, Optional<String> signedHash, long layout) {
    Findings findings = audit.findings();
    String hash = audit.files().sha256(Report.FILE);
    var report = new Report(audit.files(), audit.signed().envelope());
    if (signedHash.equals(Optional.of(hash))) {
      findings.checked("that the report is the one that was signed");
    } else if ((layout == 1 && hash.equals(report.firstLayoutSha256()))
        || hash.equals(report.sha256())) {
      findings.checked("that the report is the one that these files yield");
      if (layout >= Report.SIGNED_LAYOUT && signedHash.isEmpty()) {
        findings.unchecked(
            SignedReport.FILE
                + ": missing, so another release may not be able to check the report");
      }
    } else {
      Require.that(layout == 0 && signedHash.isEmpty(), "changed; " + REBUILD);
      findings.unchecked(
          Report.FILE + ": from another release, or changed; " + REBUILD + " before you read it");
    }
  }
}
