package dev.successor.core.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.successor.api.SuccessorException;
import dev.successor.core.provider.ModelText;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What a run's result must be. A schema may refer only to itself. Thread-safe. */
public final class ResultSchema {
  private static final int MAX_SCHEMA_BYTES = 200_000;
  private static final int MAX_RESULT_BYTES = 1_000_000;
  private static final int MAX_FAULTS = 8;
  private static final int MAX_FAULT = 300;
  private static final SpecificationVersion DEFAULT_DRAFT = SpecificationVersion.DRAFT_2020_12;
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{[^{}]++}}");

  private final String text;
  private final Set<String> ownWords;
  private final Schema schema;
  private final Consumer<JsonNode> furtherCheck;

  private ResultSchema(JsonNode json, Consumer<JsonNode> furtherCheck) {
    Require.that(json.isObject(), "the result schema must be a JSON object, in braces");
    this.text = json.toString();
    this.ownWords = ExactJson.words(json).collect(toUnmodifiableSet());
    this.schema = compile(json);
    this.furtherCheck = furtherCheck;
  }

  /** Reads a JSON Schema, as an editor saved it. */
  public static ResultSchema of(byte[] saved) {
    Require.that(
        saved.length <= MAX_SCHEMA_BYTES, "the result schema is larger than 200,000 bytes");
    return new ResultSchema(ExactJson.read(saved), value -> {});
  }

  /** Returns the schema of a record. A value that its constructor refuses does not fit either. */
  public static ResultSchema of(Class<? extends Record> type) {
    RecordShape shape = RecordShape.of(type);
    return new ResultSchema(shape.schema(), shape::read);
  }

  /** Returns the schema with no white space, which is what the model is shown. */
  public String text() {
    return text;
  }

  /**
   * Returns the value in a model's final answer, as JSON with no white space.
   *
   * @param redaction is applied to each name and value first, so that what is checked is what is
   *     stored
   * @throws SuccessorException with {@code INVALID_INPUT}, in words for the model
   */
  public String check(String answer, UnaryOperator<String> redaction) {
    byte[] json = ModelText.answerIn(answer).getBytes(UTF_8);
    Require.that(json.length <= MAX_RESULT_BYTES, "it is larger than 1,000,000 bytes");
    // The host wrote the schema's names and constants, so they echo no secret that they resemble.
    UnaryOperator<String> hide = word -> ownWords.contains(word) ? word : redaction.apply(word);
    JsonNode value = ExactJson.rewritten(ExactJson.read(json), hide, each -> hidden(each, hide));
    requireFit(schema, value, "");
    furtherCheck.accept(value);
    return value.toString();
  }

  // A number may be a PIN, but one that only has a PIN's digits among its own has them by chance.
  private static JsonNode hidden(JsonNode scalar, UnaryOperator<String> hide) {
    String hidden = hide.apply(scalar.asText());
    return scalar.isTextual() || (scalar.isNumber() && PLACEHOLDER.matcher(hidden).matches())
        ? TextNode.valueOf(hidden)
        : scalar;
  }

  private static Schema compile(JsonNode json) {
    SchemaRegistry registry =
        SchemaRegistry.withDefaultDialect(
            DEFAULT_DRAFT,
            settings ->
                settings
                    // The drafts' own schemas come with the library. Nothing is fetched.
                    .schemaLoader(
                        loader ->
                            loader.allow(
                                iri ->
                                    iri.toString().matches("https?://json-schema\\.org/draft.*")))
                    .schemaRegistryConfig(
                        SchemaRegistryConfig.builder()
                            .formatAssertionsEnabled(true)
                            .losslessNarrowing(true)
                            .locale(Locale.ENGLISH)
                            .build()));
    try {
      String draft = json.path("$schema").asText(DEFAULT_DRAFT.getDialectId());
      requireFit(registry.getSchema(SchemaLocation.of(draft)), json, "not a JSON Schema: ");
      Schema schema = registry.getSchema(json);
      schema.initializeValidators();
      // Only using it shows a reference that leads back to where it stands.
      schema.validate(json);
      return schema;
    } catch (SuccessorException e) {
      throw e;
    } catch (StackOverflowError e) {
      throw Require.invalid("the result schema refers to itself without end");
    } catch (RuntimeException e) {
      throw Require.invalid(
          "the result schema cannot be used, and may refer to no other: "
              + fault(String.valueOf(e.getMessage())));
    }
  }

  private static void requireFit(Schema schema, JsonNode value, String preface) {
    List<String> faults =
        schema.validate(value).stream()
            .map(
                error ->
                    fault(
                        place(error.getInstanceLocation().toString()) + ": " + error.getMessage()))
            .distinct()
            .limit(MAX_FAULTS)
            .toList();
    Require.that(faults.isEmpty(), preface + String.join("; ", faults));
  }

  private static String place(String pointer) {
    return pointer.isEmpty() ? "at the top" : "at " + pointer;
  }

  private static String fault(String said) {
    return Text.oneLine(Text.bounded(said, MAX_FAULT));
  }
}
