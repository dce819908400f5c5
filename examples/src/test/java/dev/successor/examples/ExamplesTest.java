package dev.successor.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Prepared;
import dev.successor.Successor;
import dev.successor.TaskFile;
import dev.successor.api.Outcome;
import dev.successor.docker.DockerBrowser;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.ScriptedProvider;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
class ExamplesTest {
  private static final String IMAGE = System.getenv("SUCCESSOR_COMPUTER_IMAGE");
  private static final Path TASK = Path.of("tasks", "report-editor.json");
  private static final String SAVED = "Saved: Third-quarter ferry traffic\nAugust was the busiest";

  @TempDir Path folder;

  @Test
  void demoSavesTheReportSaysThatItIsScriptedAndCanBeRunAgain() {
    var printed = new ByteArrayOutputStream();
    var demo = new Demo(TASK, folder, IMAGE, new PrintStream(printed, true, UTF_8));

    demo.scripted();
    Outcome again = demo.scripted();

    assertThat(again.visibleText().orElseThrow()).contains(SAVED);
    assertThat(again.toJson().strings("test_doubles")).containsExactly("supplier");
    assertThat(printed.toString(UTF_8))
        .contains(
            "SCRIPTED", "Folder:  verified", again.folder().resolve("report.html").toString());
  }

  @Test
  void approvedRunSavesTheReport() {
    try (ScriptedProvider provider = Demo.script().start()) {
      ComputerSupplier model =
          provider.label(ResponsesSupplier.model("scripted").withBaseUrl(provider.baseUrl()));

      Outcome outcome =
          ApprovedRun.run(folder, IMAGE, model, TaskFile.read(TASK).task(), Prepared::permit);

      assertThat(outcome.visibleText().orElseThrow()).contains(SAVED);
    }
  }

  @Test
  void hostDrivenRunSeesWhatItTyped() {
    try (var successor =
        Successor.builder().home(folder).actuator(DockerBrowser.image(IMAGE)).build()) {
      assertThat(HostDrivenRun.run(successor, folder.resolve("result")).claim())
          .contains("The page shows 13:15");
    }
  }
}
