package dev.successor.docker;

import dev.successor.spi.Actuator;
import dev.successor.testkit.ActuatorContract;

@NeedsContainer
class DockerBrowserContractTest extends ActuatorContract {
  @Override
  protected Actuator actuator() {
    return DockerBrowser.image(RealEngine.IMAGE);
  }
}
