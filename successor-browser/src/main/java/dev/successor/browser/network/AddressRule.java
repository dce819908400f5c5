package dev.successor.browser.network;

import dev.successor.api.Origin;
import java.net.InetAddress;

/** What every address of a host must be before any of them is connected to. */
enum AddressRule {
  /** For hosts that a task or a page has a say in. */
  PUBLIC("that is not public"),
  /** For a server that is named as this machine. */
  LOOPBACK("that is not this machine's"),
  /** For a server without TLS, so that cookies and passwords do not cross the internet bare. */
  PRIVATE("outside this machine and private networks; give the server's https URL"),
  /** For a server that the host named, and that its certificate vouches for. */
  ANY("");

  private final String fault;

  AddressRule(String fault) {
    this.fault = fault;
  }

  /** Returns the rule for a server that the host itself chose. */
  static AddressRule forServer(Origin server) {
    if (server.isLoopback()) {
      return LOOPBACK;
    }
    return server.scheme().equals("https") ? ANY : PRIVATE;
  }

  void check(String host, InetAddress address) throws Refusal {
    boolean allowed =
        switch (this) {
          case PUBLIC -> AddressSpace.isPublic(address.getAddress());
          case LOOPBACK -> address.isLoopbackAddress();
          case PRIVATE -> AddressSpace.isPrivate(address.getAddress());
          case ANY -> true;
        };
    if (!allowed) {
      throw Refusal.forbidden(host + " has an address " + fault);
    }
  }
}
