package dev.successor.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.ChatDecider;
import dev.successor.Json;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Price;
import dev.successor.api.Task;
import dev.successor.api.TokenUsage;
import dev.successor.provider.chat.ChatSupplier;
import dev.successor.provider.visionjson.VisionJsonSupplier;
import dev.successor.spi.Answers;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Inquiry;
import dev.successor.testkit.FakeActuator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real {@code llama-server} with a {@link TinyModel}. It proves the protocol, and no skill. */
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_LLAMA",
    matches = ".+",
    disabledReason = "set SUCCESSOR_LLAMA to llama.cpp's llama-server")
@Timeout(180)
class LlamaServerTest {
  private static final Task TASK =
      Task.inline("Type a note.", "<textarea>")
          .rights(InputRights.SYNTHETIC, "CC0-1.0")
          .maxTurns(3)
          .build();

  @TempDir private static Path folder;
  private static Process server;
  private static String baseUrl;

  @BeforeAll
  static void serve() throws Exception {
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    List<Object> command = new ArrayList<>(List.of(System.getenv("SUCCESSOR_LLAMA")));
    command.addAll(List.of("--model", TinyModel.writeModel(folder.resolve("tiny.gguf"))));
    command.addAll(List.of("--mmproj", TinyModel.writeProjector(folder.resolve("projector.gguf"))));
    command.addAll(
        List.of(
            "--jinja",
            "--chat-template-file",
            Files.writeString(folder.resolve("chat.jinja"), TinyModel.TEMPLATE)));
    command.addAll(List.of("--offline", "--host", "127.0.0.1", "--port", port));
    command.addAll(List.of("--threads", 1, "--parallel", 1, "--seed", 7));
    Path log = folder.resolve("server.log");
    server =
        new ProcessBuilder(command.stream().map(Object::toString).toList())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    baseUrl = "http://127.0.0.1:" + port + "/v1";
    HttpClient client = HttpClient.newHttpClient();
    while (!isReady(client)) {
      assertThat(server.waitFor(100, TimeUnit.MILLISECONDS))
          .as(Files.readString(log, ISO_8859_1))
          .isFalse();
    }
  }

  private static boolean isReady(HttpClient client) throws InterruptedException {
    try {
      HttpRequest health = HttpRequest.newBuilder(URI.create(baseUrl + "/health")).build();
      return client.send(health, HttpResponse.BodyHandlers.discarding()).statusCode() == 200;
    } catch (IOException notListening) {
      return false;
    }
  }

  @AfterAll
  static void stop() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  private static Successor successor() {
    return Successor.builder().home(folder.resolve("home")).actuator(FakeActuator.create()).build();
  }

  /** Runs a task, and checks each call's stated bound against the server's own count. */
  private static Outcome run(ComputerSupplier supplier) throws IOException {
    try (Successor successor = successor()) {
      RunOptions options =
          RunOptions.builder()
              .supplier(supplier)
              .price(Price.parse("1,1,1,1"))
              .attempt(UUID.randomUUID().toString())
              .build();
      Outcome outcome =
          successor.runUnattended(
              successor.prepare(TASK, options), folder.resolve(UUID.randomUUID().toString()));
      assertThat(outcome.usage().unreportedCalls()).as("%s", outcome).isZero();
      long bound = 0;
      for (String line : Files.readAllLines(outcome.folder().resolve("events.jsonl"))) {
        JsonObject data = Json.parse(line.getBytes(UTF_8)).object("payload").object("data");
        bound = data.has("token_bound") ? data.integer("token_bound") : bound;
        if (data.has("usage")) {
          assertThat(data.object("usage").integer("total")).isBetween(1000L, bound);
        }
      }
      return outcome;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void theChatDriversToolsAreCalledAnsweredAndCached(int pictures) throws IOException {
    Outcome outcome = run(ChatSupplier.model("tiny").withBaseUrl(baseUrl).withMaxImages(pictures));

    assertThat(outcome.claim()).as("%s", outcome).contains(TinyModel.SUMMARY);
    assertThat(outcome.visibleText()).contains(TinyModel.TYPED);
    TokenUsage second = outcome.effects().get(2).usage().orElseThrow();
    assertThat(second.cacheRead()).isGreaterThan(5 * second.input());
  }

  @Test
  void visionJsonsSchemaAndPictureAreTaken() throws IOException {
    Outcome outcome = run(VisionJsonSupplier.model("tiny").withBaseUrl(baseUrl));

    assertThat(outcome.error())
        .as("%s", outcome)
        .isNotEqualTo(Optional.of(ErrorCode.PROVIDER_FAILED));
    assertThat(outcome.folder().resolve("events.jsonl"))
        .content()
        .doesNotContain("exactly one JSON object");
  }

  @Test
  void theDeciderIsHeldToItsChoicesAndGivenTheirProbabilities() throws InterruptedException {
    Map<String, String> operations = Map.of("click", "Click.", "done", "Done.");
    Inquiry inquiry =
        Inquiry.of(
            "{\"goal\":\"Save\"}", List.of(Inquiry.Question.of("operation", "Which?", operations)));
    ChatDecider decider = ChatDecider.model("tiny").withBaseUrl(baseUrl);

    Answers answers = decider.decide(inquiry);

    assertThat(answers.failure()).isEmpty();
    assertThat(answers.byQuestion().get("operation").choice()).isIn("click", "done", "none");
    assertThat(answers.byQuestion().get("operation").probability()).isPresent();
    assertThat(answers.usage().orElseThrow().total())
        .isLessThanOrEqualTo(decider.tokenBound(inquiry));
  }
}
