package dev.successor.core.prune;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.permit.PermitGuards;
import dev.successor.core.receipt.EvidenceFiles;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.receipt.Pack;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.core.record.Runs;
import dev.successor.core.report.Report;
import dev.successor.core.report.SignedReport;
import dev.successor.core.signing.SourceKey;
import dev.successor.core.signing.TrustedKeys;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.verify.BrowserRunChecks;
import dev.successor.core.verify.FolderAudit;
import dev.successor.internal.Require;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Empties the folders of old runs about which nothing is open. It only reads the journal, so it can
 * neither reopen a permit nor break a chain.
 *
 * @param packs where each folder is first packed and verified, if anywhere
 */
public record Pruner(SignedJournal journal, Path home, Optional<Path> packs, boolean isPreview) {
  private static final int PAGE = 200;
  private static final String NOTICE =
      """
      This run's evidence was pruned. Its events are still in the journal.
      The signed receipt was left here, as were any downloads, result.json and files that the run did not write.
      """;

  /** What was done about the runs that were old enough, and had evidence here. */
  public record Tally(Map<String, Long> bytesByPrunedRun, Map<String, String> reasonByKeptRun) {}

  /** Prunes every settled run whose last event is older than some age. */
  public Tally prune(Duration age) {
    var tally = new Tally(new LinkedHashMap<>(), new LinkedHashMap<>());
    var runs = new Runs(journal);
    Instant now = journal.clock().instant();
    List<RunSummary> page = runs.list(Optional.empty(), PAGE);
    while (!page.isEmpty()) {
      for (RunSummary run : page) {
        try {
          Instant last = journal.last(Runs.stream(run.runId())).orElseThrow().time();
          if (Duration.between(last, now).compareTo(age) >= 0) {
            prune(runs, runs.open(run.runId()), tally);
          }
        } catch (SuccessorException e) {
          if (e.code() == ErrorCode.JOURNAL_FAILED) {
            throw e;
          }
          tally.reasonByKeptRun.put(run.runId(), e.getMessage());
        }
      }
      page = runs.list(Optional.of(page.get(page.size() - 1).runId()), PAGE);
    }
    return tally;
  }

  private void prune(Runs runs, RunLog log, Tally tally) {
    var guards = new PermitGuards(journal, runs);
    RunRecord record = log.read(RunFold::record);
    Require.that(record.hasEnded(), "it has not ended; if its process died, recover it");
    Require.that(record.state() != RunState.QUARANTINED, "it is quarantined; recover it");
    Require.that(
        log.read(run -> run.activity().unsettled()).isEmpty(),
        "its authority has yet to hear how an effect ended; recover it");
    Require.that(
        record.unknownEffects().isEmpty() || !guards.isHeldBy(log),
        "it has effects of unknown outcome; inspect and reconcile it");
    Path recovered = home.resolve("recovered").resolve(log.runId());
    for (Path folder : List.of(guards.claimOf(log).output(), recovered)) {
      if (holdsEvidenceOf(folder, record)) {
        tally.bytesByPrunedRun.merge(log.runId(), empty(folder, log), Long::sum);
      }
    }
  }

  // The path comes from the journal, and may be another host's or have been used again.
  private static boolean holdsEvidenceOf(Path folder, RunRecord record) {
    if (!Files.exists(folder.resolve(OutputFolder.EVENTS))
        || !Files.exists(folder.resolve(OutputFolder.SIGNED_RECEIPT))) {
      return false;
    }
    JsonObject receipt =
        new EvidenceFiles(folder).json(OutputFolder.SIGNED_RECEIPT).object("payload");
    return record.toJson().string("events_sha256").equals(receipt.value("events_sha256"));
  }

  private long empty(Path folder, RunLog log) {
    var files = new EvidenceFiles(folder);
    List<String> names = evidence(log).stream().filter(files::has).toList();
    long bytes = names.stream().mapToLong(files::size).sum();
    if (isPreview) {
      return bytes;
    }
    if (!files.has(OutputFolder.PRUNED)) {
      Optional<Path> pack = packs.map(into -> into.resolve(log.runId() + ".zip"));
      pack.ifPresent(file -> pack(folder, file, log));
      String notice =
          NOTICE
              + pack.map(
                      file ->
                          "The whole folder was first packed into "
                              + file.toAbsolutePath().normalize()
                              + "\n")
                  .orElse("");
      OutputFolder.reopen(folder).add(OutputFolder.PRUNED, notice.getBytes(UTF_8));
    }
    names.forEach(name -> delete(folder.resolve(name)));
    return bytes;
  }

  // The signed receipt stays as the journal's witness, and so does what the run was there to fetch.
  // The events go last, so that pruning which was cut short is taken up again.
  private static List<String> evidence(RunLog log) {
    int screenshots = log.read(run -> run.activity().views().size());
    return Stream.concat(
            IntStream.rangeClosed(0, screenshots).mapToObj(OutputFolder::screenshotName),
            Stream.of(
                Report.FILE,
                SignedReport.FILE,
                OutputFolder.TASK,
                OutputFolder.MANIFEST,
                OutputFolder.HANDOFF,
                OutputFolder.RETURN,
                OutputFolder.VISIBLE_TEXT,
                OutputFolder.RECEIPT,
                OutputFolder.SOURCE_KEY,
                OutputFolder.RUN,
                OutputFolder.EVENTS))
        .toList();
  }

  // The journal has believed the keys that began and ended the run, and the pack needs no others.
  private void pack(Path folder, Path file, RunLog log) {
    Stream<String> signers =
        log.read(run -> Stream.of(run.first(), run.last()))
            .flatMap(event -> event.envelope().signer().stream())
            .map(SourceKey::hex);
    TrustedKeys keys =
        TrustedKeys.parse(Stream.concat(signers, Stream.of(journal.signer().key().hex())).toList());
    boolean isNew = !Files.exists(file);
    if (isNew) {
      Pack.write(folder, file);
    }
    try {
      JsonObject packed =
          FolderAudit.verify(file, keys, BrowserRunChecks::run).signed().envelope().payload();
      Require.that(packed.equals(log.read(RunFold::payload)), file + " holds another record");
    } catch (SuccessorException e) {
      if (isNew) {
        delete(file);
      }
      throw e;
    }
  }

  private static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw FileErrors.cannot("remove", file, e);
    }
  }
}
