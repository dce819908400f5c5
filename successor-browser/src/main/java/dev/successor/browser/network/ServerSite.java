package dev.successor.browser.network;

import dev.successor.api.Origin;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import java.nio.ByteBuffer;
import java.util.Optional;

/** An origin that is forwarded to the host's own server. No write leaves before it is reserved. */
final class ServerSite implements Source {
  private final ServerMapping mapping;
  private final AddressRule rule;
  private final Transport transport;
  private final Traffic traffic;
  private final Allowance requests;
  private final Allowance writes;

  ServerSite(
      ServerMapping mapping,
      AddressRule rule,
      Transport transport,
      Traffic traffic,
      Allowance requests,
      Allowance writes) {
    this.mapping = mapping;
    this.rule = rule;
    this.transport = transport;
    this.traffic = traffic;
    this.requests = requests;
    this.writes = writes;
  }

  @Override
  public PageResponse answer(PageRequest request, Url url) throws Refusal, InterruptedException {
    String method = request.method();
    if (!method.matches("(?!(?i:CONNECT|TRAC[EK])\\z)[A-Za-z-]{1,32}")) {
      throw Refusal.forbidden("the method is not one that a page may use");
    }

    byte[] body =
        request
            .body()
            .orElseThrow(() -> Refusal.forbidden("the browser could not hand over the body"));
    requests.admit();
    if (request.isWrite()) {
      return write(request, outbound(request, url, Optional.of(body)), body);
    }
    Outbound read = outbound(request, url, Optional.empty());
    return toPage(
        request, transport.readOrStream(read, requests.forAnswerTo(request), request.interest()));
  }

  /** Opens a WebSocket, once that is reserved. */
  SiteSocket connect(PageRequest request, Url url, Allowance sockets)
      throws Refusal, InterruptedException {
    transport.requireRoom();
    sockets.admit();
    Interest interest = request.interest();
    Traffic.Socket record;
    try {
      record =
          traffic.reserveSocket(
              WriteRequest.of(request.method(), request.url(), ByteBuffer.allocate(0))
                  .abandonedWhen(interest::isLost));
    } catch (SuccessorException e) {
      throw Refusal.bySession(e.getMessage());
    }
    var handshake = new Handshake(request);
    Outbound asking = handshake.asking(outbound(request, url, Optional.empty()));
    PageResponse answer = transport.write(asking, sockets, interest, record);
    OpenConnection connection = answer.body().stream().orElseThrow().connection();
    try {
      String protocol = handshake.check(answer);
      var socket = new SiteSocket(connection, record, sockets, protocol, mapping.cookies(answer));
      connection.whenClosed(socket::onClosed);
      return socket;
    } catch (Refusal e) {
      connection.close();
      if (answer.status() == Handshake.SWITCHING_PROTOCOLS) {
        record.closed(SiteSocket.CUT);
      }
      throw e;
    }
  }

  /** Says what to do if a URL is at the server's own address, which no page can reach. */
  Optional<String> adviceOn(Url url) {
    return Optional.of(url.origin())
        .filter(mapping::isServer)
        .map(address -> "the app gave out its server's own address. " + mapping.howToLend(address));
  }

  private PageResponse write(PageRequest request, Outbound outbound, byte[] body)
      throws Refusal, InterruptedException {
    writes.admit();
    writes.charge(body.length);
    Interest interest = request.interest();
    Traffic.Write write;
    try {
      write =
          traffic.reserve(
              WriteRequest.of(request.method(), request.url(), ByteBuffer.wrap(body))
                  .abandonedWhen(interest::isLost));
    } catch (SuccessorException e) {
      throw Refusal.bySession(e.getMessage());
    }
    PageResponse response =
        transport.write(outbound, requests.forAnswerTo(request), interest, write);
    try {
      return response.status() >= 400 && mapping.namesSite(body)
          ? toPage(request, response)
              .withAdvice(
                  "Its body names the site's origin, which the server may not know as its own. "
                      + mapping.howToLend(mapping.server())
                      + ".")
          : toPage(request, response);
    } catch (Refusal e) {
      throw Refusal.afterSending("the write was attempted once, but " + e.reason());
    }
  }

  private Outbound outbound(PageRequest request, Url url, Optional<byte[]> body) {
    Origin server = mapping.server();
    return new Outbound(
        request.method(), url.at(server), rule, mapping.toServer(request.headers()), body);
  }

  private PageResponse toPage(PageRequest request, PageResponse response) throws Refusal {
    Redirects.check(response);
    return mapping.toPage(response, request.interest().keeping());
  }
}
