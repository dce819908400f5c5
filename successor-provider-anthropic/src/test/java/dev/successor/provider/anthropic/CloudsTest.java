package dev.successor.provider.anthropic;

import static dev.successor.provider.anthropic.Talk.after;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.anthropic.backends.Backend;
import com.anthropic.bedrock.backends.BedrockBackend;
import com.anthropic.bedrock.backends.BedrockMantleBackend;
import com.anthropic.core.http.HttpMethod;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpRequestBody;
import com.anthropic.foundry.backends.FoundryBackend;
import com.anthropic.vertex.backends.VertexBackend;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import dev.successor.api.Action;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Sha256;
import dev.successor.provider.RequestSigner;
import dev.successor.spi.Conversation;
import dev.successor.testkit.ScriptedProvider;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsSessionCredentialsIdentity;
import software.amazon.awssdk.regions.Region;

/** Each cloud's request is what Anthropic's SDK makes of the same call. The SDK sends nothing. */
class CloudsTest {
  private static final String KEY = "test-key-0123456789";
  private static final String PROFILE =
      "arn:aws:bedrock:eu-west-1:123456789012:inference-profile/eu.anthropic.claude-sonnet-4-5-20250929-v1:0";
  private static final Action CLICK = Action.click(10, 20);

  static Stream<Arguments> clouds() {
    return Stream.of(
        arguments(
            AnthropicSupplier.onVertex("claude-haiku-4-5@20251001", "acme", "global"),
            vertex("global")),
        arguments(AnthropicSupplier.onVertex("claude-opus-5-5", "acme", "eu"), vertex("eu")),
        arguments(
            AnthropicSupplier.onVertex("claude-opus-4-6", "acme", "us-east5"), vertex("us-east5")),
        arguments(
            AnthropicSupplier.onBedrock(PROFILE, "eu-west-1"),
            BedrockBackend.builder().apiKey(KEY).region(Region.EU_WEST_1).build()),
        arguments(
            AnthropicSupplier.onBedrockMantle("anthropic.claude-opus-5", "eu-west-1"),
            BedrockMantleBackend.builder().apiKey(KEY).region(Region.EU_WEST_1).build()),
        arguments(
            AnthropicSupplier.onFoundry("clerk", "acme"),
            FoundryBackend.builder().apiKey(KEY).resource("acme").build()));
  }

  private static Backend vertex(String region) {
    var token = GoogleCredentials.create(new AccessToken(KEY, null));
    return VertexBackend.builder().googleCredentials(token).project("acme").region(region).build();
  }

  @ParameterizedTest
  @MethodSource("clouds")
  void sendsWhatTheSdkWould(AnthropicSupplier supplier, Backend sdk) throws Exception {
    URI real = URI.create(supplier.identity().endpoint());
    try (var provider = ScriptedProvider.builder().act(CLICK).done("Done.").start();
        Conversation conversation =
            supplier
                .withBaseUrl(provider.baseUrl().replace("/v1", real.getPath()))
                .withKey(() -> KEY)
                .open(Talk.WEB)) {
      assertThat(conversation.advise(after()).actions()).containsExactly(CLICK);
      assertThat(conversation.advise(after(CLICK)).text()).isEqualTo("Done.");
      ScriptedProvider.Request sent = provider.requests().get(1);

      ObjectNode plain = Wire.read(sent.body()).deepCopy();
      plain
          .put("model", supplier.identity().model())
          .remove(List.of("anthropic_version", "anthropic_beta"));
      Oracle.assertValidRequest(plain);
      HttpRequest expected =
          asTheSdkSends(sdk, plain, supplier.identity().settings().string("api_version"));

      assertThat(URI.create("https://" + real.getHost() + sent.path()))
          .returns(URI.create(expected.url()).getHost(), URI::getHost)
          .returns(URI.create(expected.url()).getPath(), URI::getPath);
      assertThat(Wire.read(sent.body()).properties())
          .containsExactlyInAnyOrderElementsOf(bodyOf(expected).properties());
      for (String header :
          List.of("Authorization", "x-api-key", "anthropic-version", "anthropic-beta")) {
        assertThat(sent.header(header).stream().toList())
            .as(header)
            .isEqualTo(expected.headers().values(header));
      }
      assertThat(plain.has("cache_control")).as("Bedrock refuses it at the top").isFalse();
      assertThat(plain.path("messages"))
          .map(message -> message.findValues("cache_control").size())
          .containsExactly(1, 0, 1);
    }
  }

  private static JsonNode bodyOf(HttpRequest request) {
    var bytes = new ByteArrayOutputStream();
    request.body().orElseThrow().writeTo(bytes);
    return Wire.read(bytes.toString(UTF_8));
  }

