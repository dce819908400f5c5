package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Origin;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.security.cert.CertificateException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.DefaultHttpRequestWriter;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseParser;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.impl.io.IdentityInputStream;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.apache.hc.core5.http.impl.io.SessionOutputBufferImpl;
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

  private static final int BUFFER_BYTES = 16_384;

  private final Network network;
  private final Outbound request;
  private final Origin origin;
  private final Allowance allowance;
  private final BooleanSupplier takesStream;
  private volatile OptionalInt status = OptionalInt.empty();
  private @Nullable Socket socket;
  private boolean aborted;
  private boolean hasLeft;

  Exchange(Network network, Outbound request, Allowance allowance, BooleanSupplier takesStream) {
    this.takesStream = takesStream;
    this.network = network;
    this.request = request;
    this.origin = request.url().origin();
    this.allowance = allowance;
  }

  /**
   * Blocks until the answer is whole, or is a stream that has taken over the connection. In every
   * other case the caller must {@link #abort} afterward.
   */
  PageResponse run() throws Refusal {
    Socket plain = connect(resolve());
    try {
      Socket wire = origin.scheme().equals("https") ? secure(plain) : plain;
      markLeaving();
      return isUpgrade() ? upgrade(plain, wire) : ask(plain, wire);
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

  private PageResponse ask(Socket plain, Socket wire) throws IOException, HttpException, Refusal {
    var connection = new DefaultBHttpClientConnection(HEAD_LIMITS, decoder(), UTF_8.newEncoder());
    connection.bind(wire);
    ClassicHttpResponse response =
        new HttpRequestExecutor().execute(message(), connection, HttpCoreContext.create());
    PageResponse head = head(response);
    HttpEntity entity = response.getEntity();
    return entity == null
        ? head
        : PageResponse.of(head.status(), head.headers(), body(head, entity, plain));
  }

  // The parser's buffer is kept, since a server's first frame may come with its head.
  private PageResponse upgrade(Socket plain, Socket wire) throws IOException, HttpException {
    InputStream input = wire.getInputStream();
    OutputStream output = wire.getOutputStream();
    var sent = new SessionOutputBufferImpl(BUFFER_BYTES, UTF_8.newEncoder());
    new DefaultHttpRequestWriter().write(message(), sent, output);
    sent.flush(output);
    var received = new SessionInputBufferImpl(BUFFER_BYTES, HEAD_LIMITS.getMaxLineLength());
    ClassicHttpResponse response =
        new DefaultHttpResponseParser(HEAD_LIMITS).parse(received, input);
    if (response == null) {
      throw new EOFException();
    }
    PageResponse head = head(response);
    // Spring Boot may bring an HttpCore whose own stream waits for data even to read no bytes.
    var frames = new BufferedInputStream(new IdentityInputStream(received, input));
    var connection = new OpenConnection(plain, frames, output);
    return PageResponse.of(
        head.status(), head.headers(), Body.arriving(new AnswerStream(connection, allowance)));
  }

  // A page's own Upgrade header is never passed on.
  private boolean isUpgrade() {
    return Header.first(request.headers(), "Upgrade").isPresent();
  }

  private static CharsetDecoder decoder() {
    return UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
  }

  private ClassicHttpRequest message() {
    var message = new BasicClassicHttpRequest(request.method(), null, null, request.url().target());
    message.addHeader("Host", Url.authority(origin));
    request.headers().forEach(header -> message.addHeader(header.name(), header.value()));
    message.addHeader("Connection", isUpgrade() ? "Upgrade" : "close");
    request
        .body()
        .ifPresent(
            body -> {
              message.addHeader("Content-Length", body.length);
              message.setEntity(new ByteArrayEntity(body, null));
            });
    return message;
  }

  private PageResponse head(ClassicHttpResponse response) throws IOException {
    if (response.getCode() > 599) {
      throw new IOException("not an HTTP status");
    }
    status = OptionalInt.of(response.getCode());
    List<Header> headers =
        Arrays.stream(response.getHeaders())
            .map(header -> new Header(header.getName(), header.getValue()))
            .filter(Header::isWellFormed)
            .toList();
    return PageResponse.of(response.getCode(), headers, Body.EMPTY);
  }

  // The entity's stream is left open, since closing it would drain a body that was just refused.
  private Body body(PageResponse head, HttpEntity entity, Socket plain)
      throws IOException, Refusal {
    allowance.check(entity.getContentLength());
    List<String> codings =
        head.headers().stream()
            .filter(header -> header.is("Content-Encoding"))
            .map(Header::value)
            .filter(coding -> !coding.isEmpty() && !coding.equalsIgnoreCase("identity"))
            .toList();
    InputStream content = entity.getContent();
    if (entity.getContentLength() < 0 && codings.isEmpty() && !Redirects.isRedirect(head)) {
      var held = new HeldBody(content);
      boolean isEvents = head.header("Content-Type").orElse("").startsWith("text/event-stream");
      boolean goesOn = held.goesOn(plain, takesStream, isEvents);
      content = held.open();
      if (goesOn) {
        var connection = new OpenConnection(plain, content, OutputStream.nullOutputStream());
        return Body.arriving(new AnswerStream(connection, allowance));
      }
    }
    Body sent = allowance.read(content);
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
