package dev.successor.cli.mcp;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The body of an HTTP response that is one JSON message, and so can carry only the reply. */
final class PlainReply implements Outlet {
  private final CompletableFuture<Optional<String>> body = new CompletableFuture<>();

  @Override
  public boolean send(String message) {
    return false;
  }

  @Override
  public void reply(String message) {
    body.complete(Optional.of(message));
  }

  @Override
  public void close() {
    body.complete(Optional.empty());
  }

  /** Waits for the reply. A cancelled request has none. */
  Optional<String> await() {
    return body.join();
  }
}
