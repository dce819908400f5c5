package dev.successor.core.receipt;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A run's folder in one ZIP file, which is read where it is. */
public final class Pack implements AutoCloseable {
  private static final int MAX_ENTRIES = 100_000;
  private static final Pattern ROUNDABOUT = Pattern.compile("^/|//|\\\\|(^|/)\\.\\.?(/|$)");

  private final FileSystem zip;
  private final Path folder;
  private final List<String> outside;

  private Pack(FileSystem zip, String prefix, List<String> entries) {
    this.zip = zip;
    this.folder = zip.getPath("/" + prefix);
    this.outside = entries.stream().filter(name -> !name.startsWith(prefix)).toList();
  }

  /**
   * Writes a new pack of a run that has ended, whole or not at all, and leaves its folder alone.
   */
  public static void write(Path folder, Path file) {
    var files = new EvidenceFiles(folder);
    Require.that(
        files.has(OutputFolder.SIGNED_RECEIPT),
        folder + " has no signed receipt; if its run has not ended, wait for it or recover it");
    Require.that(!files.has(OutputFolder.PRUNED), folder + " was pruned, and has nothing to pack");
    Require.that(!Files.exists(file, NOFOLLOW_LINKS), file + " already exists; name a new file");
    List<String> names = files.names();
    try {
      String name = String.valueOf(folder.toRealPath().getFileName());
      PrivateFiles.ensureFolder(file.toAbsolutePath().resolveSibling("").normalize());
      PrivateFiles.replace(file, out -> zip(files, names, name.replace('\\', '_') + "/", out));
    } catch (IOException e) {
      throw FileErrors.cannot("write", file, e);
    }
  }

  private static void zip(EvidenceFiles files, List<String> names, String prefix, OutputStream out)
      throws IOException {
    var zip = new ZipOutputStream(out);
    for (String name : names) {
      Path file = files.path().resolve(name);
      Require.that(
          Files.isRegularFile(file, NOFOLLOW_LINKS) && !ROUNDABOUT.matcher(name).find(),
          file + " is not a plain file; move it out of the folder");
      zip.putNextEntry(new ZipEntry(prefix + name));
      Files.copy(file, zip);
    }
    zip.finish();
  }

  /** Tells a file that starts as a ZIP file does from a folder or a receipt. */
  public static boolean isOne(Path path) {
    if (!Files.isRegularFile(path)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(path)) {
      return Arrays.equals(in.readNBytes(2), new byte[] {'P', 'K'});
    } catch (IOException e) {
      throw FileErrors.cannot("read", path, e);
    }
  }

  /** Opens a pack, or any ZIP file of one run's folder. */
  public static Pack open(Path file) {
    try {
      List<String> entries = entries(file);
      List<String> receipts =
          entries.stream()
              .filter(name -> ("/" + name).endsWith("/" + OutputFolder.SIGNED_RECEIPT))
              .toList();
      if (receipts.size() != 1) {
        throw new ZipException(
            "it holds " + receipts.size() + " signed receipts, and must hold one");
      }
      String prefix = receipts.get(0).substring(0, receipts.get(0).lastIndexOf('/') + 1);
      return new Pack(FileSystems.newFileSystem(file), prefix, entries);
    } catch (ZipException | IllegalArgumentException e) {
      throw new SuccessorException(
          ErrorCode.VERIFICATION_FAILED, file + " is not a whole pack: " + e.getMessage(), e);
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }

  // Unpacking must give the files that were verified, so no entry may land on another.
  private static List<String> entries(Path file) throws IOException {
    try (var zip = new ZipFile(file.toFile())) {
      if (zip.size() > MAX_ENTRIES) {
        throw new ZipException("it holds more than 100,000 files");
      }
      List<String> names = zip.stream().map(ZipEntry::getName).toList();
      Set<String> seen = new HashSet<>();
      for (String name : names) {
        if (ROUNDABOUT.matcher(name).find() || !seen.add(name.toLowerCase(Locale.ROOT))) {
          throw new ZipException(Text.quote(name) + " could replace another file when unpacked");
        }
      }
      return names.stream().filter(name -> !name.endsWith("/")).toList();
    }
  }

  /** Returns the run's folder, which can be read until this is closed. */
  public Path folder() {
    return folder;
  }

  /** Names the files that are not in the run's folder. */
  public List<String> outside() {
    return outside;
  }

  @Override
  public void close() {
    try {
      zip.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
