package dev.successor.jobs;

import static dev.successor.api.ErrorCode.VERIFICATION_FAILED;
import static dev.successor.jobs.Samples.assertFails;
import static dev.successor.jobs.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.successor.Json;
import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.jobs.format.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ArtifactTest {
  @AutoClose private static Office office;
  private static Delivery delivery;
  private static JsonObject signed;
  private static List<String> worker;

  @BeforeAll
  static void export(@TempDir Path home) {
    office = new Office(home);
    delivery = office.jobs.export(office.approve().id());
    signed = Json.parse(delivery.artifact());
    worker = List.of(delivery.summary().string("worker_sha256"));
  }

  @Test
  void anotherWorkerMustBePinned() throws IOException {
    assertThat(verify(signed, worker).resultHash()).isEqualTo(delivery.resultHash());
    assertFails(VERIFICATION_FAILED, () -> verify(signed, List.of()))
        .hasMessageContaining("made by the worker " + worker.get(0));
    assertFails(VERIFICATION_FAILED, () -> verify(signed, List.of("0".repeat(64))));
  }

  /** The laboratory made this file in a real container. It must verify in every later release. */
  @Test
  void firstReleasesExportVerifiesWithItsWorkerPinned() {
    Delivery old =
        Jobs.verify(
            Path.of("src/test/resources/first-release-export.json"),
            Verifier.trusting("c126c081615dae8f81502e4e7350be4e87f656ee15c727e03bab0ac4f1fe3239"),
            List.of("7cb44ee71216adacda2aa8f5f707db8b7143c3a24e526069d712a5451fc4f116"));

    assertThat(old.resultHash())
        .isEqualTo("0xb5c8b2016d250397ba1309bade5148cd28fb3ffc027ef6d587eb9cf43195745a");
  }

  @Test
  void anotherPageIsRefusedEvenWithItsWorkerPinned() {
    Task other = Samples.spec(Samples.SPEC_TEXT.replace("Slow Mill", "Slow Mills")).task();

    assertFails(
            VERIFICATION_FAILED,
            () -> new Artifact(delivery.artifact()).verify(verifier(), spec -> other, worker))
        .hasMessageContaining("another page");
  }

  @Test
  void editedArtifactFailsItsSignature() {
    assertFails(
            VERIFICATION_FAILED, () -> verify(with(signed, "body.local_review.note", "x"), worker))
        .hasMessageContaining("signature");
  }

  @Test
  void fileThatWasSavedAgainOrIsNoArtifactIsNamedAsSuch() {
    assertFails(ErrorCode.INVALID_INPUT, () -> verify(signed + "\n", worker))
        .hasMessageContaining("saved again");
    assertFails(ErrorCode.INVALID_INPUT, () -> verify(delivery.toJson(), worker))
        .hasMessageContaining("not an exported artifact");
  }

  static Stream<Arguments> lies() {
    return Stream.of(
        arguments("settlementApproved", true, "an approval"),
        arguments("authority", List.of("spend"), "an authority"),
        arguments("spec_base64", Samples.spec(Samples.SPEC_TEXT + " ").base64(), "its spec"),
        arguments("binding.job_id", "10", "another assignment"),
        arguments("local_review.approved", false, "was approved"),
        arguments("result.visible_text", "Something else", "its text"),
        arguments("result.computer_receipt.payload.turns_reserved", 0, "its receipt"),
        arguments("result.delivery.acceptance.productionApproved", true, "arithmetic"),
        arguments("result.delivery.artifacts", List.of(), "a comparison and a recommendation"),
        arguments("result.permission.binding_revision", 2, "revision"),
        arguments("result.permission.executor_profile.model", "scripted-2", "provider"),
        arguments("result.permission.executor_profile.key_env", "OTHER", "its permission"),
        arguments("result.permission.limits.turns", 1, "its permission"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("lies")
  void goodSignatureDoesNotSaveABodyThatContradictsItself(String path, Object lie, String cause) {
    JsonObject body = with(signed.object("body"), path, lie);
    JsonObject reviewed =
        with(body, "local_review.result_hash", Hashes.sha256(body.object("result")));

    assertFails(VERIFICATION_FAILED, () -> verify(office.successor.sign(reviewed), worker))
        .hasMessageContaining(cause);
  }

  private static Delivery verify(Object artifact, List<String> workers) throws IOException {
    Path file = Files.writeString(office.home.resolve("artifact"), artifact.toString());
    return Jobs.verify(file, verifier(), workers);
  }

  private static Verifier verifier() {
    return Verifier.trusting(office.successor.publicKey());
  }
}
