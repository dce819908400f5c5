package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ActionPolicy;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.Secret;
import dev.successor.internal.Sha256;
import dev.successor.spi.Advice;
import dev.successor.testkit.ScriptedProvider;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A result that is checked against a schema or a record. */
class TypedResultTest extends RiggedTest {
  private static final String SCHEMA =
      """
      {"type": "object", "required": ["total"], "additionalProperties": false,
       "properties": {"total": {"$ref": "#/$defs/money"}, "note": {"type": "string"}},
       "$defs": {"money": {"type": "number", "minimum": 0.01, "description": "in €"}}}""";

  enum Status {
    PAID,
    OPEN
  }

  record Line(String item, int count) {
    Line {
      if (count < 1) {
        throw new IllegalArgumentException("a count is at least 1");
      }
    }
  }

  record Invoice(
      BigDecimal total,
      LocalDate due,
      Status status,
      List<Line> lines,
      Optional<String> note,
      Map<String, Long> codes) {}

  record Tree(List<Tree> children) {}

  record Odd(Object anything) {}

  private static ScriptedSupplier answering(String... answers) {
    return ScriptedSupplier.of(Stream.of(answers).map(Advice::done).toList());
  }

  private static RunOptions.Builder wanting(String schema) {
    return RunOptions.builder().resultSchema(schema);
  }

