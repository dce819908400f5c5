package dev.successor.cli.mcp;

/** A way to the client. Thread-safe. */
interface Outlet {
  Outlet NONE = message -> false;

  /** Sends one message, and tells whether the client may get it. */
  boolean send(String message);

  /** Sends the reply to the request that this outlet came with. */
  default void reply(String message) {
    send(message);
  }

  /** Says that the sender has nothing more for it. */
  default void close() {}
}
