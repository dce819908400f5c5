package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.provider.anthropic.AnthropicSupplier;
import dev.successor.provider.chat.ChatSupplier;
import dev.successor.provider.gemini.GeminiSupplier;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.provider.visionjson.VisionJsonSupplier;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.FakeActuator;
import dev.successor.testkit.InMemoryJournal;
import dev.successor.testkit.ScriptedProvider;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * How much of a 100-turn run's input repeats the start of the request before it, which is the most
 * that a provider's cache can hold. A picture counts as 1,200 tokens, and four other bytes as one.
 */
@Timeout(240)
class CacheShareTest {
  private static final int TURNS = 100;
  private static final String PICTURE = "#".repeat(4 * 1200);
  private static final Pattern PNG = Pattern.compile("iVBORw0KGgo[\\w+/=]*+");

  // It says where the cache ends, and is no part of what is cached.
  private static final String BREAKPOINT = ",\"cache_control\":{\"type\":\"ephemeral\"}";

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "responses, 93",
    "anthropic, 97",
    "bedrock, 97",
    "gemini, 97",
    "chat, 90",
    "vision-json, 60"
  })
  void mostOfARunCanBeCached(String provider, int leastPercent) {
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    for (int turn = 1; turn < TURNS; turn++) {
      // The page's value is in what a chat model is shown, which makes that 2,000 bytes or so.
      String step =
          "{\"operation\":\"type\",\"target\":\"t1\",\"text\":\""
              + turn
              + " word".repeat(200)
              + "\"}";
      script =
          provider.equals("chat")
              ? script.call("computer_act", step)
              : script.act(Action.click(turn, 20));
    }
    try (ScriptedProvider server = script.done("Done.").start();
        Successor successor =
            Successor.builder()
                .home(folder.resolve("home"))
                .journal(InMemoryJournal.create())
                .actuator(FakeActuator.create())
                .supplier(server.label(supplier(provider, server.baseUrl())))
                .build()) {
      Task task =
          Task.web("Work.", "https://app.test/")
              .allowUrl("https://app.test/")
              .rights(InputRights.SYNTHETIC, "CC0-1.0")
              .maxTurns(TURNS)
              .maxActions(TURNS)
              .maxTime(Duration.ofMinutes(10))
              .build();
      Outcome outcome = successor.runUnattended(successor.prepare(task), folder.resolve("out"));

      assertThat(outcome.isCompleted()).as("%s", outcome).isTrue();
      long percent = percentRepeated(server.requests());
      System.out.println(provider + ": " + percent + "% of the input can be cached");
      assertThat(percent).isGreaterThanOrEqualTo(leastPercent);
    }
  }

  private static long percentRepeated(List<ScriptedProvider.Request> requests) {
    long all = 0;
    long repeated = 0;
    byte[] last = {};
    for (ScriptedProvider.Request request : requests) {
      byte[] weighed =
          PNG.matcher(request.body().replace(BREAKPOINT, ""))
              .replaceAll(png -> png.group().hashCode() + PICTURE)
              .getBytes(UTF_8);
      all += weighed.length;
      repeated += Arrays.mismatch(last, weighed);
      last = weighed;
    }
    return 100 * repeated / all;
  }

  private static ComputerSupplier supplier(String provider, String url) {
    return switch (provider) {
      case "responses" -> ResponsesSupplier.model("m").withBaseUrl(url);
      case "anthropic" -> AnthropicSupplier.model("m").withBaseUrl(url);
      case "bedrock" -> AnthropicSupplier.onBedrock("m", "us-east-1").withBaseUrl(url);
      case "gemini" -> GeminiSupplier.model("m").withBaseUrl(url);
      case "chat" -> ChatSupplier.model("m").withBaseUrl(url);
      default -> VisionJsonSupplier.model("m").withBaseUrl(url);
    };
  }
}
