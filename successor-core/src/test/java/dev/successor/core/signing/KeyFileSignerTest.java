package dev.successor.core.signing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.spi.Signer;
import dev.successor.testkit.SignerContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFileSignerTest extends SignerContract {
  @TempDir Path home;

  @Override
  protected Signer signer() {
    return new KeyFileSigner(file());
  }

  @Test
  void allWhoStartTogetherGetOneOwnerOnlyKey() throws IOException {
    assertThat(IntStream.range(0, 8).parallel().mapToObj(unused -> signer().keyId()).distinct())
        .hasSize(1);
    assertThat(Files.getPosixFilePermissions(file()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(home.toFile().list()).containsExactly("key.pem");
  }

  @Test
  void readsAKeyThatAnotherToolWrote() throws IOException, GeneralSecurityException {
    KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    signer().publicKey();
    String body = Base64.getEncoder().encodeToString(keys.getPrivate().getEncoded());
    Files.writeString(
        file(), "-----BEGIN PRIVATE KEY-----\r\n" + body + "\r\n-----END PRIVATE KEY-----\r\n");

    assertThat(keys.getPublic().getEncoded()).endsWith(signer().publicKey());
  }

  @Test
  void sharedOrDamagedKeyIsRefusedAndLeftAsItIs() throws IOException {
    signer().publicKey();
    Files.writeString(file(), "half a key");
    assertThatThrownBy(signer()::publicKey)
        .hasMessageContaining("PKCS #8")
        .hasMessageNotContaining("half");

    Files.setPosixFilePermissions(file(), PosixFilePermissions.fromString("rw-r--r--"));
    assertThatThrownBy(signer()::publicKey).hasMessageContaining("chmod 600");
    assertThat(file()).hasContent("half a key");
  }

  private Path file() {
    return home.resolve("key.pem");
  }
}
