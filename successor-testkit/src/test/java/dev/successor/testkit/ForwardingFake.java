package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Site;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.WriteRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The fake with a form, whose server passes each write on to the contract's loopback server. */
class ForwardingFake implements Actuator {
  private final FakeActuator fake = FakeActuator.withForm(this::answer);
  private volatile List<Site> sites = List.of();

  /** Sends one request, which streaming keeps from being retried. */
  static HttpURLConnection start(String method, String url, String body) throws IOException {
    var http = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
    byte[] bytes = body.getBytes(UTF_8);
    http.setRequestMethod(method);
    http.setInstanceFollowRedirects(false);
    http.setDoOutput(true);
    http.setFixedLengthStreamingMode(bytes.length);
    http.getOutputStream().write(bytes);
    return http;
  }

  static int send(String method, String url, String body) {
    try {
      return start(method, url, body).getResponseCode();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  CompletionStage<Integer> answer(WriteRequest write) {
    return CompletableFuture.supplyAsync(() -> forward(write), Call::startThread);
  }

  int forward(WriteRequest write) {
    Site site =
        sites.stream()
            .filter(lent -> lent.origin().contains(write.url()))
            .findFirst()
            .orElseThrow();
    return send(
        write.method(),
        site.server().orElseThrow() + URI.create(write.url()).getRawPath(),
        UTF_8.decode(write.body()).toString());
  }

  @Override
  public ActuatorIdentity identity() {
    return fake.identity();
  }

  @Override
  public ComputerHandle allocate() {
    return fake.allocate();
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) {
    sites = request.sites();
    return fake.open(handle, request);
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    fake.ensureGone(handle);
  }
}
