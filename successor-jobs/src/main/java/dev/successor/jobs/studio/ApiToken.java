package dev.successor.jobs.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.format.Input;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The secret that an API call must bear. */
public final class ApiToken {
  private static final String SCHEME = "Bearer ";

  private final byte[] token;

  private ApiToken(String token) {
    Input.require(
        token.matches("[!-~]{32,256}"),
        "the token must be 32 to 256 visible ASCII characters; delete the file to get a new one");
    this.token = token.getBytes(UTF_8);
  }

  /** Reads the token in a file, making one first if there is none. */
  public static ApiToken in(Path file) {
    try {
      if (Files.notExists(file)) {
        create(file);
      }
      PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      Input.require(
          posix == null
              || PosixFilePermissions.toString(posix.readAttributes().permissions())
                  .endsWith("------"),
          file + " is open to other users; delete it to get a new token");
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.STORAGE_FAILED,
          file + " cannot be made or read (" + e.getClass().getSimpleName() + ")",
          e);
    }
    return Input.file(file, 1024, bytes -> new ApiToken(new String(bytes, UTF_8).strip()));
  }

  private static void create(Path file) throws IOException {
    var secret = new byte[32];
    new SecureRandom().nextBytes(secret);
    // A temporary file is owner-only from the moment it exists.
    Path draft = Files.createTempFile(file.getParent(), ".api", ".token");
    try {
      Files.writeString(draft, HexFormat.of().formatHex(secret) + "\n");
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException expected) {
      // Another server made one at the same moment, and both will use that.
    } finally {
      Files.delete(draft);
    }
  }

  /** Tells, in constant time, whether an Authorization header bears this token. */
  boolean isIn(String authorization) {
    return authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        && MessageDigest.isEqual(authorization.substring(SCHEME.length()).getBytes(UTF_8), token);
  }
}
