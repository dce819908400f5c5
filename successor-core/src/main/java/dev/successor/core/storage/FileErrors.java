package dev.successor.core.storage;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts file errors into words. The JDK's commonest ones have only a path for a message. */
public final class FileErrors {
  private FileErrors() {}

  /** Returns what went wrong, without the path. */
  public static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof FileAlreadyExistsException) {
      return "something else is already there";
    }
    return String.valueOf(e instanceof FileSystemException f ? f.getReason() : e.getMessage());
  }

  /** Returns the failure to do something, such as {@code "write"}, to a file. */
  public static SuccessorException cannot(String verb, Path file, IOException e) {
    return new SuccessorException(
        ErrorCode.STORAGE_FAILED, "cannot " + verb + " " + file + ": " + reason(e), e);
  }
}
