package dev.successor.browser.pages;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.browser.LocalChrome;
import dev.successor.spi.Actuator;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Tests of controls in an installed Chrome. */
abstract class ControlsInChrome extends PageSuite {
  @Retention(RetentionPolicy.RUNTIME)
  @EnabledIfEnvironmentVariable(
      named = "SUCCESSOR_CHROME",
      matches = ".+",
      disabledReason = "SUCCESSOR_CHROME does not name an installed Chrome")
  @interface Enabled {}

  @Override
  protected Actuator actuator() {
    return LocalChrome.at(Path.of(System.getenv("SUCCESSOR_CHROME")));
  }

  Controls read(String body) throws InterruptedException {
    show(body);
    return computer.controls();
  }

  /** Returns the one control that now has a name. */
  Control control(String name) throws InterruptedException {
    Controls now = computer.controls();
    assertThat(now.named(name)).as(now.toText()).hasSize(1);
    return now.named(name).get(0);
  }

  static List<String> names(Controls controls) {
    return controls.all().stream().map(Control::name).toList();
  }

  static String repeat(int times, IntFunction<String> each) {
    return IntStream.rangeClosed(1, times).mapToObj(each).collect(joining());
  }

  static List<String> described(Controls controls) {
    return controls.all().stream().map(Control::toString).toList();
  }
}
