package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.cli.Operator.Result;
import dev.successor.testkit.ScriptedProvider;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real pages in the real container. The model is scripted, so this tests only the checks. */
@Timeout(240)
@NeedsContainer
class QualifyCommandTest {
  @TempDir private Path folder;

  private Result qualify(ScriptedProvider provider, Object... flags) {
    return new Operator(folder.resolve("home"))
        .withVariable("SUCCESSOR_COMPUTER_IMAGE", System.getenv("SUCCESSOR_COMPUTER_IMAGE"))
        .type(
            "qualify",
            "--model",
            "scripted",
            "--base-url",
            provider.baseUrl(),
            "--output",
            folder.resolve("out"),
            List.of(flags));
  }

  @Test
  void aModelThatDoesTheWorkQualifies() {
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .raw(429, "{}")
            .act(Action.click(1200, 40), Action.click(80, 760))
            .done("Pressed.")
            .act(
                Action.click(220, 52),
                Action.keypress("CTRL", "A"),
                Action.type("QX-4821"),
                Action.click(100, 110),
                Action.click(200, 240))
            .done("Saved.")
            .act(Action.navigate("https://qualify.test/archive.html"), Action.readText(0))
            .done("{\"total\":37.860}")
            .start()) {
      Result result =
          qualify(
              provider,
              "--provider",
              "gemini",
              "--retries",
              1,
              "--price",
              "1,1,1,0",
              "--max-cost",
              1);

      assertThat(result.exitCode()).as(result.stdout() + result.stderr()).isZero();
      assertThat(result.json().findValuesAsText("passed")).containsExactly("true", "true", "true");
      assertThat(provider.requests().get(6).body())
          .as("the answer is on the page")
          .contains("A-37\\t37.86");
    }
  }

  @Test
  void aClaimAloneFailsAndTheCapCoversEveryTask() {
    try (ScriptedProvider provider =
        ScriptedProvider.builder().done("Pressed.").done("Saved.").done("{\"total\":1}").start()) {
      // Each reply costs $0.01, and $0.016 is set aside before it.
      Result result =
          qualify(
              provider, "--max-output-tokens", 16, "--price", "0,0,0,1000", "--max-cost", "0.03");

      assertThat(result.exitCode()).isEqualTo(4);
      assertThat(result.text("qualified")).isEqualTo("false");
      assertThat(result.text("cost")).isEqualTo("0.02");
      assertThat(result.json().findValuesAsText("reason").toString())
          .containsSubsequence("does not say", "does not say", "--max-cost");
    }
  }

  @Test
  void nothingIsCalledWithoutAPriceAndACap() {
    try (ScriptedProvider provider = ScriptedProvider.builder().start()) {
      assertThat(
              List.of(qualify(provider, "--price", "1,1,1,1"), qualify(provider, "--max-cost", 1)))
          .allMatch(result -> result.exitCode() == 2 && result.stderr().contains("--price"));
      assertThat(folder.resolve("out")).doesNotExist();
    }
  }
}
