package dev.successor.browser.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import javax.net.ssl.SSLSocketFactory;

/** All that this package asks of the world outside. Thread-safe; any method may block. */
interface Network {
  /** Returns every address of a host. */
  List<InetAddress> resolve(String host) throws IOException;

  /** Connects a socket, giving up when it is closed. */
  void connect(Socket socket, InetSocketAddress address) throws IOException;

  /** Returns the source of TLS sockets, which decides whose certificates are trusted. */
  SSLSocketFactory tls() throws IOException;
}
