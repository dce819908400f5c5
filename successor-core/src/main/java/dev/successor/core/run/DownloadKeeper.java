package dev.successor.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.successor.api.Download;
import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.WholeText;
import dev.successor.core.permit.Loans;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.Intent;
import dev.successor.core.record.Result;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.spi.DownloadStore;
import dev.successor.spi.OfferedFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Passes each download through the gate and into the run's folder, one at a time, where it is whole
 * or not at all. Thread-safe.
 */
final class DownloadKeeper implements DownloadStore {
  private static final int PART_BYTES = 1 << 16;
  private static final int MAX_NAME = 255;
  private static final int MAX_REASON = 500;
  private static final int NAMES_QUOTED = 20;

  private final RunParts run;
  private final Supplier<Optional<Observation>> latest;

  DownloadKeeper(RunParts run, Supplier<Optional<Observation>> latest) {
    this.run = run;
    this.latest = latest;
  }

  @Override
  public synchronized String keep(OfferedFile file, InputStream content) {
    List<Download> kept = kept();
    requireRoom(file, kept);
    Redactor redactor = run.redactor();
    String suggested = redactor.pageText(file.name(), MAX_NAME);
    String name = DownloadNames.safe(suggested, kept.stream().map(Download::name).toList());
    var intent =
        new Intent.Download(
            redactor.url(file.url()), suggested, OutputFolder.DOWNLOADS + "/" + name, file.size());
    Result result;
    try {
      result =
          run.gate()
              .pass(
                  EffectRequest.download(intent, latest.get(), file),
                  () -> {
                    Result end = write(intent, content);
                    return EffectGate.Done.of(end, end);
                  });
    } catch (EffectGate.Refused refused) {
      throw refused.failure;
    } catch (SuccessorException e) {
      throw run.stop().halt(e);
    }
    if (result instanceof Result.Withdrawn failed) {
      throw new SuccessorException(ErrorCode.STORAGE_FAILED, failed.reason());
    }
    return name;
  }

  /** Returns once the download that was being written, if any, has its result in the journal. */
  synchronized void awaitIdle() {
    // Having the lock is all that it takes.
  }

  /** Returns the downloads so far. */
  List<Download> kept() {
    return run.log().read(fold -> fold.activity().downloads(run.folder().path()));
  }

  /**
   * Returns the start of a download's text as its driver may see it, or refuses in words for that.
   */
  WholeText read(String name) {
    List<Download> kept = kept();
    String names =
        kept.stream()
            .skip(Math.max(0, kept.size() - NAMES_QUOTED))
            .map(Download::name)
            .collect(joining(", "));
    Download file =
        kept.stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    Require.invalid(
                        "there is no download "
                            + Text.quote(name)
                            + (kept.isEmpty()
                                ? "; none has been kept"
                                : "; the latest are " + names)));
    try (InputStream in = Files.newInputStream(file.path(), NOFOLLOW_LINKS)) {
      // More than is shown, at four bytes a character, so that no secret is cut before it is
      // hidden.
      byte[] start = in.readNBytes(4 * WholeText.MAX_LENGTH + PART_BYTES);
      String text = new String(start, UTF_8).replaceFirst("^\\uFEFF", "");
      if (text.indexOf(0) >= 0) {
        throw new SuccessorException(
            ErrorCode.ACTION_REFUSED,
            name
                + " is kept, but is not text in UTF-8 and so cannot be read; export plain text to read it");
      }
      return WholeText.of(
          run.redactor().message(text, Integer.MAX_VALUE), start.length < file.size());
    } catch (IOException e) {
      throw Require.invalid(name + " cannot be read: " + FileErrors.reason(e));
    }
  }

  private void requireRoom(OfferedFile file, List<Download> kept) {
    Require.that(file.size() <= OfferedFile.MAX_BYTES, "it is over the limit of 1 GB");
    Require.that(
        run.log().read(fold -> fold.activity().effects()).stream()
                .filter(each -> each.kind() == EffectRecord.Kind.DOWNLOAD)
                .count()
            < Loans.MAX_DOWNLOADS,
        "the run has had all of its 1,000 downloads");
    Require.that(
        file.size() <= Loans.MAX_DOWNLOADED_BYTES - kept.stream().mapToLong(Download::size).sum(),
        "it would pass the run's total of 4 GB of downloads");
  }

  private Result write(Intent.Download intent, InputStream content) {
    Path folder = run.folder().path();
    MessageDigest hash = Sha256.start();
    String failure;
    try {
      PrivateFiles.ensureFolder(folder.resolve(OutputFolder.DOWNLOADS));
      PrivateFiles.replace(
          folder.resolve(intent.file()),
          out -> copy(content, intent.bytes(), new DigestOutputStream(out, hash)));
      return new Result.Kept(HexFormat.of().formatHex(hash.digest()));
    } catch (IOException e) {
      failure = "it could not be written whole: " + FileErrors.reason(e);
    } catch (SuccessorException e) {
      failure = e.getMessage();
    }
    // The failure may have come after the file got its name.
    File unsure = folder.resolve(intent.file()).toFile();
    if (unsure.exists() && !unsure.delete()) {
      throw new SuccessorException(
          ErrorCode.STORAGE_FAILED, "a download that failed could not be removed: " + failure);
    }
    return new Result.Withdrawn(run.redactor().message(failure, MAX_REASON), Optional.empty());
  }

  private void copy(InputStream content, long size, OutputStream out) throws IOException {
    byte[] part = new byte[PART_BYTES];
    long left = size;
    for (int length = content.read(part); length >= 0; length = content.read(part)) {
      run.stop().check();
      left -= length;
      Require.that(left >= 0, "it is longer than the page said");
      out.write(part, 0, length);
    }
    Require.that(left == 0, "it is shorter than the page said");
  }
}
