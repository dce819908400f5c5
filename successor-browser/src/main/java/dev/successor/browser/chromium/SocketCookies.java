package dev.successor.browser.chromium;

import dev.successor.api.Origin;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Reply;
import dev.successor.browser.network.Header;
import java.net.HttpCookie;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/** The browser's cookies for a handshake, which the browser itself never makes. */
final class SocketCookies {
  private static final Pattern SAME_SITE = Pattern.compile("(?i);\\s*samesite=(strict|lax|none)");

  private final Connection connection;
  private final String session;
  private final String url;
  private final boolean isWithinSite;

  SocketCookies(PageEnd page, Tabs tabs, Realms realms, String socketUrl) {
    Realm realm = page.realm();
    connection = page.connection();
    // A worker's session has no cookies, and all tabs have the same.
    session =
        tabs.front()
            .map(Tab::session)
            .filter(unused -> realm.frame().isEmpty())
            .orElse(realm.session());
    url = socketUrl.replaceFirst("^ws", "http");
    isWithinSite = Origin.of(url).filter(site -> realms.isWithinSite(realm, site)).isPresent();
  }

  /** Returns the header, if any cookie may go. From another site, only those marked for that do. */
  Optional<Header> header() throws InterruptedException {
    Reply reply = connection.send(session, "Network.getCookies", Map.of("urls", List.of(url)));
    connection.await(reply::isDone, Deadline.CALL_MILLIS);
    String cookies =
        reply.result().stream()
            .flatMap(result -> StreamSupport.stream(result.path("cookies").spliterator(), false))
            .filter(cookie -> isWithinSite || cookie.path("sameSite").asText().equals("None"))
            .sorted(Comparator.comparingInt(cookie -> -cookie.path("path").asText().length()))
            .map(cookie -> cookie.path("name").asText() + "=" + cookie.path("value").asText())
            .map(pair -> pair.replaceFirst("^=", ""))
            .collect(Collectors.joining("; "));
    return cookies.isEmpty() ? Optional.empty() : Optional.of(new Header("Cookie", cookies));
  }

  /**
   * Gives the browser a cookie that the server set, as a balancer does to keep a socket's place.
   */
  void store(String setCookie) throws InterruptedException {
    HttpCookie cookie;
    try {
      cookie = HttpCookie.parse(setCookie).get(0);
    } catch (IllegalArgumentException malformed) {
      return;
    }
    Map<String, Object> params = new HashMap<>();
    SAME_SITE
        .matcher(setCookie)
        .results()
        .forEach(it -> params.put("sameSite", spelled(it.group(1))));
    if (!isWithinSite && !"None".equals(params.get("sameSite"))) {
      return;
    }
    params.put("url", url);
    params.put("name", cookie.getName());
    params.put("value", cookie.getValue());
    params.put("secure", cookie.getSecure());
    params.put("httpOnly", cookie.isHttpOnly());
    Optional.ofNullable(cookie.getPath()).ifPresent(path -> params.put("path", path));
    Optional.ofNullable(cookie.getDomain())
        .ifPresent(domain -> params.put("domain", domain.replaceFirst("^\\.?", ".")));
    if (cookie.getMaxAge() >= 0) {
      params.put("expires", Instant.now().getEpochSecond() + cookie.getMaxAge());
    }
    connection.await(
        connection.send(session, "Network.setCookie", params)::isDone, Deadline.CALL_MILLIS);
  }

  private static String spelled(String sameSite) {
    return sameSite.substring(0, 1).toUpperCase(Locale.ROOT)
        + sameSite.substring(1).toLowerCase(Locale.ROOT);
  }
}
