package dev.successor.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.core.receipt.EvidenceFiles;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.Activity;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.SourceKey;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.DateTimeException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * A run's report: one page with no script, streamed from the folder.
 *
 * <p>Its bytes follow from the signed files alone, never from a clock, a path or a locale. That is
 * how verification can vouch for a page that nobody signed.
 */
public final class Report {
  /** The report's name in a run's folder. */
  public static final String FILE = "report.html";

  /**
   * Raise this with any change to a report's bytes. A receipt signs it, and so verification can
   * tell another release's report from a forged one.
   */
  public static final int LAYOUT = 1;

  private static final String STYLE = style();

  // Escaping already keeps text inert. Should it ever fail, this lets nothing run, load or leave.
  private static final String POLICY =
      "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data: 'self'; style-src"
          + " 'sha256-"
          + Base64.getEncoder().encodeToString(Sha256.start().digest(STYLE.getBytes(UTF_8)))
          + "'";

  private final RunFolder folder;
  private final String signer;

  /** Takes a folder and the receipt in it, whose signature the caller has checked. */
  public Report(EvidenceFiles files, Envelope receipt) {
    this.folder = new RunFolder(files, receipt.payload());
    this.signer = SourceKey.ofPrincipal(receipt.principal()).orElseThrow().hex();
  }

  /** Adds the report to a folder that was just signed. A run is whole without it. */
  public static void addTo(Path folder) {
    try {
      rebuild(folder);
    } catch (SuccessorException e) {
      LoggerFactory.getLogger(Report.class).warn("{} has no report; rebuild it", folder, e);
    }
  }

  /** Writes a folder's report, having checked what can be checked without a trusted key. */
  public static Path rebuild(Path folder) {
    var files = new EvidenceFiles(folder);
    Envelope receipt = reading(folder, OutputFolder.SIGNED_RECEIPT, () -> receipt(files));
    JsonObject record = receipt.payload();
    Require.that(
        new RunFolder(files, record).isOfBrowserRun(),
        folder + " is not the folder of a browser run, and only those have a report");
    if (record.has("events_sha256")) {
      reading(folder, OutputFolder.EVENTS, () -> requireEvents(files, record));
    }
    return reading(
        folder,
        OutputFolder.SIGNED_RECEIPT,
        () -> {
          OutputFolder.reopen(folder).replace(FILE, new Report(files, receipt)::writeTo);
          return folder.toAbsolutePath().normalize().resolve(FILE);
        });
  }

  /** Returns the hash that the folder's report must have. */
  public String sha256() {
    MessageDigest hash = Sha256.start();
    write(new Html(new DigestOutputStream(OutputStream.nullOutputStream(), hash)));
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
    Activity activity = folder.activity();
    var screens = new Screens(folder, task.map(Task::viewport).orElse(Viewport.DEFAULT));
    var overview = new Overview(html, folder, task, activity);

    html.constant("<!doctype html>\n").open("html", "lang", "en");
    head(html);
    html.open("body");
    overview.header();
    html.open("nav", "aria-label", "Sections");
    html.element("a", "Unknown effects", "href", "#unknown");
    html.element("a", "Result", "href", "#result").element("a", "Timeline", "href", "#timeline");
    html.element("a", "The record", "href", "#record");
    html.open("label").empty("input", "type", "checkbox", "id", "large");
    html.text(" Full-size screens").close().close();

    html.open("main");
    overview.unknownEffects();
    overview.result(screens);
    html.open("section", "id", "timeline").element("h2", "Timeline");
    if (screens.linked() > 0) {
      String note = " did not fit in this page, and show only while it is in the run's folder.";
      html.element("p", Words.count(screens.linked(), "early screenshot") + note, "class", "aside");
    }
    Timeline.write(html, folder, activity, screens);
    html.close();
    overview.record(signer);
    html.close().constant("\n");
    screens.define(html);
    html.close().close().constant("\n");
  }

  private void head(Html html) {
    html.open("head").empty("meta", "charset", "utf-8");
    html.empty("meta", "http-equiv", "Content-Security-Policy", "content", POLICY);
    html.empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    // With no icon named, a browser would ask a server for one.
    html.empty("link", "rel", "icon", "href", "data:,");
    html.element("title", "Run " + folder.receipt().string("run_id"));
    html.open("style").constant(STYLE).close().close().constant("\n");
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

  private static String style() {
    try (InputStream in = Objects.requireNonNull(Report.class.getResourceAsStream("report.css"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
