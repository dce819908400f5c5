package dev.successor;

import dev.successor.spi.Authority;

class AllOfContractTest extends ConfirmationsContractTest {
  @Override
  protected Authority authority() {
    return Authority.allOf(new RiggedAuthority(), super.authority());
  }
}
