package dev.successor.cli;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;

/**
 * Stands where no flag named a browser. The MCP server starts all the same, since a client shows
 * its user a tool's error but seldom a server's stderr.
 */
final class MissingBrowser implements Actuator {
  @Override
  public ActuatorIdentity identity() {
    throw missing();
  }

  @Override
  public ComputerHandle allocate() {
    throw missing();
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) {
    throw missing();
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    throw missing();
  }

  private static SuccessorException missing() {
    return new SuccessorException(
        ErrorCode.COMPUTER_UNAVAILABLE,
        "the operator must start this server with --image ID, which 'successor image build' prints, or with --local-chrome");
  }
}
