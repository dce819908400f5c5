package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Origin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.CodingErrorAction;
import java.security.cert.CertificateException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request on a connection of its own, to an address that was checked.
 *
 * <p>It uses a message parser and no client. So there is no proxy, redirect, retry or cookie store
 * to switch off, no pooled connection to go stale under a write, and no wire log that a host's
 * logging settings could fill with passwords.
 */
final class Exchange {
  private static final Http1Config HEAD_LIMITS =
      Http1Config.custom().setMaxLineLength(65_536).setMaxHeaderCount(256).build();

  private final Network network;
  private final Outbound request;
  private final Origin origin;
  private final Allowance allowance;
  private volatile OptionalInt status = OptionalInt.empty();
  private @Nullable Socket socket;
  private boolean aborted;
  private boolean hasLeft;

  Exchange(Network network, Outbound request, Allowance allowance) {
    this.network = network;
    this.request = request;
    this.origin = request.url().origin();
    this.allowance = allowance;
  }

  /** Blocks until the answer is whole. The caller must {@link #abort} afterward in any case. */
  PageResponse run() throws Refusal {
    Socket plain = connect(resolve());
    try {
      var connection =
          new DefaultBHttpClientConnection(
              HEAD_LIMITS,
              UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE),
              UTF_8.newEncoder());
      connection.bind(origin.scheme().equals("https") ? secure(plain) : plain);
      markLeaving();
      return read(
          new HttpRequestExecutor().execute(message(), connection, HttpCoreContext.create()));
    } catch (IOException | HttpException e) {
      throw Refusal.failed("the answer from " + origin + " was cut short or malformed");
    }
  }

  /** Returns the server's status, which may be known though the rest of the answer never came. */
  OptionalInt status() {
    return status;
  }

  /** Tells whether any of the request may have left. After {@link #abort}, the answer is final. */
  synchronized boolean hasLeft() {
    return hasLeft;
  }

  /** Closes the connection from any thread, and keeps a slow lookup from leading to one later. */
  synchronized void abort() {
    aborted = true;
    Closer.closeQuietly(socket);
  }

  private List<InetAddress> resolve() throws Refusal {
    List<InetAddress> addresses;
    try {
      addresses = network.resolve(origin.host());
    } catch (IOException e) {
      throw Refusal.failed("the name " + origin.host() + " could not be resolved");
    }
    for (InetAddress address : addresses) {
      request.rule().check(origin.host(), address);
    }
    return addresses;
  }

  private Socket connect(List<InetAddress> addresses) throws Refusal {
    for (InetAddress address : addresses) {
      Socket attempt = newSocket();
      try {
        network.connect(attempt, new InetSocketAddress(address, origin.port()));
        attempt.setTcpNoDelay(true);
        return attempt;
      } catch (IOException e) {
        // Nothing was sent. A server on localhost often listens on only one of its addresses.
        Closer.closeQuietly(attempt);
      }
    }
    throw Refusal.failed("could not connect to " + origin + "; check that the server is running");
  }

  private synchronized void markLeaving() throws Refusal {
    requireWanted();
    hasLeft = true;
  }

  private synchronized void requireWanted() throws Refusal {
    if (aborted) {
      throw Refusal.failed("the exchange was given up");
    }
  }

  private synchronized Socket newSocket() throws Refusal {
    requireWanted();
    socket = new Socket(Proxy.NO_PROXY);
    return socket;
  }

  private Socket secure(Socket plain) throws Refusal {
    try {
      var tls = (SSLSocket) network.tls().createSocket(plain, origin.host(), origin.port(), true);
      SSLParameters parameters = tls.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      tls.setSSLParameters(parameters);
      tls.startHandshake();
      return tls;
    } catch (IOException e) {
      throw Refusal.failed(
          e.getCause() instanceof CertificateException
              ? "the certificate is not one for " + origin.host() + " that the JVM trusts"
              : "the TLS handshake with " + origin + " failed");
    }
  }

  private ClassicHttpRequest message() {
    var message = new BasicClassicHttpRequest(request.method(), "/");
    message.setPath(request.url().target());
    message.addHeader("Host", Url.authority(origin));
    request.headers().forEach(header -> message.addHeader(header.name(), header.value()));
    message.addHeader("Connection", "close");
    request
        .body()
        .ifPresent(
            body -> {
              message.addHeader("Content-Length", body.length);
              message.setEntity(new ByteArrayEntity(body, null));
            });
    return message;
  }

  private PageResponse read(ClassicHttpResponse response) throws IOException, Refusal {
    if (response.getCode() > 599) {
      throw new IOException("not an HTTP status");
    }
    status = OptionalInt.of(response.getCode());
    List<Header> headers =
        Arrays.stream(response.getHeaders())
            .map(header -> new Header(header.getName(), header.getValue()))
            .filter(Header::isWellFormed)
            .toList();
    HttpEntity entity = response.getEntity();
    return PageResponse.of(
        response.getCode(), headers, entity == null ? Body.EMPTY : decode(entity, headers));
  }

  // The entity's stream is left open, since closing it would drain a body that was just refused.
  private Body decode(HttpEntity entity, List<Header> headers) throws IOException, Refusal {
    allowance.check(entity.getContentLength());
    Body sent = allowance.read(entity.getContent());
    List<String> codings =
        headers.stream()
            .filter(header -> header.is("Content-Encoding"))
            .map(Header::value)
            .filter(coding -> !coding.isEmpty() && !coding.equalsIgnoreCase("identity"))
            .toList();
    if (codings.isEmpty() || sent.size() == 0) {
      return sent;
    }
    try (sent) {
      if (!String.join(",", codings).equalsIgnoreCase("gzip")) {
        throw Refusal.failed("the body has a content encoding other than gzip");
      }
      try (var decoded = new GZIPInputStream(sent.open())) {
        return allowance.read(decoded);
      }
    }
  }
}
