package dev.successor.provider;

import java.net.http.HttpClient;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP client, and the way to end its threads and connections. Ours is not shared between runs:
 * a connection left idle since the last may have died unseen, and a request lost on it could not be
 * sent again.
 */
record Transport(HttpClient client, Runnable release) {
  private static final String THREAD_NAME = "successor-http";

  static Transport open(Route route) {
    if (route.client() != null) {
      return new Transport(route.client().http(), () -> {});
    }
    ExecutorService workers = Executors.newCachedThreadPool(work -> daemon(null, work));
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .proxy(route.proxy() == null ? HttpClient.Builder.NO_PROXY : route.proxy().selector())
            .executor(workers);
    if (route.trust() != null) {
      builder.sslContext(route.trust().context());
    }
    Transport built = Runtime.version().feature() >= 21 ? closable(builder) : inOwnGroup(builder);
    return new Transport(
        built.client,
        () -> {
          built.release.run();
          workers.shutdown();
        });
  }

  private static Transport closable(HttpClient.Builder builder) {
    HttpClient client = builder.build();
    return new Transport(
        client,
        () -> {
          try {
            HttpClient.class.getMethod("shutdownNow").invoke(client);
          } catch (ReflectiveOperationException e) {
            throw new LinkageError("HttpClient has had shutdownNow since Java 21", e);
          }
        });
  }

  /**
   * Before Java 21 a client cannot be closed, but its selector thread closes every connection and
   * ends when it is interrupted. That thread joins the group of the one that builds the client.
   */
  @SuppressWarnings(
      "removal") // Only there does a group need to be told to go with its last thread.
  private static Transport inOwnGroup(HttpClient.Builder builder) {
    var group = new ThreadGroup(THREAD_NAME);
    group.setDaemon(true);
    HttpClient client =
        CompletableFuture.supplyAsync(builder::build, work -> daemon(group, work).start()).join();
    return new Transport(client, group::interrupt);
  }

  private static Thread daemon(@Nullable ThreadGroup group, Runnable work) {
    var thread = new Thread(group, work, THREAD_NAME);
    thread.setDaemon(true);
    return thread;
  }
}
