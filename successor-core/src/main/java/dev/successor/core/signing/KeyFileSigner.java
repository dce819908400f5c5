package dev.successor.core.signing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.spi.Signer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;

/** Signs with an owner-only PKCS #8 file, as OpenSSL writes it, which is made on first use. */
public final class KeyFileSigner implements Signer {
  // For Ed25519, all that PKCS #8 puts before the 32-byte seed is constant.
  private static final byte[] PKCS8_PREFIX =
      HexFormat.of().parseHex("302e020100300506032b657004220420");
  private static final String BEGIN = "-----BEGIN PRIVATE KEY-----";
  private static final String END = "-----END PRIVATE KEY-----";
  private static final Pattern PEM =
      Pattern.compile(BEGIN + "\\s+(MC4CAQAwBQYDK2VwBCIEI[A-P][A-Za-z0-9+/]{42})\\s+" + END);
  private static final int MAX_FILE_BYTES = 16_000;

  private final Path file;
  private @Nullable Ed25519PrivateKeyParameters key;

  /** Names the file without touching it. */
  public KeyFileSigner(Path file) {
    this.file = file.toAbsolutePath();
  }

  @Override
  public byte[] publicKey() {
    return key().generatePublicKey().getEncoded();
  }

  @Override
  public byte[] sign(byte[] message) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    key().sign(Ed25519.Algorithm.Ed25519, null, message, 0, message.length, signature, 0);
    return signature;
  }

  private synchronized Ed25519PrivateKeyParameters key() {
    if (key == null) {
      try {
        if (!Files.exists(file)) {
          create();
        }
        key = load();
      } catch (IOException e) {
        throw FileErrors.cannot("use the signing key", file, e);
      }
    }
    return key;
  }

  private void create() throws IOException {
    byte[] seed = new Ed25519PrivateKeyParameters(new SecureRandom()).getEncoded();
    byte[] der = ByteBuffer.allocate(48).put(PKCS8_PREFIX).put(seed).array();
    String pem = String.join("\n", BEGIN, Base64.getEncoder().encodeToString(der), END, "");
    PrivateFiles.ensureFolder(file.resolveSibling("").normalize());
    try {
      PrivateFiles.publish(file, pem.getBytes(ISO_8859_1));
    } catch (FileAlreadyExistsException expected) {
      // Another process made the key first, and that one is now ours too.
    }
  }

  private Ed25519PrivateKeyParameters load() throws IOException {
    if (PrivateFiles.isShared(file)) {
      throw unusable("is open to other users; run chmod 600 on it");
    }
    try (InputStream in = Files.newInputStream(file)) {
      Matcher pem = PEM.matcher(new String(in.readNBytes(MAX_FILE_BYTES), ISO_8859_1));
      if (!pem.find()) {
        throw unusable(
            "is not an Ed25519 key in PKCS #8 PEM; restore it, or move it away for a new one");
      }
      return new Ed25519PrivateKeyParameters(
          Base64.getDecoder().decode(pem.group(1)), PKCS8_PREFIX.length);
    }
  }

  private SuccessorException unusable(String problem) {
    return new SuccessorException(
        ErrorCode.SIGNER_FAILED, "the signing key " + file + " " + problem);
  }
}
