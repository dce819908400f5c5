package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.spi.Actuator;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class FakeActuatorTest extends ActuatorContract {
  private final FakeActuator fake = FakeActuator.create();
  private final ComputerHandle handle = fake.allocate();

  @Override
  protected Actuator actuator() {
    return fake;
  }

  @Test
  void saysThatItIsADouble() {
    assertThat(fake.identity().isTestDouble()).isTrue();
  }

  @Test
  void screenshotsAreSmallAndDecode() throws Exception {
    byte[] png = openWebTask().start().png();

    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(new Viewport(image.getWidth(), image.getHeight())).isEqualTo(new Viewport(321, 240));
    assertThat(png).hasSizeLessThan(1000);
  }

  @Test
  void screenshotChangesOnlyWithThePage() throws Exception {
    Computer computer = openWebTask();
    byte[] first = computer.start().png();

    assertThat(computer.perform(Action.move(5, 5)).png()).isEqualTo(first);
    assertThat(computer.perform(Action.scroll(5, 5, 0, -100)).png()).isEqualTo(first);
    assertThat(computer.perform(Action.type("😀")).png()).isNotEqualTo(first);
    assertThat(computer.perform(Action.keypress("Backspace")).png()).isEqualTo(first);
    assertThat(computer.perform(Action.click(5, 5)).png()).isNotEqualTo(first);
  }

  @Test
  void tellsWhatWasPerformedAndWhetherItWasRemoved() throws Exception {
    Computer computer = openWebTask();
    computer.start();
    computer.perform(Action.click(1, 2));
    computer.perform(Action.type("x"));
    computer.close();

    assertThat(fake.performed()).containsExactly(Action.click(1, 2), Action.type("x"));
    assertThat(fake.allGone()).isFalse();
    fake.ensureGone(handle);
    assertThat(fake.allGone()).isTrue();
  }

  private Computer openWebTask() {
    Task task =
        Task.web("Look", "https://app.test/")
            .rights(InputRights.SYNTHETIC, "CC0-1.0")
            .viewport(new Viewport(321, 240))
            .build();
    return fake.open(handle, ComputerRequest.of(task, null));
  }
}
