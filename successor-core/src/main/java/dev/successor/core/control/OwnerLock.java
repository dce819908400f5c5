package dev.successor.core.control;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A file that a run's process keeps locked, and that the system unlocks however the process ends.
 * The file stays until the receipt is written, so an unlocked one means that work is left undone.
 */
public final class OwnerLock implements AutoCloseable {
  // Closing any descriptor of a file drops the whole process's lock, so ours are never reopened.
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private OwnerLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Returns the file for a run in a home. */
  public static Path fileFor(Path home, String runId) {
    return home.resolve("owners").resolve(runId + ".lock");
  }

  /** Takes the lock, making its file if need be, unless someone alive holds it. */
  public static synchronized Optional<OwnerLock> tryTake(Path file) {
    if (!HELD_HERE.add(file.getFileName())) {
      return Optional.empty();
    }
    Optional<OwnerLock> lock = Optional.empty();
    try {
      PrivateFiles.ensureFolder(file.toAbsolutePath().resolveSibling("").normalize());
      lock = lockedChannel(file).map(channel -> new OwnerLock(file, channel));
      return lock;
    } catch (IOException e) {
      throw FileErrors.cannot("lock", file, e);
    } finally {
      if (lock.isEmpty()) {
        HELD_HERE.remove(file.getFileName());
      }
    }
  }

  private static Optional<FileChannel> lockedChannel(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
    boolean locked = false;
    try {
      // A shared lock is only someone looking, who lets go at once.
      do {
        locked = channel.tryLock() != null;
      } while (!locked && hasNoOwner(channel));
      return locked ? Optional.of(channel) : Optional.empty();
    } finally {
      if (!locked) {
        channel.close();
      }
    }
  }

  /** Tells whether the file is there with nobody alive holding it. It makes and keeps nothing. */
  public static synchronized boolean isAbandoned(Path file) {
    if (HELD_HERE.contains(file.getFileName())) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(file, READ)) {
      // An owner that finishes deletes the file first, perhaps after it was opened here.
      return hasNoOwner(channel) && Files.exists(file);
    } catch (NoSuchFileException finished) {
      return false;
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }

  private static boolean hasNoOwner(FileChannel channel) throws IOException {
    try (FileLock look = channel.tryLock(0, Long.MAX_VALUE, /* shared= */ true)) {
      return look != null;
    }
  }

  /** Returns the file. */
  public Path file() {
    return file;
  }

  /** Says that nothing is left undone. */
  public void finish() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException expected) {
      // A file left behind only lets recovery write the same receipt again.
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException expected) {
      // The descriptor, and with it the lock, is released even when closing reports an error.
    } finally {
      HELD_HERE.remove(file.getFileName());
    }
  }
}
