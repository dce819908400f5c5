package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Task;
import dev.successor.cli.Operator.Result;
import dev.successor.testkit.FakeActuator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvidenceCommandsTest {
  @TempDir Path folder;
  private Operator operator;
  private Operator outsider;
  private Path output;
  private String key;

  @BeforeEach
  void run() {
    operator = new Operator(folder.resolve("home"));
    outsider = new Operator(folder.resolve("elsewhere"));
    output = folder.resolve("output");
    Task task = Task.inline("Click.", "<p>").rights(InputRights.SYNTHETIC, "Ours").build();
    try (var host =
            Successor.builder()
                .home(folder.resolve("home"))
                .actuator(FakeActuator.create())
                .build();
        Session session = host.openUnattended(host.prepare(task), output)) {
      session.act(Action.click(1, 1));
      session.complete("Clicked.");
      key = host.publicKey();
    }
  }

  @Test
  void verifyNeedsOneRightKeyAmongThoseGivenAndNoHome() {
    String other = "1".repeat(64);

    Result verified = outsider.type("verify", output, "--source-key", other, "--source-key", key);

    assertThat(verified.exitCode()).isZero();
    assertThat(verified.text("source_key")).isEqualTo(key);
    assertThat(verified.json().get("does_not_prove")).isNotEmpty();
    assertThat(outsider.type("verify", output, "--source-key", other).exitCode()).isEqualTo(5);
    assertThat(outsider.type("verify", output).exitCode()).isEqualTo(2);
    assertThat(folder.resolve("elsewhere")).doesNotExist();
  }

  @Test
  void aPackOutlivesThePruningOfItsRun() {
    String pack = outsider.type("pack", output).text("pack");

    assertThat(operator.type("prune", "--older-than", "1").json().get("pruned")).isEmpty();
    assertThat(operator.type("prune", "--older-than", "0", "--dry-run").json().get("pruned"))
        .hasSize(1);
    assertThat(output.resolve("screen-000.png")).exists();
    assertThat(operator.type("prune", "--older-than", "0").json().get("pruned")).hasSize(1);

    assertThat(pack).isEqualTo(output + ".zip");
    assertThat(outsider.type("verify", pack, "--source-key", key).exitCode()).isZero();
    assertThat(outsider.type("verify", output, "--source-key", key).text("error_message"))
        .contains("was pruned");
    assertThat(
            operator
                .type("journal", "verify", "--source-key", key, "--receipt", output, pack)
                .exitCode())
        .isZero();
    assertThat(operator.type("prune", "--older-than", "-1").exitCode()).isEqualTo(2);
    assertThat(operator.type("prune").exitCode()).isEqualTo(2);
  }

  @Test
  void verifyNamesAForgedReportWhichReportMends() throws IOException {
    Files.writeString(output.resolve("report.html"), "All is well.");
    Files.writeString(output.resolve("notes.txt"), "Mine.");

    Result forged = outsider.type("verify", output, "--source-key", key);
    Result rebuilt = outsider.type("report", output);
    Result mended = outsider.type("verify", output, "--source-key", key);

    assertThat(forged.exitCode()).isEqualTo(5);
    assertThat(forged.text("error_message")).contains("report.html: changed");
    assertThat(rebuilt.text("report")).isEqualTo(output.resolve("report.html").toString());
    assertThat(mended.exitCode()).isZero();
    assertThat(mended.stderr()).contains("not checked: \"notes.txt\"");
  }

  @Test
  void journalVerifyReadsThisHomesJournal() {
    Result whole = operator.type("journal", "verify", "--source-key", key, "--receipt", output);
    Result absent = outsider.type("journal", "verify", "--source-key", key, "--receipt", output);

    assertThat(whole.exitCode()).as(whole.stderr()).isZero();
    assertThat(whole.text("streams")).isEqualTo("2");
    assertThat(whole.json().get("cannot_detect")).isNotEmpty();
    assertThat(absent.exitCode()).isEqualTo(5);
    assertThat(absent.stderr()).contains("removed, or in another journal");
    assertThat(operator.type("journal").stderr()).contains("name a command: verify");
  }
}
