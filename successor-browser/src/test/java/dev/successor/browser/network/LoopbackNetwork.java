package dev.successor.browser.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLSocketFactory;

/**
 * A double for the world. Names resolve as a test says, and whatever address is then dialled, the
 * only thing that a socket can reach is the test's own server.
 */
class LoopbackNetwork implements Network {
  static final String PUBLIC_ADDRESS = "93.184.216.34";

  final List<String> lookups = new CopyOnWriteArrayList<>();
  final List<String> dialled = new CopyOnWriteArrayList<>();

  private final LoopbackServer server;
  private volatile List<String> addresses = List.of(PUBLIC_ADDRESS);

  LoopbackNetwork(LoopbackServer server) {
    this.server = server;
  }

  static InetAddress literal(String address) throws UnknownHostException {
    return InetAddress.getAllByName(address)[0];
  }

  void resolvesTo(String... addresses) {
    this.addresses = List.of(addresses);
  }

  @Override
  public List<InetAddress> resolve(String host) throws IOException {
    lookups.add(host);
    if (addresses.isEmpty()) {
      throw new UnknownHostException(host);
    }
    List<InetAddress> resolved = new ArrayList<>();
    for (String address : addresses) {
      resolved.add(literal(address));
    }
    return resolved;
  }

  @Override
  public void connect(Socket socket, InetSocketAddress address) throws IOException {
    dialled.add(address.getAddress().getHostAddress() + " " + address.getPort());
    socket.connect(server.address());
  }

  @Override
  public SSLSocketFactory tls() throws IOException {
    return TestCertificate.CONTEXT.getSocketFactory();
  }
}
