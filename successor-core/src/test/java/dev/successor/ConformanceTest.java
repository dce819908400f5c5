package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.Task;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.permit.Commitment;
import dev.successor.core.policy.ActionRules;
import dev.successor.internal.Require;
import dev.successor.provider.ModelService;
import dev.successor.spi.Briefing;
import dev.successor.spi.SupplierIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

/** Our bytes against those of the Python implementation. */
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_VECTORS",
    matches = ".+",
    disabledReason = "SUCCESSOR_VECTORS does not name the folder of compatibility vectors")
class ConformanceTest {
  @TestFactory
  Stream<DynamicTest> canonicalJson() throws IOException {
    return cases(
        "canonical.json",
        ErrorCode.INVALID_INPUT,
        vector -> {
          Object value =
              CanonicalJson.parse(vector.get("input_json_text").asText().getBytes(UTF_8));
          assertThat(HexFormat.of().formatHex(CanonicalJson.bytes(value)))
              .isEqualTo(text(vector, "canonical_utf8_hex"));
          assertThat(CanonicalJson.digest(text(vector, "domain"), value))
              .isEqualTo(text(vector, "digest"));
        });
  }

  @TestFactory
  Stream<DynamicTest> canonicalLimits() throws IOException {
    return cases(
        "canonical-limits.json",
        ErrorCode.INVALID_INPUT,
        vector -> {
          String input =
              text(vector, "prefix")
                  + text(vector, "unit").repeat(vector.get("count").asInt())
                  + text(vector, "suffix");
          Object value = CanonicalJson.parse(input.getBytes(UTF_8));
          assertThat(CanonicalJson.digest(text(vector, "domain"), value))
              .isEqualTo(text(vector, "digest"));
        });
  }

  @TestFactory
  Stream<DynamicTest> tasksAndPermits() throws IOException {
    return cases(
        "tasks.json",
        ErrorCode.INVALID_INPUT,
        vector -> {
          Task task = Task.fromJson(object(vector, "task"));
          JsonObject given = object(vector, "provider");
          SupplierIdentity identity =
              ModelService.openAi(given.string("model"))
                  .withBaseUrl(given.string("base_url"))
                  .identity(given.string("mode"), JsonObject.empty());
          var commitment =
              new Commitment(
                  task.toJson(),
                  Commitment.providerOf(identity),
                  text(vector, "image"),
                  text(vector, "worker_sha256"),
                  Optional.ofNullable(vector.get("execution_context").textValue()));

          assertThat(commitment.task()).isEqualTo(object(vector, "normalized_task"));
          assertThat(commitment.provider()).isEqualTo(object(vector, "provider_identity"));
          assertThat(commitment.permit()).hasToString(text(vector, "commitment"));
        });
  }

  @TestFactory
  Stream<DynamicTest> strictActions() throws IOException {
    var strict =
        new ActionRules(
            Briefing.of(
                Rig.task().build(),
                ActionPolicy.STRICT,
                ActionRules.typesOf(ActionPolicy.STRICT, Task.Kind.INLINE)));
    return cases(
        "actions.json",
        ErrorCode.INVALID_INPUT,
        vector -> {
          Action action = Action.fromJson(object(vector, "action"));
          Require.that(strict.objection(action).isEmpty(), "the strict policy refuses it");
          assertThat(Commitment.ofAction(Permit.parse(text(vector, "session")), action))
              .isEqualTo(text(vector, "context_digest"));
        });
  }

  @TestFactory
  Stream<DynamicTest> signatures(@TempDir Path folder) throws IOException {
    return cases(
        "signatures.json",
        ErrorCode.VERIFICATION_FAILED,
        vector -> {
          Path file =
              Files.writeString(folder.resolve("signed.json"), vector.get("envelope").toString());
          assertThat(
                  Verifier.trusting(text(vector, "public_key_hex")).verifyReceipt(file).receipt())
              .isEqualTo(object(vector.get("envelope"), "payload"));
        });
  }

  @TestFactory
  Stream<DynamicTest> handoffs() throws IOException {
    return cases(
        "handoffs.json",
        ErrorCode.INVALID_INPUT,
        vector -> {
          Path file = vectors().resolve(text(vector, "file"));
          assertThat(file).isRegularFile();
          JsonObject identifiers = TaskFile.read(file).handoff().orElseThrow().identifiers();
          assertThat(identifiers.names())
              .hasSize(4)
              .allSatisfy(
                  name -> assertThat(identifiers.string(name)).isEqualTo(text(vector, name)));
        });
  }

  @TestFactory
  Stream<DynamicTest> runFolders(@TempDir Path scratch) throws IOException {
    List<Path> runs = list(vectors().resolve("runs"));
    assertThat(runs).isNotEmpty();
    return runs.stream()
        .map(
            run ->
                dynamicTest(
                    run.getFileName().toString(),
                    () -> verifyAsFarAsItGoes(copy(run, scratch.resolve(run.getFileName())))));
  }

  private static void verifyAsFarAsItGoes(Path run) throws IOException {
    Verifier verifier = Verifier.trusting(Files.readString(run.resolve("source-key.txt")));
    Path report = Files.writeString(run.resolve("report.html"), "in a layout that nothing signed");
    assertThat(verifier.verify(run).unchecked()).anyMatch(what -> what.contains("another release"));
    Files.delete(report);
    Verification verified = verifier.verify(run);

    boolean isHandoff = Files.exists(run.resolve("handoff.json"));
    assertThat(verified.unchecked()).anyMatch(what -> what.contains("Python"));
    assertThat(isHandoff ? verified.checked() : verified.unchecked())
        .anyMatch(what -> what.startsWith("the permit"));
    for (Path file : list(run)) {
      String name = file.getFileName().toString();
      if (verified.unchecked().stream().noneMatch(what -> what.startsWith('"' + name))) {
        byte[] original = Files.readAllBytes(file);
        byte[] changed = original.clone();
        changed[changed.length * 3 / 4] ^= 1;
        Files.write(file, changed);
        Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> verifier.verify(run))
            .hasMessageContaining(" " + name);
        Files.write(file, original);
      }
    }
  }

  private static Path copy(Path from, Path to) throws IOException {
    Files.createDirectory(to);
    for (Path file : list(from)) {
      Files.write(to.resolve(file.getFileName()), Files.readAllBytes(file));
    }
    return to;
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static Path vectors() {
    return Path.of(System.getenv("SUCCESSOR_VECTORS"));
  }

  private static Stream<DynamicTest> cases(
      String file, ErrorCode refusal, ThrowingConsumer<JsonNode> check) throws IOException {
    JsonNode vectors = new ObjectMapper().readTree(vectors().resolve(file).toFile());
    assertThat(vectors).isNotEmpty();
    return vectors
        .valueStream()
        .map(
            vector ->
                dynamicTest(
                    text(vector, "name"),
                    () -> {
                      if (vector.has("rejected")) {
                        Rig.assertFails(refusal, () -> check.accept(vector));
                      } else {
                        check.accept(vector);
                      }
                    }));
  }

  private static String text(JsonNode vector, String field) {
    return vector.required(field).asText();
  }

  private static JsonObject object(JsonNode vector, String field) {
    return CanonicalJson.parseObject(vector.required(field).toString().getBytes(UTF_8));
  }
}
