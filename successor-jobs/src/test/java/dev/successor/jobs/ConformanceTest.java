package dev.successor.jobs;

import static dev.successor.jobs.Samples.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.jobs.spec.Reviewer;
import dev.successor.jobs.spec.Spec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Agrees with the Python implementation on specs, observed text and signed deliveries. */
@Vectors.Needed
class ConformanceTest {
  @TestFactory
  Stream<DynamicTest> specs() {
    return Vectors.cases(
        "supplier.json",
        vector -> {
          if (vector.has("rejected")) {
            assertFails(ErrorCode.INVALID_INPUT, () -> specOf(vector));
            return;
          }
          Spec spec = specOf(vector);
          assertThat(spec.hash()).isEqualTo(vector.string("spec_hash"));
          assertThat(spec.comparison()).isEqualTo(vector.object("expected_comparison"));
          assertSameDelivery(vector, Samples.showing(spec.comparison()));
        });
  }

  @TestFactory
  Stream<DynamicTest> observedTexts() {
    return Vectors.cases(
        "supplier-observed.json",
        vector -> {
          Spec spec = specOf(vector);
          String text = vector.string("visible_text");
          if (vector.has("rejected")) {
            assertFails(ErrorCode.INVALID_INPUT, () -> Reviewer.accept(spec, text));
          } else {
            assertSameDelivery(vector, text);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"assigned", "assigned-at-checkpoint"})
  void deliveryVerifiesOnlyWithItsOwnPageAndWorker(String name) {
    JsonObject expected = Samples.json(Vectors.text("deliveries/" + name + "/expected.json"));
    var artifact =
        new Artifact(Vectors.text("deliveries/" + name + "/artifact.json").getBytes(UTF_8));
    Verifier verifier = Verifier.trusting(expected.string("public_key_hex"));
    Task theirPage = Task.fromJson(expected.object("task"));
    List<String> theirWorker = List.of(expected.string("worker_sha256"));

    JsonObject found = artifact.verify(verifier, spec -> theirPage, theirWorker).summary();

    for (String field : List.of("result_hash", "binding", "permit", "worker_sha256")) {
      assertThat(found.string(field)).isEqualTo(expected.string(field));
    }
    assertFails(
            ErrorCode.VERIFICATION_FAILED, () -> artifact.verify(verifier, Spec::task, theirWorker))
        .hasMessageContaining("another page");
    assertFails(
            ErrorCode.VERIFICATION_FAILED,
            () -> artifact.verify(verifier, spec -> theirPage, List.of()))
        .hasMessageContaining("not pinned");
  }

  private static Spec specOf(JsonObject vector) {
    return Samples.spec(vector.string("spec_text"));
  }

  private static void assertSameDelivery(JsonObject vector, String text) {
    JsonObject theirs = vector.object("delivery");

    assertThat(Reviewer.accept(specOf(vector), text).objects("artifacts").get(0))
        .isEqualTo(theirs.objects("artifacts").get(0));
    Reviewer.confirm(specOf(vector), text, theirs);
  }
}
