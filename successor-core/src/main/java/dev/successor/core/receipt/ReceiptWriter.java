package dev.successor.core.receipt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.core.handoff.ComputerReturn;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.record.FinishedRun;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.core.signing.Envelope;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Optional;

/** Writes all that follows from the journal of a run that has ended. Doing so twice is harmless. */
public final class ReceiptWriter {
  /** The domain in which receipts are signed. */
  public static final String DOMAIN = "computer-receipt";

  private ReceiptWriter() {}

  /** Signs the record and completes the folder. The cause is the exception that ended the run. */
  public static Outcome write(
      SignedJournal journal, RunLog log, OutputFolder folder, Optional<Throwable> cause) {
    JsonObject record = log.read(RunFold::record).toJson();
    Envelope signed = journal.signer().seal(DOMAIN, log.read(RunFold::payload));
    Head head = log.read(RunFold::last).head();

    folder.announce(record);
    folder.replace(OutputFolder.EVENTS, out -> export(journal, head, out));
    folder.replace(
        OutputFolder.SOURCE_KEY, out -> out.write((journal.signer().key() + "\n").getBytes(UTF_8)));
    folder.replace(OutputFolder.RECEIPT, record);
    folder.replace(OutputFolder.SIGNED_RECEIPT, signed.toJson());

    // Recovery may be writing where the text never was, and a return cannot do without it.
    boolean claimsText = record.has("observed_text_sha256");
    Optional<String> text = readIf(claimsText, folder, OutputFolder.VISIBLE_TEXT);
    Optional<String> result = readIf(record.has("result_sha256"), folder, OutputFolder.RESULT);
    Optional<JsonObject> handoff = log.read(RunFold::started).handoff();
    if (handoff.isPresent() && text.isPresent() == claimsText) {
      folder.replace(OutputFolder.RETURN, ComputerReturn.of(handoff.get(), record, signed, text));
    }
    return log.read(fold -> new FinishedRun(fold, folder.path(), text, result, cause));
  }

  private static Optional<String> readIf(boolean claimed, OutputFolder folder, String name) {
    return claimed && Files.exists(folder.path().resolve(name))
        ? Optional.of(folder.readText(name))
        : Optional.empty();
  }

  private static void export(SignedJournal journal, Head expected, OutputStream out)
      throws IOException {
    try {
      Head head = journal.follow(Head.start(expected.stream()), event -> writeLine(event, out));
      if (!head.equals(expected)) {
        throw SignedEvent.damaged(head.stream(), head.length(), "the stream changed under its run");
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static void writeLine(SignedEvent event, OutputStream out) {
    try {
      out.write(event.entry());
      out.write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
