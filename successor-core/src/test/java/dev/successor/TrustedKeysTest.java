package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunSummary;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.record.Runs;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.internal.Sha256;
import dev.successor.spi.StreamId;
import dev.successor.testkit.ThrowawaySigner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What whoever can write to the journal, and has no trusted key, can and cannot do. */
@Timeout(120)
class TrustedKeysTest {
  private static final StreamId PAUSE = new StreamId("control", "pause");

  private final RiggedJournal journal = new RiggedJournal();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final List<Rig> hosts = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void stopHosts() {
    hosts.forEach(Rig::close);
  }

  @Test
  void fleetThatNamesNoKeysStillWorksAndIsWarnedOnce() {
    Rig here = host();
    Rig there = host();
    Outcome first = here.run(task(), DONE);
    here.successor.reconcile(first.runId(), first.digest(), "Nothing changed.");
    assertThat(warnings).isEmpty();
    here.successor.pause();
    here.successor.unpause();

    assertThat(there.run(task(), DONE).isCompleted()).isTrue();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains(here.successor.publicKey(), "--trust-key");
  }

  @Test
  void namedKeyIsBelievedWithoutAWarning() {
    Rig there = host();
    Rig here = host(there.successor.publicKey());
    Outcome first = here.run(task(), DONE);
    there.successor.reconcile(first.runId(), first.digest(), "Nothing changed.");

    assertThat(here.run(task(), DONE).isCompleted()).isTrue();
    assertThat(warnings).isEmpty();
  }

  @Test
  void strangerReopensNoPermitAndTheOperatorStillCan() {
    Rig here = host(anyKey());
    Outcome first = here.run(task(), DONE);
    host().successor.reconcile(first.runId(), first.digest(), "Trust me.");

    assertFails(ErrorCode.PERMIT_IN_USE, () -> here.run(task(), DONE));
    here.successor.reconcile(first.runId(), first.digest(), "Nothing changed.");
    assertThat(here.run(task(), DONE).isCompleted()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"reconciled", "reserved"})
  void unsignedEventReopensNoPermitEvenWithNoKeysNamed(String type) {
    Rig here = host();
    Outcome first = here.run(task(), DONE);
    // A claim by a run that never started would otherwise hide the claim before it.
    String runId = type.equals("reconciled") ? first.runId() : UUID.randomUUID().toString();

    appendUnsigned(
        journal.streams("guard", Optional.empty(), 1).get(0),
        type,
        JsonObject.builder().put("run_id", runId));

    assertFails(ErrorCode.PERMIT_IN_USE, () -> here.run(task(), DONE));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyATrustedSignatureLiftsAPause(boolean signed) {
    Rig here = signed ? host(anyKey()) : host();
    here.successor.pause();

    if (signed) {
      host().successor.unpause();
    } else {
      appendUnsigned(PAUSE, "unpaused", JsonObject.builder());
    }

    assertFails(ErrorCode.PAUSED, () -> here.run(task(), DONE))
        .hasMessageContaining("not believed");
    here.successor.unpause();
    assertThat(here.successor.isPaused()).isFalse();
  }

  @Test
  void forgedEndIsNotBelievedAndTheListGoesOn() {
    Rig here = host();
    Outcome sound = here.run(task(), DONE);
    Session session = here.open(task());

    appendUnsigned(
        Runs.stream(session.runId()),
        "ended",
        JsonObject.builder().put("state", "review").put("elapsed_milliseconds", 1));

    assertFails(ErrorCode.VERIFICATION_FAILED, () -> session.act(CLICK));
    assertThat(here.computer.performed()).isEmpty();
    assertFails(ErrorCode.VERIFICATION_FAILED, () -> here.successor.show(session.runId()));
    assertThat(here.successor.list(10))
        .extracting(run -> run.runId() + " " + run.toJson().string("state"))
        .containsExactly(session.runId() + " damaged", sound.runId() + " review");
  }

  @Test
  void hostThatTrustsNobodyElseCanStillStopTheirRun() {
    Session session = host().open(task());

    host(anyKey()).successor.stop(session.runId());

    assertThat(session.act(CLICK).error()).contains(ErrorCode.STOPPED);
  }

  @Test
  void stateAndCodeOfALaterReleaseAreKept() {
    Rig here = host();
    Outcome outcome = here.run(task(), DONE);
    SignedJournal later = Rig.writer(journal, new EnvelopeSigner(ThrowawaySigner.create()));
    JsonObject end =
        JsonObject.builder()
            .put("state", "archived")
            .put("error", "retired")
            .put("elapsed_milliseconds", 1)
            .build();
    later.append(later.last(Runs.stream(outcome.runId())).orElseThrow().head(), "ended", end);

    RunSummary listed = here.successor.list(1).get(0);
    assertThat(listed.toJson().string("state")).isEqualTo("archived");
    assertThat(listed.damage().orElseThrow()).contains("later release");
    assertThat(here.successor.show(outcome.runId()).error()).contains(ErrorCode.UNKNOWN);
  }

  private Rig host(String... trusted) {
    UnaryOperator<Successor.Builder> settings =
        builder ->
            (trusted.length == 0 ? builder : builder.trustedKeys(List.of(trusted)))
                .journal(journal)
                .warnings(warnings::add);
    hosts.add(new Rig(folder.resolve("host-" + hosts.size()), settings));
    return hosts.get(hosts.size() - 1);
  }

  private static String anyKey() {
    return HexFormat.of().formatHex(ThrowawaySigner.create().publicKey());
  }

  private void appendUnsigned(StreamId stream, String type, JsonObject.Builder data) {
    long position = journal.length(stream);
    JsonObject payload =
        JsonObject.builder()
            .put("stream", stream.toString())
            .put("position", position)
            .put("previous", Sha256.of(journal.read(stream, position - 1, 1).get(0)))
            .put("at", "2030-01-01T00:00:00.000Z")
            .put("type", type)
            .put("data", data.build())
            .build();
    byte[] entry = CanonicalJson.bytes(Envelope.unsigned("journal-event", payload).toJson());
    assertThat(journal.append(stream, position, entry)).isTrue();
  }
}
