package dev.successor.browser.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** The JVM's resolver and trust store, and direct connections. */
final class SystemNetwork implements Network {
  // Short enough that a host's second address is tried within any exchange's time.
  private static final int CONNECT_MILLIS = 4000;

  private @Nullable SSLSocketFactory tls;

  @Override
  public List<InetAddress> resolve(String host) throws IOException {
    return List.of(InetAddress.getAllByName(host));
  }

  @Override
  public void connect(Socket socket, InetSocketAddress address) throws IOException {
    socket.connect(address, CONNECT_MILLIS);
  }

  @Override
  public synchronized SSLSocketFactory tls() throws IOException {
    if (tls == null) {
      try {
        // Not the default context, which would offer the host's client certificate to any server.
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, null, null);
        tls = context.getSocketFactory();
      } catch (GeneralSecurityException e) {
        throw new SSLException("the JVM's trust store cannot be used", e);
      }
    }
    return tls;
  }
}
