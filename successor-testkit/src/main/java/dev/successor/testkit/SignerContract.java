package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.spi.Signer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every {@link Signer} must do. Extend it in a JUnit 5 test. */
public abstract class SignerContract {
  private static final String X509_PREFIX = "302a300506032b6570032100";

  /** For subclasses. */
  protected SignerContract() {}

  /** Returns the signer to test. It is called once for each test. */
  protected abstract Signer signer();

  @Test
  final void namesItsAlgorithmAndItsKey() {
    Signer signer = signer();

    assertThat(signer.algorithm()).isEqualTo(Signer.ED25519);
    assertThat(signer.keyId()).isNotBlank().isEqualTo(signer.keyId());
    assertThat(signer.publicKey()).hasSize(32);
  }

  @Test
  final void keepsItsKeyWhateverACallerDoesToACopy() {
    Signer signer = signer();
    byte[] before = signer.publicKey().clone();

    Arrays.fill(signer.publicKey(), (byte) 0);

    assertThat(signer.publicKey()).isEqualTo(before);
  }

  @Test
  final void signsTheMessageItselfSoThatAnyEd25519VerifierAgrees() throws GeneralSecurityException {
    Signer signer = signer();

    byte[] signature = signer.sign(message(1));

    assertThat(verifies(signer, message(1), signature)).isTrue();
    assertThat(verifies(signer, message(2), signature)).isFalse();
  }

  @Test
  final void signsForManyThreadsAtOnce() throws GeneralSecurityException {
    Signer signer = signer();

    List<byte[]> signatures =
        Race.among(IntStream.range(0, 16).boxed().toList(), number -> signer.sign(message(number)));

    for (int number = 0; number < signatures.size(); number++) {
      assertThat(verifies(signer, message(number), signatures.get(number))).isTrue();
    }
  }

  private static byte[] message(int number) {
    byte[] digest = new byte[32];
    Arrays.fill(digest, (byte) number);
    return digest;
  }

  private static boolean verifies(Signer signer, byte[] message, byte[] signature)
      throws GeneralSecurityException {
    HexFormat hex = HexFormat.of();
    var key = new X509EncodedKeySpec(hex.parseHex(X509_PREFIX + hex.formatHex(signer.publicKey())));
    Signature verifier = Signature.getInstance(Signer.ED25519);
    verifier.initVerify(KeyFactory.getInstance(Signer.ED25519).generatePublic(key));
    verifier.update(message);
    return verifier.verify(signature);
  }
}
