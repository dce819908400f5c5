package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.browser.LocalChrome;
import dev.successor.spi.Actuator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Chromium that is made to fail at drawing. */
@ControlsInChrome.Enabled
class LostFrameTest extends PageSuite {
  @TempDir private Path folder;

  @Override
  protected Actuator actuator() {
    return LocalChrome.at(folder.resolve("chrome"));
  }

  @Test
  void frameThatNeverComesCostsNoSession() throws Exception {
    // Chromium loses a frame over a long pane, unless this feature is off.
    startChromeWith("\"${@//RasterInducingScroll,/}\"");
    Observation before = show(PointerSuite.LONG_PANE);

    for (int turn = 1; turn <= 2; turn++) {
      Observation view = act(Action.scroll(100, 100, 0, 390));
      assertThat(lines(view)).contains("at " + 390 * turn);
      assertThat(view.png()).isNotEqualTo(before.png());
      before = view;
    }
  }

  @Test
  void framesThatComeWithoutAPictureCostNoSession() throws Exception {
    // The tab never hears its first size, so it has no surface that is fit for a picture.
    startChromeWith("\"$@\" 3< <(sed -uz '0,/setDeviceMetrics/s//clearDeviceMetrics/' <&3)");

    Observation view = show("<button onclick='this.append(innerWidth)'>Width </button>");
    Observation next = act(Action.click(20, 15));

    int width = ImageIO.read(new ByteArrayInputStream(view.png())).getWidth();
    assertThat(next.text()).contains("Width " + width);
    assertThat(next.png()).isNotEqualTo(view.png());
  }

  private void startChromeWith(String arguments) throws IOException {
    Path chrome = folder.resolve("chrome");
    Files.writeString(
        chrome,
        "#!/bin/bash\nexec '%s' %s\n".formatted(System.getenv("SUCCESSOR_CHROME"), arguments));
    assertThat(chrome.toFile().setExecutable(true)).isTrue();
  }
}
