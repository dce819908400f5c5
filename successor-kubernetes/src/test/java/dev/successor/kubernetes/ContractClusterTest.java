package dev.successor.kubernetes;

import dev.successor.spi.Actuator;
import dev.successor.testkit.ActuatorContract;
import org.junit.jupiter.api.Tag;

@Tag("long")
@NeedsCluster
class ContractClusterTest extends ActuatorContract {
  @Override
  protected Actuator actuator() {
    return LocalCluster.browser();
  }
}
