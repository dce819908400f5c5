package dev.successor.browser;

import dev.successor.spi.Actuator;
import dev.successor.testkit.ActuatorContract;

@NeedsChrome
class LocalChromeContractTest extends ActuatorContract {
  @Override
  protected Actuator actuator() {
    return InstalledChrome.actuator();
  }
}
