package dev.successor.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.Outcome;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.Signer;
import dev.successor.testkit.SignerContract;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

class KeyStoreSignerTest extends SignerContract {
  private static final String PASSWORD = "for this test";

  private static KeyStore store;
  private static Signer signer;

  @BeforeAll
  static void makeKeyAsAnOperatorWould(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("keys.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "Ed25519", "-alias", "receipts"));
    command.addAll(List.of("-dname", "CN=test", "-storepass", PASSWORD, "-keystore", "" + file));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();

    store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    signer = new KeyStoreSigner(store, "receipts", PASSWORD.toCharArray());
  }

  @Override
  protected Signer signer() {
    return signer;
  }

  @Test
  void missingKeyIsNamed() {
    assertThatThrownBy(() -> new KeyStoreSigner(store, "absent", PASSWORD.toCharArray()))
        .hasMessageContaining("no Ed25519 key named absent");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "SUCCESSOR_COMPUTER_IMAGE", matches = ".+")
  void runWithTheHostsOwnKeyAndJournalVerifiesAndOutlivesTheJournalsClosing(@TempDir Path folder) {
    var browser = DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
    Successor.Builder builder = Successor.builder().home(folder).actuator(browser).signer(signer);
    Outcome outcome;
    try (var journal = new MvStoreJournal(folder.resolve("journal.mv"));
        var successor = builder.journal(journal).build()) {
      outcome = HostDrivenRun.run(successor, folder.resolve("result"));
    }

    String key = HexFormat.of().formatHex(signer.publicKey());
    assertThat(Verifier.trusting(key).verify(outcome.folder()).signer()).isEqualTo(key);
    try (var journal = new MvStoreJournal(folder.resolve("journal.mv"));
        var successor = builder.journal(journal).build()) {
      assertThat(successor.show(outcome.runId()).claim()).contains("The page shows 13:15");
    }
  }
}
