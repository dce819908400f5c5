package dev.successor.testkit;

import dev.successor.spi.Signer;

class ThrowawaySignerTest extends SignerContract {
  @Override
  protected Signer signer() {
    return ThrowawaySigner.create();
  }
}
