package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Prepared;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@NeedsContainer
class EngineLossTest {
  @TempDir Path folder;

  @Test
  void engineLostDuringAClickQuarantinesTheRunUntilItIsBack() throws Exception {
    try (var relay = new EngineRelay(folder.resolve("s"));
        var witnesses = new Witnesses();
        var successor =
            Successor.builder()
                .home(folder.resolve("home"))
                .actuator(DoomedHost.BROWSER.withEngine(relay.address()))
                .build()) {
      Prepared prepared =
          DoomedHost.prepare(successor, witnesses.provider.baseUrl(), witnesses.siteUrl());
      Verifier verifier = Verifier.trusting(successor.publicKey());
      witnesses.onClick = relay::cut;

      Outcome lost = successor.runUnattended(prepared, folder.resolve("output"));

      assertThat(lost.state()).isEqualTo(RunState.QUARANTINED);
      assertThat(witnesses.clicks).hasValue(1);
      assertThat(witnesses.provider.requests()).hasSize(1);
      assertThat(verifier.verify(lost.folder()).receipt().objects("events"))
          .singleElement()
          .returns("reserved", event -> event.string("status"));
      assertThatThrownBy(() -> successor.recover(lost.runId()))
          .hasMessageContaining("may still exist");
      assertThatThrownBy(() -> successor.reconcile(lost.runId(), lost.digest(), "Seen."))
          .hasMessageContaining("quarantined");

      relay.restore();
      Outcome recovered = successor.recover(lost.runId());

      assertThat(Witnesses.stateOf(lost.toJson().object("environment").string("container")))
          .isEmpty();
      assertThat(verifier.verify(lost.folder()).receipt().string("state")).isEqualTo("interrupted");
      successor.reconcile(lost.runId(), recovered.digest(), "The click was not saved.");
      assertThat(successor.runUnattended(prepared, folder.resolve("again")).state())
          .isEqualTo(RunState.REVIEW);
    }
  }
}
