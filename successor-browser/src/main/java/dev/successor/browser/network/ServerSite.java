package dev.successor.browser.network;

import dev.successor.api.Origin;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Traffic;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An origin that is forwarded to the host's own server. No write leaves before it is reserved. */
final class ServerSite implements Source {
  private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");
  // With one of these, some frameworks treat a GET as any method that it names.
  private static final List<String> METHOD_OVERRIDES =
      List.of("X-HTTP-Method", "X-HTTP-Method-Override", "X-Method-Override");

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
    if (method.equals("GET") && request.accepts("text/event-stream")) {
      throw Refusal.forbidden(
          "event streams are not forwarded, since an answer is passed on whole");
    }
    byte[] body =
        request
            .body()
            .orElseThrow(() -> Refusal.forbidden("the browser could not hand over the body"));
    requests.admit();
    if (isWrite(request, body)) {
      return write(request, outbound(request, url, Optional.of(body)), body.length);
    }
    return toPage(transport.send(outbound(request, url, Optional.empty()), requests));
  }

  private static boolean isWrite(PageRequest request, byte[] body) {
    return !SAFE_METHODS.contains(request.method())
        || body.length > 0
        || METHOD_OVERRIDES.stream().anyMatch(name -> request.header(name).isPresent());
  }

  private PageResponse write(PageRequest request, Outbound outbound, int bytes)
      throws Refusal, InterruptedException {
    writes.admit();
    writes.charge(bytes);
    Traffic.Write write;
    try {
      write = traffic.reserve(request.method(), request.url(), bytes);
    } catch (SuccessorException e) {
      throw Refusal.bySession(e.getMessage());
    }
    try {
      return toPage(transport.send(outbound, requests, write::ended));
    } catch (Refusal e) {
      // Whatever stopped the answer, the page must not be told that the write was forbidden.
      throw Refusal.failed("the write was attempted once, but " + e.reason());
    }
  }

  private Outbound outbound(PageRequest request, Url url, Optional<byte[]> body) {
    Origin server = mapping.server();
    return new Outbound(
        request.method(), url.at(server), rule, mapping.toServer(request.headers()), body);
  }

  private PageResponse toPage(PageResponse response) throws Refusal {
    Redirects.check(response);
    return mapping.toPage(response);
  }
}
