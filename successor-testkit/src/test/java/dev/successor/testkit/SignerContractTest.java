package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.internal.Sha256;
import dev.successor.spi.Signer;
import dev.successor.testkit.Tamper.Replacement;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SignerContractTest {
  private final Breaches<SignerContract> breaches = new Breaches<>(SignerContract.class);

  @TestFactory
  Stream<DynamicTest> failsOnEachBrokenSigner() {
    byte[] shared = ThrowawaySigner.create().publicKey();
    var first = new AtomicReference<byte[]>();
    add(
        "has another algorithm",
        "namesItsAlgorithmAndItsKey",
        "Ed25519",
        "algorithm",
        call -> "Ed448");
    add(
        "hands out its own array",
        "keepsItsKeyWhateverACallerDoesToACopy",
        "expected",
        "publicKey",
        call -> shared);
    add(
        "hashes the message first",
        "signsTheMessageItselfSoThatAnyEd25519VerifierAgrees",
        "to be true",
        "sign",
        call -> call.proceed((Object) Sha256.of(call.<byte[]>argument(0)).getBytes(UTF_8)));
    add(
        "signs another thread's message",
        "signsForManyThreadsAtOnce",
        "to be true",
        "sign",
        call -> {
          first.compareAndSet(null, call.argument(0));
          return call.proceed((Object) first.get());
        });
    return breaches.all();
  }

  private void add(
      String fault, String test, String complaint, String method, Replacement replacement) {
    breaches.add(
        fault,
        test,
        complaint,
        () ->
            new SignerContract() {
              @Override
              protected Signer signer() {
                return Tamper.with(Signer.class, ThrowawaySigner.create(), method, replacement);
              }
            });
  }
}
