package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.browser.LocalChrome;
import dev.successor.spi.Actuator;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Chromium loses a frame over a long pane, unless a feature is off. Here it is on again. */
@ControlsInChrome.Enabled
class LostFrameTest extends PageSuite {
  @TempDir private Path folder;

  @Override
  protected Actuator actuator() {
    return LocalChrome.at(folder.resolve("chrome"));
  }

  @Test
  void frameThatNeverComesCostsNoSession() throws Exception {
    Path chrome = folder.resolve("chrome");
    Files.writeString(
        chrome,
        "#!/bin/bash\nexec '%s' \"${@//RasterInducingScroll,/}\"\n"
            .formatted(System.getenv("SUCCESSOR_CHROME")));
    assertThat(chrome.toFile().setExecutable(true)).isTrue();
    Observation before = show(PointerSuite.LONG_PANE);

    for (int turn = 1; turn <= 2; turn++) {
      Observation view = act(Action.scroll(100, 100, 0, 390));
      assertThat(lines(view)).contains("at " + 390 * turn);
      assertThat(view.png()).isNotEqualTo(before.png());
      before = view;
    }
  }
}
