package dev.successor.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Outcome;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@NeedsContainer
class LoansTest {
  @TempDir static Path folder;

  @RegisterExtension
  final SuccessorExtension extension =
      SuccessorExtension.inContainerOrSkipping()
          .withApp(folder)
          .withTotp("code", "MZXW6YTBOJTG633CMFZGM33P")
          .withFile("fares", folder.resolve("fares.csv"))
          .withDownloads()
          .withOptions(options -> options.saveState(folder.resolve(".state.json")));

  @Test
  void lendsAFileACodeAndRoomForDownloads(TestHost host) throws IOException {
    Files.writeString(folder.resolve("fares.csv"), "harbour,4");
    Files.writeString(
        folder.resolve("index.html"),
        """
        <input aria-label=Code oninput="localStorage.digits = value.length">
        <input type=file aria-label=Sheet onchange="link.href = window.URL.createObjectURL(files[0])">
        <a id=link href=# download=copy.csv>Export</a>""");

    Outcome outcome =
        host.run(
            "Copy the sheet.",
            ScriptedSupplier.builder()
                .fill("Code", "{{secret:code}}")
                .upload("Sheet", "fares")
                .click("Export")
                .done("Copied."));

    assertThat(outcome.downloads())
        .singleElement()
        .satisfies(kept -> assertThat(kept.path()).hasFileName("copy.csv").hasContent("harbour,4"));
    assertThat(folder.resolve(".state.json"))
        .content()
        .contains("{\"name\":\"digits\",\"value\":\"6\"}");
  }
}
