package dev.successor.core.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/** Writes files that are owner-only from the moment they exist, and on disk when a call returns. */
public final class PrivateFiles {
  private static final String DRAFTS = ".*.????????-????-????-????-????????????";

  /** What a file is to hold. */
  public interface Content {
    /** Writes it all, leaving the stream open. */
    void writeTo(OutputStream out) throws IOException;
  }

  private PrivateFiles() {}

  /** Makes a folder and its parents, unless they exist. */
  public static void ensureFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder, permissions(folder, "rwx------"));
      syncParent(folder);
    }
  }

  /** Makes a folder that must not exist yet. */
  public static void createFolder(Path folder) throws IOException {
    Files.createDirectory(folder, permissions(folder, "rwx------"));
    syncParent(folder);
  }

  /** Writes a file that must not exist yet. */
  public static void create(Path file, byte[] bytes) throws IOException {
    write(file, out -> out.write(bytes));
    syncParent(file);
  }

  /** Writes a file that must not exist yet, so that no other process sees a part of it. */
  public static void publish(Path file, byte[] bytes) throws IOException {
    Path draft = draftOf(file);
    try {
      write(draft, out -> out.write(bytes));
      // Unlike a rename, a link fails if the name is taken.
      Files.createLink(file, draft);
    } finally {
      Files.deleteIfExists(draft);
    }
    syncParent(file);
  }

  /** Writes a file whole or not at all, in place of any that is there. */
  public static void replace(Path file, Content content) throws IOException {
    Path draft = draftOf(file);
    try {
      write(draft, content);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    syncParent(file);
  }

  /** Removes what a process left in a folder, if there is one, by dying within a write. */
  public static void removeDrafts(Path folder) throws IOException {
    if (Files.isDirectory(folder, NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, DRAFTS)) {
        for (Path draft : drafts) {
          Files.deleteIfExists(draft);
        }
      }
    }
  }

  /** Tells whether anyone but the owner has any right to a file. */
  public static boolean isShared(Path file) throws IOException {
    return isPosix(file)
        && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).endsWith("------");
  }

  private static void write(Path file, Content content) throws IOException {
    try (var channel =
        FileChannel.open(file, Set.of(CREATE_NEW, WRITE), permissions(file, "rw-------"))) {
      var out = new BufferedOutputStream(Channels.newOutputStream(channel));
      content.writeTo(out);
      out.flush();
      channel.force(true);
    }
  }

  private static Path draftOf(Path file) {
    return file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID());
  }

  private static void syncParent(Path path) throws IOException {
    if (isPosix(path)) {
      try (var folder = FileChannel.open(path.toAbsolutePath().resolveSibling("."))) {
        folder.force(true);
      }
    }
  }

  private static FileAttribute<?>[] permissions(Path path, String mode) {
    return isPosix(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