  @Test
  void theFileHoldsTheValueAloneAndTheReceiptItsHash() throws IOException {
    String value = "{\"total\":12345678901234567890.10,\"note\":\"" + "é".repeat(9000) + "\"}";
    ScriptedSupplier model = answering("```json\n" + value.replace(",", ",\n ") + "\n```");

    Outcome outcome = rig.run(Rig.task(), wanting(SCHEMA), model);

    Path file = outcome.folder().resolve("result.json");
    assertThat(Files.readString(file)).isEqualTo(value).isEqualTo(outcome.result().orElseThrow());
    assertThat(outcome.toJson().string("result_sha256")).isEqualTo(Sha256.of(value));
    assertThat(outcome.toJson().bool("verified")).isFalse();
    assertThat(model.briefings().get(0).resultSchema().orElseThrow()).contains("\"minimum\":0.01");
    Verifier verifier = Verifier.trusting(rig.successor.publicKey());
    verifier.verify(outcome.folder());
    Files.writeString(file, "{\"total\":1}");
    Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> verifier.verify(outcome.folder()))
        .hasMessageContaining("result.json");
  }

  @ParameterizedTest
  @EnumSource(ActionPolicy.class)
  void aWrongAnswerIsSentBackWithTheReason(ActionPolicy policy) {
    ScriptedSupplier model =
        answering(
            "It is 7.",
            "{\"total\":\"7\"}",
            "{\"total\":7,\"total\":8}",
            "{\"total\":1e999999999}",
            "{}",
            "{\"total\":7}");

    Outcome outcome = rig.run(Rig.task(), wanting(SCHEMA).policy(policy), model);

    assertThat(outcome.result()).contains("{\"total\":7}");
    assertThat(
            model.turns().stream().flatMap(turn -> turn.refusal().stream()).collect(joining("\n")))
        .containsSubsequence(
            "not one JSON value",
            "at /total: string found",
            "distinct names",
            "exponent",
            "'total' not found");
  }

  @Test
  void whenTheTurnsAreSpentThereIsNoResult() {
    Outcome outcome =
        rig.run(Rig.task().maxTurns(2), wanting(SCHEMA), answering("7", "8", "{\"total\":9}"));

    assertThat(outcome.error()).contains(ErrorCode.BUDGET_SPENT);
    assertThat(outcome.result()).isEmpty();
    assertThat(outcome.folder().resolve("result.json")).doesNotExist();
  }

  @Test
  void aSecretInAResultIsHiddenHoweverItIsEscaped() throws IOException {
    RunOptions.Builder options =
        rig.withSite().secret(Secret.of("pin", Rig.ORIGIN, "north\"star")).resultSchema(SCHEMA);

    Outcome outcome =
        rig.run(
            Rig.webTask(), options, answering("{\"total\":1,\"note\":\"\\u006eorth\\\"star\"}"));

    assertThat(Files.readString(outcome.folder().resolve("result.json")))
        .isEqualTo("{\"total\":1,\"note\":\"{{secret:pin}}\"}");
  }

  @Test
  void aSecretThatResemblesTheSchemasOwnWordsLeavesThemAlone() {
    String schema =
        """
        {"required": ["adminCount", "role"], "properties": {"role": {"enum": ["admin", "guest"]}}}""";
    RunOptions.Builder options =
        rig.withSite().secret(Secret.of("pin", Rig.ORIGIN, "admin")).resultSchema(schema);

    Outcome outcome =
        rig.run(
            Rig.webTask(),
            options,
            answering("{\"adminCount\":2,\"role\":\"admin\",\"said\":\"use admin\"}"));

    assertThat(outcome.folder().resolve("result.json"))
        .hasContent("{\"adminCount\":2,\"role\":\"admin\",\"said\":\"use {{secret:pin}}\"}");
  }

  @Test
  void aNumberThatIsASecretIsHiddenAndOneThatSharesItsDigitsIsNot() {
    RunOptions.Builder options =
        rig.withSite().secret(Secret.of("pin", Rig.ORIGIN, "482913")).resultSchema("{}");

    Outcome outcome = rig.run(Rig.webTask(), options, answering("[482913,74829130.5,true,null]"));

    assertThat(outcome.folder().resolve("result.json"))
        .hasContent("[\"{{secret:pin}}\",74829130.5,true,null]");
  }

  @Test
  void aRecordIsItsOwnSchemaAndItsConstructorHasASay() {
    String good =
        "{\"total\":19.90,\"due\":\"2027-01-31\",\"status\":\"OPEN\",\"lines\":[{\"item\":\"Ink\",\"count\":2}],\"codes\":{\"a\":1}}";
    ScriptedSupplier model =
        answering(
            good.replace("01-31", "02-31"),
            good.replace(":2}", ":0}"),
            good.replace(":2}", ":3000000000}"),
            good.replace("OPEN", "open"),
            good);

    Outcome outcome = rig.run(Rig.task(), RunOptions.builder().resultType(Invoice.class), model);

    assertThat(outcome.result(Invoice.class))
        .contains(
            new Invoice(
                new BigDecimal("19.90"),
                LocalDate.of(2027, 1, 31),
                Status.OPEN,
                List.of(new Line("Ink", 2)),
                Optional.empty(),
                Map.of("a", 1L)));
    assertThat(
            model.turns().stream().flatMap(turn -> turn.refusal().stream()).collect(joining("\n")))
        .containsSubsequence(
            "at /due", "Line refuses it: a count is at least 1", "out of range", "at /status");
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> outcome.result(Line.class));
  }

  @Test
  void aRecordThatNoSchemaDescribesIsRefusedAtOnce() {
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> RunOptions.builder().resultType(Tree.class))
        .hasMessageContaining("holds itself");
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> RunOptions.builder().resultType(Odd.class))
        .hasMessageContaining("java.lang.Object");
  }

  @Test
  void aSchemaFileIsReadAsEditorsSaveIt() throws IOException {
    Function<RunOptions.Builder, Permit> permit =
        options ->
            rig.successor
                .prepare(Rig.task().build(), options.supplier(answering("7")).build())
                .permit();
    String windows = SCHEMA.replace("\n", "\r\n");
    for (byte[] saved : List.of(("\uFEFF" + windows).getBytes(UTF_8), windows.getBytes(UTF_16))) {
      Path file = Files.write(folder.resolve("schema.json"), saved);
      assertThat(permit.apply(RunOptions.builder().resultSchema(file)))
          .isEqualTo(permit.apply(wanting(SCHEMA)));
    }
  }

  @Test
  void anOlderDraftIsFollowed() {
    String draft7 =
        "{\"$schema\":\"http://json-schema.org/draft-07/schema#\",\"items\":[{\"type\":\"string\"}]}";

    assertThat(rig.run(Rig.task(), wanting(draft7), answering("[1]", "[\"a\",1]")).result())
        .contains("[\"a\",1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"type": "object",}           | line 1
          []                            | must be a JSON object
          {"type": "text"}              | not a JSON Schema: at /type
          {"required": "total"}         | not a JSON Schema: at /required
          {"$ref": "#/$defs/missing"}   | cannot be used
          {"$ref": "#"}                 | refers to itself
          {"pattern": "("}              | not a JSON Schema
          """)
  void aBadSchemaIsRefusedBeforeAnythingRuns(String schema, String reason) throws IOException {
    Path file = Files.writeString(folder.resolve("schema.json"), schema);

    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> RunOptions.builder().resultSchema(file))
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining(reason);
  }

  @Test
  void aSchemaFetchesNothing() throws IOException {
    Path other = Files.writeString(folder.resolve("other.json"), "{}");
    try (var server = ScriptedProvider.builder().raw(200, "{}").start()) {
      for (String url : List.of(server.baseUrl(), other.toUri().toString())) {
        Rig.assertFails(ErrorCode.INVALID_INPUT, () -> wanting("{\"$ref\":\"" + url + "\"}"))
            .hasMessageContaining("refer to no other");
        Rig.assertFails(ErrorCode.INVALID_INPUT, () -> wanting("{\"$schema\":\"" + url + "\"}"));
      }
      assertThat(server.requests()).isEmpty();
    }
  }
}
