package dev.successor.docker;

import com.github.dockerjava.api.exception.DockerClientException;
import com.github.dockerjava.core.DefaultDockerClientConfig;
import com.github.dockerjava.transport.NamedPipeSocket;
import com.github.dockerjava.transport.SSLConfig;
import com.github.dockerjava.transport.UnixSocket;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * Where an engine listens.
 *
 * @param tls null for a local socket or for plain TCP
 */
record EngineAddress(URI uri, @Nullable SSLContext tls) {
  static final String SYNTAX = "(unix|npipe):///\\S{1,500}|tcp://[^\\s/@]{1,260}:[0-9]{1,5}/?";
  static final String FORMS = "unix:///PATH, tcp://HOST:PORT or npipe:////./pipe/NAME";

  private static final int CONNECT_MILLIS = 10_000;

  /** Reads the address that is given, or else finds the one that the docker command would use. */
  static EngineAddress resolve(@Nullable String given) {
    try {
      DefaultDockerClientConfig config = configure(given);
      URI uri = config.getDockerHost();
      if (!uri.toString().matches(SYNTAX)) {
        throw new DockerClientException(
            "its address must be " + FORMS + ", but is " + Text.quote(uri.toString()));
      }
      SSLConfig tls = uri.getScheme().equals("tcp") ? config.getSSLConfig() : null;
      return new EngineAddress(uri, tls == null ? null : load(tls));
    } catch (IOException
        | DockerClientException
        | IllegalArgumentException
        | GeneralSecurityException e) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          "cannot tell which Docker engine to use: "
              + e.getMessage()
              + "; check DOCKER_HOST and 'docker context ls'",
          e);
    }
  }

  private static DefaultDockerClientConfig configure(@Nullable String given) throws IOException {
    var builder = DefaultDockerClientConfig.createDefaultConfigBuilder();
    if (given != null) {
      builder.withDockerHost(given);
    }
    if (!builder.isDockerHostSetExplicitly()) {
      DockerContext.current()
          .ifPresent(
              context -> {
                builder.withDockerHost(context.host());
                context
                    .certificates()
                    .ifPresent(
                        it -> builder.withDockerTlsVerify(true).withDockerCertPath(it.toString()));
              });
    }
    // A file holds no files, so docker-java finds no settings of its own to read there.
    return builder
        .withDockerConfig(DockerContext.folder().resolve("config.json").toString())
        .build();
  }

  private static SSLContext load(SSLConfig tls) throws GeneralSecurityException {
    SSLContext context = tls.getSSLContext();
    if (context == null) { // docker-java would carry on in plain text.
      throw new DockerClientException("TLS needs ca.pem, cert.pem and key.pem in DOCKER_CERT_PATH");
    }
    return context;
  }

  /** Opens a connection, beneath any TLS. Closing it unblocks whoever reads or writes it. */
  Socket connect() throws IOException {
    if (uri.getScheme().equals("unix")) {
      return UnixSocket.get(uri.getPath());
    }
    if (uri.getScheme().equals("npipe")) {
      var pipe = new NamedPipeSocket(uri.getPath());
      pipe.connect(null, CONNECT_MILLIS);
      return pipe;
    }
    var socket = new Socket();
    try {
      socket.setTcpNoDelay(true);
      socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()), CONNECT_MILLIS);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Lays TLS over a connection, if this address uses it. */
  Socket secure(Socket connection) throws IOException {
    if (tls == null) {
      return connection;
    }
    var socket =
        (SSLSocket)
            tls.getSocketFactory().createSocket(connection, uri.getHost(), uri.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    return socket;
  }

  @Override
  public String toString() {
    return uri.toString();
  }
}