  private record JsonBody(JsonNode json) implements HttpRequestBody {
    @Override
    public void writeTo(OutputStream out) {
      new PrintStream(out, true, UTF_8).print(json);
    }

    @Override
    public String contentType() {
      return "application/json";
    }

    @Override
    public long contentLength() {
      return Wire.bytes(json).length;
    }

    @Override
    public boolean repeatable() {
      return true;
    }

    @Override
    public void close() {}
  }

  private static HttpRequest asTheSdkSends(Backend sdk, ObjectNode body, String version) {
    HttpRequest.Builder request =
        HttpRequest.builder()
            .method(HttpMethod.POST)
            .baseUrl(sdk.baseUrl())
            .addPathSegments("v1", "messages")
            .putHeader("anthropic-version", version)
            .body(new JsonBody(body));
    switch (body.at("/tools/0/type").asText()) {
      case "computer_20250124" -> request.putHeader("anthropic-beta", "computer-use-2025-01-24");
      case "computer_20251124" -> request.putHeader("anthropic-beta", "computer-use-2025-11-24");
      default -> {}
    }
    return sdk.authorizeRequest(sdk.prepareRequest(request.build()));
  }

  @Test
  void awsOwnSignerFitsAndItsTokenIsNeverShown() throws Exception {
    var identity = AwsSessionCredentialsIdentity.create("AKIDEXAMPLE", "not-a-secret", KEY);
    RequestSigner signer =
        request -> {
          var unsigned =
              SdkHttpRequest.builder()
                  .method(SdkHttpMethod.fromValue(request.method()))
                  .uri(request.url());
          request.headers().forEach(unsigned::putHeader);
          Map<String, String> signed = new HashMap<>();
          AwsV4HttpSigner.create()
              .sign(
                  it ->
                      it.identity(identity)
                          .request(unsigned.build())
                          .payload(ContentStreamProvider.fromByteArray(request.body()))
                          .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "bedrock")
                          .putProperty(AwsV4HttpSigner.REGION_NAME, "eu-west-1"))
              .request()
              .forEachHeader((name, values) -> signed.put(name, values.get(0)));
          return signed;
        };
    try (var provider =
            ScriptedProvider.builder().raw(403, "{\"message\":\"Bad " + KEY + "\"}").start();
        Conversation conversation =
            AnthropicSupplier.onBedrock(PROFILE, "eu-west-1")
                .withBaseUrl(provider.baseUrl())
                .withSigner(signer)
                .open(Talk.WEB)) {
      assertThat(conversation.advise(after()).text()).endsWith("Bad [key]");

      ScriptedProvider.Request sent = provider.requests().get(0);
      assertThat(sent.path()).contains(":inference-profile%2Feu.anthropic");
      assertThat(sent.header("Authorization").orElseThrow())
          .startsWith("AWS4-HMAC-SHA256 Credential=AKIDEXAMPLE/");
      assertThat(sent.header("x-amz-content-sha256")).contains(Sha256.of(sent.body()));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "claude-opus-5-5, computer_toolset_20260801, computer_20251124",
    "claude-opus-4-8, computer_toolset_20260801, computer_20251124",
    "our-alias, computer_toolset_20260801, computer_20251124",
    "claude-opus-4-7, computer_20251124, computer_20251124",
    "claude-opus-4-5-20251101, computer_20251124, computer_20251124",
    "us.anthropic.claude-sonnet-4-6, computer_20251124, computer_20251124",
    "claude-sonnet-4-5, computer_20250124, computer_20250124",
    "claude-sonnet-4-20250514, computer_20250124, computer_20250124",
    "claude-3-7-sonnet-latest, computer_20250124, computer_20250124"
  })
  void theDefaultToolSuitsTheModelAndItsCloud(String model, String atAnthropic, String onBedrock) {
    assertThat(
            Stream.of(
                AnthropicSupplier.model(model), AnthropicSupplier.onBedrock(model, "us-east-1")))
        .map(supplier -> supplier.identity().settings().string("toolset"))
        .containsExactly(atAnthropic, onBedrock);
  }

  @Test
  void noNameCanSendTheKeyToAnotherHost() {
    assertThatThrownBy(() -> AnthropicSupplier.onBedrock("m", "x.invalid/"))
        .hasMessageContaining("the region");
    assertThatThrownBy(() -> AnthropicSupplier.onFoundry("m", "x.invalid/"))
        .hasMessageContaining("the resource");
    assertThatThrownBy(() -> AnthropicSupplier.onVertex("m", "../x", "global"))
        .hasMessageContaining("the project");
  }
}
