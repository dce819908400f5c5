package dev.successor.cli.mcp;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The clients of the HTTP transport, by the IDs of their sessions. Thread-safe. */
final class HttpSessions {
  /** One client. Its counts are guarded by the lock of the sessions. */
  static final class Client {
    final String id = UUID.randomUUID().toString();
    final Connection connection;
    private int openRequests = 1;
    private long latestRequest;

    private Client(Connection connection) {
      this.connection = connection;
    }
  }

  private final McpService service;
  private final int maxClients;
  private final Map<String, Client> clients = new HashMap<>();
  private long requests;
  private boolean closed;

  HttpSessions(McpService service, int maxClients) {
    this.service = service;
    this.maxClients = maxClients;
  }

  /**
   * Admits a client with one request open, if there is room. A client may leave without a word, so
   * the one that has been quiet longest makes way, unless it has a browser or is listening.
   */
  synchronized Optional<Client> admit() {
    if (clients.size() >= maxClients) {
      clients.values().stream()
          .filter(client -> client.openRequests == 0 && !client.connection.hasBrowser())
          .min(Comparator.comparingLong(client -> client.latestRequest))
          .ifPresent(
              quietest -> {
                clients.remove(quietest.id);
                Threads.POOL.execute(quietest.connection::close);
              });
    }
    if (closed || clients.size() >= maxClients) {
      return Optional.empty();
    }
    var client = new Client(service.connect());
    client.latestRequest = ++requests;
    clients.put(client.id, client);
    return Optional.of(client);
  }

  /** Returns a client with one more request open, unless its session has ended. */
  synchronized Optional<Client> enter(String id) {
    Client client = clients.get(id);
    if (client != null) {
      client.openRequests++;
      client.latestRequest = ++requests;
    }
    return Optional.ofNullable(client);
  }

  synchronized void leave(Client client) {
    client.openRequests--;
  }

  /** Ends the session of a client whose stream has broken, unless it is heard from in time. */
  synchronized void endUnlessBack(Client client, Duration grace) {
    long latest = client.latestRequest;
    Threads.after(
        grace,
        () -> {
          if (removeIfQuietSince(client, latest)) {
            client.connection.close();
          }
        });
  }

  /** Ends a session, and waits for its browser's receipt. */
  void end(Client client) {
    synchronized (this) {
      clients.remove(client.id);
    }
    client.connection.close();
  }

  /** Ends every session, all at once, and admits no more. */
  void close() {
    List<Client> all;
    synchronized (this) {
      closed = true;
      all = List.copyOf(clients.values());
    }
    CompletableFuture.allOf(
            all.stream()
                .map(client -> CompletableFuture.runAsync(() -> end(client), Threads.POOL))
                .toArray(CompletableFuture[]::new))
        .join();
  }

  private synchronized boolean removeIfQuietSince(Client client, long request) {
    return client.latestRequest == request && clients.remove(client.id, client);
  }
}
