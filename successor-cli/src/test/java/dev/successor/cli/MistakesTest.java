package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.cli.Operator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an operator is told after typing the wrong thing. */
class MistakesTest {
  @TempDir Path folder;
  private Operator operator;
  private List<Object> prepare;

  @BeforeEach
  void writeTask() throws IOException {
    String task =
        """
        {"goal": "Look.", "html": "<p>", "input_rights": "synthetic", "license": "Made for tests"}
        """;
    Path file = Files.writeString(folder.resolve("task.json"), task);
    operator = new Operator(folder.resolve("home"));
    prepare = List.of("prepare", file, "--image", "sha256:" + "1".repeat(64), "--model", "m");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --api-key hunter2                  | unknown option --api-key;
          --api-key=hunter2                  | unknown option --api-key;
          --password --hunter2               | unknown option --password;
          -phunter2                          | unknown option -p;
          hunter2                            | unexpected argument
          -- --x=hunter2                     | see successor prepare --help
          --model hunter2                    | --model may be given only once
          --attempt --key-env=hunter2        | missing --attempt ID
          --timeout hunter2                  | --timeout takes a whole number
          --local-chrome=hunter2             | --local-chrome takes no value
          --provider hunter2                 | --provider must be one of
          --site https://a.test=u:hunter2@h  | neither a folder nor
          --cpus hunter2                     | --cpus takes a number
          --cpus NaN                         | cpus must be from 0.1
          --memory hunter2                   | such as 512m or 2g
          --memory 2048                      | such as 512m or 2g
          --memory 100m                      | from 256 MiB
          --attempt hunter2\uFFFD            | argument 10 is not valid text
          """)
  void wrongArgumentIsExplainedAndNeverEchoed(String words, String message) {
    Result refused = operator.type(prepare, List.of(words.split(" ", -1)));

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.text("error_message")).contains(message);
    assertThat(refused.stdout() + refused.stderr()).doesNotContain("hunter2");
  }

  @Test
  void unknownCommandIsNotEchoedButALikelyOneIsOffered() {
    assertThat(operator.type("hunter2").stderr())
        .contains("unknown command")
        .doesNotContain("hunter2");
    assertThat(operator.type("recovr").stderr()).contains("is it recover?");
  }

  @Test
  void variableThatTheLocaleSpoiledIsRefusedByName() {
    Result refused =
        operator.withVariable("SUCCESSOR_JOURNAL_PASSWORD", "hunter2\uFFFD").type("list");

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.stderr())
        .contains("SUCCESSOR_JOURNAL_PASSWORD", "UTF-8")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pause", "unpause", "list"})
  void mistypedHomeIsCalledNewOnlyTheFirstTime(String command) {
    Result first = operator.type(command);

    assertThat(first.exitCode()).isZero();
    assertThat(first.stderr()).contains(folder.resolve("home") + " is new");
    assertThat(operator.type(command).stderr()).doesNotContain("is new");
  }

  @Test
  void scriptCanTellThatItPausedANewHome() {
    assertThat(operator.type("pause").text("new_home")).isEqualTo("true");
    assertThat(operator.type("pause").text("new_home")).isEqualTo("false");
  }

  @Test
  void permitBindsMemoryAndCpusHoweverTheyAreSpelled() {
    assertThat(permit("--memory", "1g", "--cpus", "1.0")).isEqualTo(permit());
    assertThat(List.of(permit("--memory", "1536m"), permit("--memory", "1.5 GiB")))
        .containsOnly(permit("--memory", "1.5GB"))
        .doesNotContain(permit());
    assertThat(permit("--cpus", "0.5")).isNotEqualTo(permit());
  }

  private String permit(String... flags) {
    return operator.type(prepare, List.of(flags)).text("commitment");
  }
}
