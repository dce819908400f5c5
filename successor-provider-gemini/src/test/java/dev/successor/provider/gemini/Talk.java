package dev.successor.provider.gemini;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.genai.JsonSerializable;
import com.google.genai.types.Content;
import com.google.genai.types.FinishReason;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.GenerateContentResponseUsageMetadata;
import com.google.genai.types.GenerationConfig;
import com.google.genai.types.Part;
import com.google.genai.types.Tool;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import dev.successor.testkit.ScriptedProvider;
import java.net.URL;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A conversation whose replies are built by Google's SDK, and whose requests it must read whole.
 */
final class Talk implements AutoCloseable {
  static final String URL = "https://app.test/";
  static final Task TASK =
      Task.web("Save the report.", URL)
          .rights(InputRights.SYNTHETIC, "CC0-1.0")
          .viewport(new Viewport(1280, 800))
          .build();
  static final Briefing WEB =
      Briefing.of(TASK, ActionPolicy.STANDARD, EnumSet.allOf(Action.Type.class));

  final ScriptedProvider provider;
  private final Conversation conversation;

  Talk(String... replies) {
    this(GeminiSupplier.model("gemini-3.8-flash"), WEB, replies);
  }

  Talk(GeminiSupplier supplier, Briefing briefing, String... replies) {
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    Stream.of(replies).forEach(reply -> script.raw(200, reply));
    provider = script.done("Done.").start();
    conversation =
        supplier.withBaseUrl(provider.baseUrl()).withKey(() -> "test-key").open(briefing);
  }

  /** Returns a call whose arguments are written with single quotes. */
  static Part call(String name, String arguments) {
    Map<String, Object> read =
        new ObjectMapper()
            .convertValue(Wire.read(arguments.replace('\'', '"')), new TypeReference<>() {});
    return Part.fromFunctionCall(name, read);
  }

  static String reply(Part... parts) {
    return reply(FinishReason.Known.STOP, parts);
  }

  static String reply(FinishReason.Known finish, Part... parts) {
    return GenerateContentResponse.builder()
        .candidates(
            com.google.genai.types.Candidate.builder()
                .content(Content.builder().role("model").parts(parts))
                .finishReason(finish))
        .usageMetadata(
            GenerateContentResponseUsageMetadata.builder()
                .promptTokenCount(5000)
                .cachedContentTokenCount(4000)
                .candidatesTokenCount(20)
                .thoughtsTokenCount(50)
                .totalTokenCount(5070))
        .build()
        .toJson();
  }

  static Turn after(List<Action> batch) {
    byte[] png = HexFormat.of().parseHex("89504e470d0a1a0a");
    Observation page = Observation.builder(png).url(URL).text("Quarterly totals").build();
    return Turn.of(
        page, batch.stream().map(it -> ActionResult.observed(it, null, page, true)).toList());
  }

  Advice begin() throws InterruptedException {
    return advise(after(List.of()));
  }

  Advice advise(Turn turn) throws InterruptedException {
    Advice advice = conversation.advise(turn);
    JsonNode request = request();
    assertThat(request.fieldNames())
        .toIterable()
        .containsOnly("systemInstruction", "generationConfig", "tools", "contents");
    assertKnown(request.path("systemInstruction"), Content.class);
    assertKnown(request.path("generationConfig"), GenerationConfig.class);
    request.path("tools").forEach(tool -> assertKnown(tool, Tool.class));
    List<String> open = List.of();
    for (int i = 0; i < request.path("contents").size(); i++) {
      JsonNode content = request.path("contents").get(i);
      assertKnown(content, Content.class);
      assertThat(content.path("role").asText()).isEqualTo(i % 2 == 0 ? "user" : "model");
      assertThat(names(content, "functionResponse")).as("every call is answered").isEqualTo(open);
      open = names(content, "functionCall");
    }
    return advice;
  }

  /** The SDK drops a field that it does not know, so a round trip shows a misspelt one. */
  static void assertKnown(JsonNode json, Class<? extends JsonSerializable> type) {
    assertThat(Wire.read(JsonSerializable.fromJsonString(json.toString(), type).toJson()))
        .isEqualTo(json);
  }

  private static List<String> names(JsonNode content, String kind) {
    return content.findValues(kind).stream()
        .map(it -> it.path("name").asText() + it.path("id").asText())
        .toList();
  }

  ScriptedProvider.Request sent() {
    return provider.requests().get(provider.requests().size() - 1);
  }

  JsonNode request() {
    return Wire.read(sent().body());
  }

  /** Returns the parts of the newest content that was sent. */
  JsonNode shown() {
    JsonNode contents = request().path("contents");
    return contents.get(contents.size() - 1).path("parts");
  }

  @Override
  public void close() {
    conversation.close();
    provider.close();
  }
}
