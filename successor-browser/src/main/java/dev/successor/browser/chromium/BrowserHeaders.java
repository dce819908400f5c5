package dev.successor.browser.chromium;

import dev.successor.api.Origin;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.network.Header;
import dev.successor.browser.network.PageRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The headers that Chromium adds only after the point at which a request is intercepted.
 * Thread-safe.
 *
 * <p>Servers guard against forged requests by {@code Sec-Fetch-Site}. So where it is not known who
 * made a request, that header is left out, as an older browser would.
 */
final class BrowserHeaders {
  private static final int MAX_CHAINS = 2_000;
  private static final Map<String, String> DESTINATIONS =
      Map.of(
          "Stylesheet", "style",
          "Image", "image",
          "Font", "font",
          "Script", "script",
          "TextTrack", "track",
          "Manifest", "manifest");

  private final Realms realms;
  private final Header language;
  private final Set<String> typedIn = new HashSet<>();
  private final Map<String, Relation> chains = new LinkedHashMap<>();
  private String activatedLoad = "";
  private volatile String userAgent = "";

  /** How the maker of a request stands to its URL. Along redirects, the furthest counts. */
  private enum Relation {
    NONE,
    SAME_ORIGIN,
    SAME_SITE,
    UNKNOWN,
    CROSS_SITE
  }

  BrowserHeaders(Realms realms, Locale locale) {
    this.realms = realms;
    language = Header.acceptLanguage(locale);
  }

  void setUserAgent(String userAgent) {
    this.userAgent = userAgent;
  }

  List<Header> ofEveryRequest() {
    return List.of(new Header("User-Agent", userAgent), language);
  }

  /** Takes a tab's next page for one whose address was typed. */
  synchronized void noticeAddress(Tab tab) {
    typedIn.add(tab.id());
  }

  synchronized void on(Event event) {
    switch (event.method()) {
      case "Page.navigatedWithinDocument" -> typedIn.remove(event.text("/frameId"));
      case "Network.requestWillBeSent" -> {
        if (event.text("/type").equals("Document")
            && event.params().path("hasUserGesture").asBoolean()) {
          activatedLoad = event.id("/requestId");
        }
      }
      default -> {}
    }
  }

  /** Returns a request as the browser would have sent it. */
  synchronized PageRequest complete(PausedRequest paused) {
    List<Header> headers = new ArrayList<>(ofEveryRequest());
    Origin.of(paused.request().url())
        .filter(target -> target.scheme().equals("https") || target.isLoopback())
        .ifPresent(target -> addFetchMetadata(paused, target, headers));
    return paused.request().withDefaults(headers);
  }

  private void addFetchMetadata(PausedRequest paused, Origin target, List<Header> headers) {
    Relation relation = alongRedirects(paused, target);
    if (relation != Relation.UNKNOWN) {
      String site = relation.name().toLowerCase(Locale.ROOT).replace('_', '-');
      headers.add(new Header("Sec-Fetch-Site", site));
    }
    headers.add(new Header("Sec-Fetch-Mode", mode(paused)));
    destination(paused).ifPresent(kind -> headers.add(new Header("Sec-Fetch-Dest", kind)));
    if (paused.isDocument() && (relation == Relation.NONE || paused.load().equals(activatedLoad))) {
      headers.add(new Header("Sec-Fetch-User", "?1"));
    }
  }

  private Relation alongRedirects(PausedRequest paused, Origin target) {
    Relation before = chains.get(paused.load());
    Relation now = before == Relation.NONE ? before : relation(paused, target);
    Relation furthest = before == null || now.compareTo(before) > 0 ? now : before;
    chains.put(paused.load(), furthest);
    if (chains.size() > MAX_CHAINS) {
      chains.remove(chains.keySet().iterator().next());
    }
    return furthest;
  }

  private Relation relation(PausedRequest paused, Origin target) {
    PageRequest request = paused.request();
    boolean isTyped = paused.isDocument() && typedIn.remove(paused.frame());
    Optional<String> named =
        request.header("Origin").or(() -> request.header("Referer")).filter(url -> !url.isEmpty());
    if (isTyped && named.isEmpty()) {
      return Relation.NONE;
    }
    return named.flatMap(Origin::of).map(page -> between(page, target)).orElse(Relation.UNKNOWN);
  }

  private Relation between(Origin page, Origin target) {
    if (page.equals(target)) {
      return Relation.SAME_ORIGIN;
    }
    return realms.isSameSite(page, target) ? Relation.SAME_SITE : Relation.CROSS_SITE;
  }

  private static String mode(PausedRequest paused) {
    if (paused.isDocument()) {
      return "navigate";
    }
    boolean isCors = paused.isScripted() || paused.request().header("Origin").isPresent();
    return isCors && !paused.type().equals("Ping") ? "cors" : "no-cors";
  }

  private Optional<String> destination(PausedRequest paused) {
    if (paused.isDocument()) {
      return Optional.of(realms.isTopFrame(paused.frame()) ? "document" : "iframe");
    }
    return Optional.ofNullable(paused.isScripted() ? "empty" : DESTINATIONS.get(paused.type()));
  }
}
