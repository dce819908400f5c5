package dev.successor.jobs;

import static java.util.Objects.requireNonNull;

import dev.successor.api.JsonObject;
import dev.successor.jobs.format.Input;
import dev.successor.jobs.studio.ApiToken;
import dev.successor.jobs.studio.LoopbackServer;
import dev.successor.jobs.studio.Route;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The operator's screen and its API, served on 127.0.0.1 and nowhere else. Every API call needs the
 * bearer token in {@link #tokenFile}, and whoever has that can start billed work.
 */
public final class Studio implements AutoCloseable {
  private static final Duration BODY_DEADLINE = Duration.ofSeconds(15);

  private final LoopbackServer server;
  private final Path tokenFile;

  private Studio(LoopbackServer server, Path tokenFile) {
    this.server = server;
    this.tokenFile = tokenFile;
  }

  /** Starts a configuration. */
  public static Builder builder(Jobs jobs) {
    return new Builder(requireNonNull(jobs));
  }

  /** Returns the page to open. */
  public URI url() {
    return URI.create("http://127.0.0.1:" + server.port() + LoopbackServer.PAGE);
  }

  /** Returns the owner-only file that holds the token. Delete it to get a new one at next start. */
  public Path tokenFile() {
    return tokenFile;
  }

  /** Stops listening. Work that has started goes on until it ends or its host is closed. */
  @Override
  public void close() {
    server.close();
  }

  /** Collects a configuration. Not thread-safe. */
  public static final class Builder {
    private final Jobs jobs;
    private final Map<String, Route> routes;
    private int port;

    private Builder(Jobs jobs) {
      this.jobs = jobs;
      this.routes = new HashMap<>(StudioRoutes.of(jobs, jobs::identity));
    }

    /** Listens on this port. The default, 0, takes a free one. */
    public Builder port(int port) {
      Input.require(port >= 0 && port <= 65_535, "the port must be from 0 to 65535");
      this.port = port;
      return this;
    }

    /**
     * Also answers {@code GET} at a path, behind the same token and checks.
     *
     * @param report called for each request that passes them, on any thread
     */
    public Builder get(String path, Supplier<JsonObject> report) {
      Input.require(path.startsWith("/"), "a path must start with /");
      Input.require(!routes.containsKey(path), path + " is already served");
      routes.put(path, Route.report(requireNonNull(report)));
      return this;
    }

    /** Makes the token if there is none, and starts listening. The caller closes the studio. */
    public Studio start() {
      // This makes the key, and with it the home that the token goes in.
      jobs.identity();
      Path tokenFile = jobs.home().resolve("api.token");
      return new Studio(
          LoopbackServer.start(port, ApiToken.in(tokenFile), routes, BODY_DEADLINE), tokenFile);
    }
  }
}
