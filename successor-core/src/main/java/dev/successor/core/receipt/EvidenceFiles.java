package dev.successor.core.receipt;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.json.JsonFile;
import dev.successor.core.record.Runs;
import dev.successor.core.storage.FileErrors;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a folder that anyone may have made: only its own regular files, and only up to a size. A
 * failure says what is wrong and leaves naming the file to the caller.
 */
public final class EvidenceFiles {
  private static final long MAX_STREAMED_BYTES = 1L << 30;
  private static final int MAX_FILES = 100_000;
  private static final Pattern NAME =
      Pattern.compile("(downloads/)?[A-Za-z0-9][A-Za-z0-9._-]{0,127}");

  private interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  private final Path path;

  /** Refuses a path that is no folder. */
  public EvidenceFiles(Path path) {
    Require.that(
        Files.isDirectory(path), path + " is not a folder; name the output folder of a run");
    this.path = path;
  }

  /** Returns the folder. */
  public Path path() {
    return path;
  }

  /** Tells whether anything has this name. */
  public boolean has(String name) {
    return Files.exists(path.resolve(name), NOFOLLOW_LINKS);
  }

  /** Lists the folder in order, with the files in its downloads in place of that folder. */
  public List<String> names() {
    String downloads = OutputFolder.DOWNLOADS;
    return namesIn(path).stream()
        .flatMap(
            name ->
                name.equals(downloads) && Files.isDirectory(path.resolve(name), NOFOLLOW_LINKS)
                    ? namesIn(path.resolve(name)).stream().map(inner -> downloads + "/" + inner)
                    : Stream.of(name))
        .toList();
  }

  private static List<String> namesIn(Path path) {
    try (Stream<Path> files = Files.list(path)) {
      List<String> names =
          files.limit(MAX_FILES + 1).map(file -> file.getFileName().toString()).sorted().toList();
      Require.that(names.size() <= MAX_FILES, path + " holds more than 100,000 files");
      return names;
    } catch (IOException e) {
      throw FileErrors.cannot("list", path, e);
    }
  }

  /** Returns a file's size. */
  public long size(String name) {
    try {
      return Files.size(path.resolve(name));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Reads a file of up to 2,000,000 bytes. */
  public byte[] bytes(String name) {
    return read(name, CanonicalJson.MAX_BYTES, in -> in.readNBytes(CanonicalJson.MAX_BYTES));
  }

  /** Reads a JSON file, in any layout. */
  public JsonObject json(String name) {
    return JsonFile.parse(bytes(name));
  }

  /** Reads the start of a file. */
  public byte[] start(String name, int length) {
    return read(name, MAX_STREAMED_BYTES, in -> in.readNBytes(length));
  }

  /** Hashes a file of up to 1 GiB. */
  public String sha256(String name) {
    return read(
        name,
        MAX_STREAMED_BYTES,
        in -> {
          MessageDigest hash = Sha256.start();
          new DigestInputStream(in, hash).transferTo(OutputStream.nullOutputStream());
          return HexFormat.of().formatHex(hash.digest());
        });
  }

  /** Hands over a run's events one by one, checking their chain but not their signatures. */
  public Head events(String runId, Consumer<SignedEvent> reader) {
    return read(
        OutputFolder.EVENTS,
        MAX_STREAMED_BYTES,
        file -> {
          var in = new BufferedInputStream(file);
          Head head = Head.start(Runs.stream(runId));
          for (byte[] line = line(in); line.length > 0; line = line(in)) {
            SignedEvent event = SignedEvent.after(head, line);
            reader.accept(event);
            head = event.head();
          }
          return head;
        });
  }

  private static byte[] line(InputStream in) throws IOException {
    var line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
      Require.that(line.size() < CanonicalJson.MAX_BYTES, "a line is over 2,000,000 bytes");
      line.write(next);
    }
    return line.toByteArray();
  }

  private <T> T read(String name, long maxBytes, Reader<T> reader) {
    Require.that(NAME.matcher(name).matches(), "not the name of a file in the folder");
    Path file = path.resolve(name);
    try {
      // A link could lead anywhere, and a pipe could keep its reader waiting for ever.
      var attributes = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      Require.that(attributes.isRegularFile(), "not a regular file");
      Require.that(
          !name.contains("/") || !Files.isSymbolicLink(path.resolve(OutputFolder.DOWNLOADS)),
          "in a folder that is a link");
      Require.that(attributes.size() <= maxBytes, "larger than " + maxBytes + " bytes");
      // A pack has no links, and its file system does not take the option.
      boolean isOnDisk = file.getFileSystem().equals(FileSystems.getDefault());
      try (InputStream in = Files.newInputStream(file, isOnDisk ? NOFOLLOW_LINKS : READ)) {
        return reader.read(in);
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static SuccessorException unreadable(IOException e) {
    return Require.invalid(e instanceof NoSuchFileException ? "missing" : FileErrors.reason(e));
  }
}
