package dev.successor.browser.network;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A whole public origin, read under the broker's address rules. Only the URL is the page's. */
final class PublicSite implements Source {
  // What describes a document or restricts it. Nothing here lets a server keep state in the page.
  private static final List<String> PASSED =
      List.of(
          "Content-Disposition",
          "Content-Language",
          "Content-Security-Policy",
          "Content-Type",
          "Location",
          "X-Content-Type-Options",
          "X-Frame-Options");

  private final Transport transport;
  private final Allowance allowance;

  private final Optional<Locale> locale;

  PublicSite(Transport transport, Allowance allowance, Optional<Locale> locale) {
    this.locale = locale;
    this.transport = transport;
    this.allowance = allowance;
  }

  @Override
  public PageResponse answer(PageRequest request, Url url) throws Refusal, InterruptedException {
    Source.requireRead(request, "a public origin");
    allowance.admit();
    PageResponse response =
        transport.read(
            inHostsLanguage(Outbound.anonymous(request.method(), url)),
            allowance.forAnswerTo(request),
            request.interest());
    Redirects.check(response);
    return response.withHeaders(
        response.headers().stream()
            .filter(header -> PASSED.stream().anyMatch(header::is))
            .toList());
  }

  private Outbound inHostsLanguage(Outbound read) {
    return locale.map(Header::acceptLanguage).map(read::plus).orElse(read);
  }
}
