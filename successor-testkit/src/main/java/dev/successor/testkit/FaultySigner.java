package dev.successor.testkit;

import dev.successor.spi.Signer;

/** A signer that does all that another does, unless a fault strikes. */
record FaultySigner(Signer real, Faults faults) implements Signer {
  @Override
  public String algorithm() {
    return real.algorithm();
  }

  @Override
  public String keyId() {
    return real.keyId();
  }

  @Override
  public byte[] publicKey() {
    return real.publicKey();
  }

  @Override
  public byte[] sign(byte[] message) {
    faults.reach(Faults.Moment.SIGNING);
    return real.sign(message);
  }

  @Override
  public boolean isTestDouble() {
    return true;
  }
}
