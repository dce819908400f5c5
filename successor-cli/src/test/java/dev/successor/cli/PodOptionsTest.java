package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.cli.Operator.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Preparing touches no cluster. */
class PodOptionsTest {
  private static final String IMAGE = "registry.test/computer@sha256:" + "a".repeat(64);

  @TempDir Path home;

  @Test
  void permitBindsEveryOptionOfThePod() {
    Stream<String> permits =
        Stream.of(
                "a",
                "b",
                "a --memory 2Gi",
                "a --cpus 2",
                "a --runtime gvisor",
                "a --pod-label k=v",
                "a --pod-label k=v --pod-label l=w",
                "a --node-selector k=v",
                "a --toleration k=v:NoSchedule",
                "a --pull-secret registry")
            .map(options -> prepare(IMAGE + "\r\n", "--kubernetes " + options).text("commitment"));

    assertThat(permits).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "--kubernetes Browsers, the namespace must be",
    "--kubernetes a --image computer:latest, never a tag",
    "--kubernetes a --local-chrome, choose one",
    "--kubernetes a --pod-label team, --pod-label",
    "--kubernetes a --toleration k:Never, NoSchedule",
    "--kubernetes a --pod-start-seconds 0, from 1 to 3600",
    "--node-selector k=v, need --kubernetes"
  })
  void mistakeIsNamed(String options, String advice) {
    Result result = prepare(IMAGE, options);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains(advice);
  }

  @Test
  void podNeedsAnImageOfItsOwn() {
    assertThat(prepare("", "--kubernetes a").stderr()).contains("SUCCESSOR_POD_IMAGE");
  }

  private Result prepare(String image, String options) {
    return new Operator(home)
        .withVariable("SUCCESSOR_POD_IMAGE", image)
        .withVariable("SUCCESSOR_COMPUTER_IMAGE", "sha256:" + "b".repeat(64))
        .type(
            "prepare",
            "../examples/tasks/report-editor.json",
            List.of("--model", "scripted", "--base-url", "http://127.0.0.1:1/v1"),
            List.of(options.split(" ", -1)));
  }
}
