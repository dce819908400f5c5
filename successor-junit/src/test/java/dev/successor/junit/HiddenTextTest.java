package dev.successor.junit;

import static dev.successor.junit.PageAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Assertions on text that a run hides from its record and its driver. */
class HiddenTextTest {
  @TempDir static Path app;

  @RegisterExtension
  final SuccessorExtension extension =
      SuccessorExtension.inContainerOrSkipping().withApp(app).withSecret("pin", "north-star");

  @BeforeAll
  static void writeApp() throws IOException {
    Files.writeString(
        app.resolve("index.html"),
        """
        <label>Password <input id=field type=password></label>
        <button onclick="out.textContent = 'Not accepted: ' + field.value">Check</button>
        <button onclick="out.textContent = 'tide '.repeat(500000) + 'ebb'">Flood</button>
        <p id=out style="height: 20px; overflow: auto"></p>
        """);
  }

  @Test
  void leakedSecretIsFoundByItsValueOrItsPlaceholder(TestPage patient) {
    assertThat(patient).doesNotShow("north-star").doesNotShow("{{secret:pin}}");
    patient.fill("Password", "{{secret:pin}}").click("button", "Check");
    TestPage page = patient.withTimeout(Duration.ZERO);

    assertThat(page).shows("accepted: north-star").shows("accepted: {{secret:pin}}");
    assertThatThrownBy(() -> assertThat(page).doesNotShow("north-star"))
        .hasMessageContaining("still shows");
    assertThatThrownBy(() -> assertThat(page).doesNotShow("{{secret:pin}}"))
        .hasMessageContaining("still shows")
        .hasMessageNotContaining("north-star");
  }

  @Test
  void typedPasswordThatIsAnOrdinaryWordIsStillSeen(TestPage page) {
    page.fill("Password", "accepted").click("button", "Check");

    assertThat(page).shows("Not accepted");
    assertThatThrownBy(() -> assertThat(page.withTimeout(Duration.ZERO)).doesNotShow("accepted"))
        .hasMessageContaining("still shows");
  }

  @Test
  void pageThatIsTooLongToReadIsNotSaidToLackAText(TestPage page) {
    page.click("button", "Flood");

    assertThat(page).shows("tide tide");
    assertThatThrownBy(() -> assertThat(page).doesNotShow("ebb")).hasMessageContaining("too long");
  }
}
