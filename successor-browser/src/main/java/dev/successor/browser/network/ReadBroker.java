package dev.successor.browser.network;

import dev.successor.api.Origin;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the exact URLs that a task lists. A page chooses only which, and when. */
final class ReadBroker implements Source {
  private final Set<Url> listed;
  private final Transport transport;
  private final Allowance allowance;

  ReadBroker(List<String> urls, Transport transport, Allowance allowance) {
    this.listed =
        urls.stream()
            .flatMap(url -> BrowserSpelling.of(url).stream())
            .collect(Collectors.toUnmodifiableSet());
    this.transport = transport;
    this.allowance = allowance;
  }

  boolean lists(Url url) {
    return listed.contains(BrowserSpelling.escaped(url));
  }

  boolean isEmpty() {
    return listed.isEmpty();
  }

  boolean listsAnyOf(Origin origin) {
    return listed.stream().anyMatch(url -> url.origin().equals(origin));
  }

  @Override
  public PageResponse answer(PageRequest request, Url url) throws Refusal, InterruptedException {
    Source.requireRead(request, "a listed URL");
    allowance.admit();
    PageResponse response =
        transport.read(
            Outbound.anonymous(request.method(), BrowserSpelling.escaped(url)),
            allowance,
            request.interest());
    int status = response.status();
    if (status != 200) {
      throw Refusal.forbidden(
          Redirects.isRedirect(response)
              ? "the URL redirects (" + status + "); list the URL that it leads to"
              : "the server answered " + status + ", and only 200 is passed on");
    }
    String type =
        response
            .header("Content-Type")
            .filter(value -> value.length() <= 1024)
            .orElse(MediaTypes.UNKNOWN);
    return response.withHeaders(List.of(new Header("Content-Type", type)));
  }
}
