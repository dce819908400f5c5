package dev.successor.browser.network;

/** A WebSocket that did not open. The record has the reason, which quotes no page or server. */
public final class SocketRefused extends Exception {
  private static final long serialVersionUID = 1L;

  SocketRefused(String reason) {
    super(reason, null, false, false);
  }
}
