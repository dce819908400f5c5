package dev.successor.docker;

import dev.successor.spi.Actuator;
import dev.successor.testkit.ActuatorContract;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;

@Tag("long")
@NeedsContainer
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WarmBrowsersContractTest extends ActuatorContract {
  @AutoClose private WarmBrowsers browsers;

  @Override
  protected Actuator actuator() {
    if (browsers == null) {
      browsers = DockerBrowser.image(RealEngine.IMAGE).keepWarm(1);
    }
    return browsers;
  }
}
