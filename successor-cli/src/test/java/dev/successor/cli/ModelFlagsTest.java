package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.InputRights;
import dev.successor.api.Task;
import dev.successor.cli.Operator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags that choose a provider, its cloud and network, and what it may spend. */
class ModelFlagsTest {
  @TempDir private Path folder;

  private Result prepare(String flags) throws IOException {
    Task task = Task.inline("Look.", "<p>Hello").rights(InputRights.SYNTHETIC, "CC0-1.0").build();
    Path file = Files.writeString(folder.resolve("task.json"), task.toJson().toString());
    return new Operator(folder.resolve("home"))
        .type(
            "prepare",
            file,
            "--image",
            "sha256:" + "a".repeat(64),
            "--model",
            "m",
            List.of(flags.split(" ")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --provider gemini                                          | /provider/endpoint | https://generativelanguage.googleapis.com/v1beta
          --provider gemini --cloud vertex --project p --region global | /provider/endpoint | https://aiplatform.googleapis.com/v1/projects/p/locations/global
          --provider anthropic --cloud bedrock --region eu-west-1    | /provider/endpoint | https://bedrock-runtime.eu-west-1.amazonaws.com
          --provider anthropic --cloud foundry --resource r --bearer | /manifest/supplier/settings/key_header | authorization
          --provider anthropic --computer-tool computer_20250124     | /manifest/supplier/settings/toolset | computer_20250124
          --provider chat --pictures                                 | /manifest/supplier/settings/max_images | 20
          --proxy http://me:hunter2@proxy.invalid:3128/              | /manifest/supplier/settings/proxy | http://proxy.invalid:3128
          --retries 3                                                | /manifest/retries | 3
          --price 3,0.30,3.75,15 --max-cost 0.50                     | /manifest/max_cost | 0.5
          """)
  void thePermitBindsEach(String flags, String place, String bound) throws IOException {
    Result result = prepare(flags);

    assertThat(result.json().at(place).asText()).as(result.stderr()).isEqualTo(bound);
    assertThat(result.stdout() + result.stderr()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --cloud vertex                                      | --provider anthropic or gemini
          --provider anthropic --cloud vertex --region global | needs --project
          --provider anthropic --region eu-west-1             | need --cloud
          --provider gemini --cloud bedrock --region r        | only --cloud for gemini
          --pictures                                          | --provider chat
          --proxy me:hunter2@proxy.invalid                    | the proxy's URL
          --trust-store missing.pem                           | no such file
          --retries 11                                        | from 0 to 10
          --max-cost 1                                        | --price
          --price 3,15                                        | four numbers
          --price 1,1,1,1 --max-cost 0,50                     | written like 2 or 0.25
          --result-schema missing.json                        | no such file
          """)
  void aMistakeIsNamed(String flags, String said) throws IOException {
    Result result = prepare(flags);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains(said).doesNotContain("hunter2");
  }
}
