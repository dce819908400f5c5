package dev.successor.core.report;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.core.host.HostPart;
import dev.successor.core.receipt.EvidenceFiles;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.core.signing.SourceKey;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * A run's report: one page with no script, streamed from the folder.
 *
 * <p>The run signs its hash, so a later release is free to lay it out anew. Its bytes follow from
 * the signed files alone, never from a clock, a path or a locale, and so one that was rebuilt
 * without the key can be checked too, by the release that rebuilt it.
 */
public final class Report {
  /** The report's name in a run's folder. */
  public static final String FILE = "report.html";

  /** What a receipt's {@code report_layout} is if its report's hash is signed. */
  public static final int SIGNED_LAYOUT = 2;

  private static final String STYLE = Html.resource("report.css");

  private final RunFolder folder;
  private final String signer;

  /** Takes a folder and the receipt in it, whose signature the caller has checked. */
  public Report(EvidenceFiles files, Envelope receipt) {
    this.folder = new RunFolder(files, receipt.payload());
    this.signer = SourceKey.ofPrincipal(receipt.principal()).orElseThrow().hex();
  }

  /** Adds a signed report to a folder that was just signed. A run is whole without it. */
  public static void addTo(Path folder, EnvelopeSigner key) {
    HostPart.SUCCESSOR
        .attempt(
            () -> {
              SignedReport.remove(folder);
              write(folder).writeTo(folder, key);
            })
        .ifPresent(
            e ->
                LoggerFactory.getLogger(Report.class)
                    .warn("{} has no signed report; rebuild it: {}", folder, e.getMessage()));
  }

  /** Writes a folder's report, having checked what can be checked without a trusted key. */
  public static Path rebuild(Path folder) {
    write(folder);
    return folder.toAbsolutePath().normalize().resolve(FILE);
  }

  private static SignedReport write(Path folder) {
    var files = new EvidenceFiles(folder);
    Envelope receipt = reading(folder, OutputFolder.SIGNED_RECEIPT, () -> receipt(files));
    JsonObject record = receipt.payload();
    Require.that(new RunFolder(files, record).isOfRun(), folder + " is not the folder of a run");
    String events =
        record.has("events_sha256")
            ? reading(folder, OutputFolder.EVENTS, () -> requireEvents(files, record))
            : "";
    return reading(
        folder,
        OutputFolder.SIGNED_RECEIPT,
        () -> {
          MessageDigest hash = Sha256.start();
          var report = new Report(files, receipt);
          OutputFolder.reopen(folder)
              .replace(FILE, out -> report.writeTo(new DigestOutputStream(out, hash)));
          return new SignedReport(events, HexFormat.of().formatHex(hash.digest()));
        });
  }

  /** Returns the hash of the report as this release writes it. */
  public String sha256() {
    return sha256(this::write);
  }

  /** Returns the hash of the report as the first release wrote it. */
  public String firstLayoutSha256() {
    return sha256(html -> new FirstLayout(html, folder, signer).write());
  }

  private static String sha256(Consumer<Html> layout) {
    MessageDigest hash = Sha256.start();
    layout.accept(new Html(new DigestOutputStream(OutputStream.nullOutputStream(), hash)));
    return HexFormat.of().formatHex(hash.digest());
  }

  private void writeTo(OutputStream out) throws IOException {
    try {
      write(new Html(out));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void write(Html html) {
    Optional<Task> task = folder.task();
    var survey = new Survey(folder);
    var screens = new Screens(folder, task.map(Task::viewport).orElse(Viewport.DEFAULT));
    var overview = new Overview(html, folder, task, survey);
    var attention = new Attention(html, folder, survey);
    var timeline = new Timeline(html, survey, screens);
    html.head(overview.title(), STYLE);
    html.open("body");
    overview.header();
    html.open("nav", "aria-label", "Sections").element("a", "Attention", "href", "#attention");
    html.element("a", "Result", "href", "#result").element("a", "Timeline", "href", "#timeline");
    html.element("a", "The record", "href", "#record").close().open("main");
    attention.write();
    new EffectTables(html, survey).write();
    overview.result(() -> screens.last().ifPresent(timeline::lastScreen));
    timeline.write(folder, survey.activity);
    overview.record(signer);
    html.close().constant("\n");
    screens.define(html);
    html.close().close().constant("\n");
  }

  private static Envelope receipt(EvidenceFiles files) {
    Envelope receipt = Envelope.fromJson(files.json(OutputFolder.SIGNED_RECEIPT));
    Require.that(receipt.signer().isPresent(), "its signature does not match its content");
    return receipt;
  }

  private static String requireEvents(EvidenceFiles files, JsonObject record) {
    String hash = files.sha256(OutputFolder.EVENTS);
    Require.that(hash.equals(record.value("events_sha256")), "changed since it was signed");
    return hash;
  }

  private static <T> T reading(Path folder, String name, Supplier<T> step) {
    try {
      return step.get();
    } catch (SuccessorException | DateTimeException e) {
      if (e instanceof SuccessorException ours && ours.code() == ErrorCode.STORAGE_FAILED) {
        throw ours;
      }
      throw new SuccessorException(
          ErrorCode.VERIFICATION_FAILED, folder.resolve(name) + ": " + e.getMessage(), e);
    }
  }
}
