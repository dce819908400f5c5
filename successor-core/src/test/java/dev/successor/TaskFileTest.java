package dev.successor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskFileTest {
  private static final String TASK =
      """
      {
        "goal": "Écrire l'heure.",
        "html": "<input>",
        "input_rights": "synthetic",
        "license": "Made for tests"
      }
      """;

  @TempDir Path folder;

  @Test
  void howAnEditorSavedTheFileMakesNoDifference() throws IOException {
    Task clean = read(TASK.getBytes(UTF_8));

    assertThat(read(("\uFEFF" + TASK.replace("\n", "\r\n").replace("  ", "\t")).getBytes(UTF_8)))
        .isEqualTo(clean);
    assertThat(read(("\uFEFF" + TASK).getBytes(UTF_16LE))).isEqualTo(clean);
    assertThat(read(with("\"max_turns\": 10, \"allowed_urls\": []"))).isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "max_turns": 31                       | max_turns must be from 1 to 30, but is 31
          "max_turns": "5"                      | max_turns must be an integer
          "max_turns": 5.0                      | max_turns must be an integer below 2^53
          "max_turns": null                     | max_turns must be an integer
          "max_seconds": 99999999999            | max_seconds is far out of range
          "max_turn": 5                         | unknown field "max_turn"; the fields are
          "goal": "twice"                       | 'goal'
          "kind": "desktop"                     | kind must be one of successor-computer, successor-web
          "schema_version": 2                   | schema_version must be 1
          "schema": "other/v1"                  | schema must be
          "start_url": "https://a.test/"        | start_url needs "kind": "successor-web"
          "allowed_urls": ["http://a.test/"]    | allowed_urls[0] must be an https URL
          "allowed_urls": "https://a.test/"     | allowed_urls must be a list of strings
          "max_turns": 5,                       | not JSON at line 1
          """)
  void wrongFieldIsNamedWithItsRule(String field, String message) {
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> read(with(field)))
        .hasMessageContainingAll("task.json", message);
  }

  @Test
  void fileThatIsNoTaskSaysWhy() {
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> read(new byte[0])).hasMessageContaining("empty");
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> read("[]".getBytes(UTF_8)))
        .hasMessageContaining("object");
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> read("{}".getBytes(UTF_8)))
        .hasMessageContaining("goal is required");
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> read(TASK.getBytes(ISO_8859_1)))
        .hasMessageContainingAll("UTF-8", "line 2");
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> read(new byte[2_000_001]))
        .hasMessageContaining("2,000,000 bytes");
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> TaskFile.read(folder.resolve("none")))
        .hasMessageContaining("no such file");
  }

  @Test
  void webTaskHasItsOwnFieldsAndCeilings() throws IOException {
    Task task =
        read(
            """
            {"kind": "successor-web", "goal": "Sign in.", "start_url": "https://app.test/",
             "input_rights": "confidential", "license": "Ours", "max_actions": 2000,
             "max_tokens": 50000, "viewport": {"width": 1280, "height": 800}}
            """
                .getBytes(UTF_8));

    assertThat(task.viewport()).isEqualTo(new Viewport(1280, 800));
    assertThat(task.maxTokens()).hasValue(50_000);
    assertThat(Task.fromJson(task.toJson())).isEqualTo(task);
    Rig.assertFails(
            ErrorCode.INVALID_INPUT,
            () -> read(TASK.replace("synthetic", "confidential").getBytes(UTF_8)))
        .hasMessageContaining("only for tasks of kind successor-web");
  }

  private static byte[] with(String field) {
    return TASK.replaceFirst("\\{", "{" + field + ",").getBytes(UTF_8);
  }

  private Task read(byte[] bytes) throws IOException {
    return TaskFile.read(Files.write(folder.resolve("task.json"), bytes)).task();
  }
}
