package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.successor.api.Origin;
import dev.successor.api.Site;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Translates between a site as the page knows it and the server behind it. The server sees a
 * browser that came to its own address, so its host and CSRF checks work unchanged; the page sees
 * only the site's origin.
 */
final class ServerMapping {
  // These describe one connection or one encoding of the body, and neither is passed on.
  private static final Set<String> NOT_END_TO_END =
      Set.of(
          "accept-encoding",
          "alt-svc",
          "connection",
          "content-encoding",
          "content-length",
          "expect",
          "host",
          "keep-alive",
          "proxy-authenticate",
          "proxy-authorization",
          "proxy-connection",
          "te",
          "trailer",
          "transfer-encoding",
          "upgrade");

  // An absolute or scheme-relative URL up to its port, with slashes plain or as JSON escapes them.
  private static final Pattern START_OF_URL =
      Pattern.compile(
          "(?i)(https?:|wss?:)?((?:\\\\?/|\\\\u002f){2})((?:[\\w.-]++|\\[[\\da-f:]++\\])(?::\\d++)?+)(?!@)");
  private static final Pattern HAS_LINKS =
      Pattern.compile("(?i)text/[\\w.-]*html|application/(xhtml\\+xml|([\\w.-]+\\+)?json)\\b");

  private static final String URL_MARKS = "_-.:/@\\[]";
  private static final int PART_BYTES = 65_536;
  private static final int LONGEST_START_OF_URL = 300;

  private final Origin site;
  private final Origin server;
  private final List<Header> lentHeaders = new ArrayList<>();
  private final Map<Origin, Origin> serversBySite;
  private final Map<String, Origin> sitesByAuthority = new HashMap<>();

  /** Maps one site. The others are known too, since a front end and its API name each other. */
  ServerMapping(Site lent, Map<Origin, Origin> serversBySite) {
    this.site = lent.origin();
    this.server = lent.server().orElseThrow();
    lent.exposeHeaders().forEach((name, value) -> lentHeaders.add(new Header(name, value)));
    this.serversBySite = serversBySite;
    serversBySite.forEach(this::addNames);
    addNames(site, server); // last, to win where two sites share a server
  }

  private void addNames(Origin site, Origin server) {
    String port = Url.authority(server).substring(server.host().length());
    List<String> hosts =
        server.isLoopback() ? List.of("localhost", "127.0.0.1", "[::1]") : List.of(server.host());
    hosts.forEach(host -> sitesByAuthority.put(host + port, site));
  }

  Origin server() {
    return server;
  }

  /** Tells whether an origin is the server's own address, and not the one that the page knows. */
  boolean isServer(Origin origin) {
    return !origin.equals(site) && site.equals(sitesByAuthority.get(Url.authority(origin)));
  }

  /** Tells whether a request's body holds the site's origin where the server has another. */
  boolean namesSite(byte[] body) {
    return !site.equals(server) && new String(body, ISO_8859_1).contains(site.host());
  }

  String howToLend(Origin address) {
    return "Set the app's public URL to %s, or lend its server as itself: --site %s=%s"
        .formatted(site, address, server);
  }

  /** Returns a page's headers as the server should see them. */
  List<Header> toServer(List<Header> headers) {
    List<Header> mapped = new ArrayList<>();
    for (Header header : endToEnd(headers)) {
      boolean namesPage = header.is("Origin") || header.is("Referer");
      mapped.add(namesPage ? new Header(header.name(), toServer(header.value())) : header);
    }
    mapped.add(new Header("Accept-Encoding", "identity"));
    // Added here, the browser never has them, and so cannot carry them along a redirect.
    mapped.removeIf(header -> lentHeaders.stream().anyMatch(lent -> header.is(lent.name())));
    mapped.addAll(lentHeaders);
    return mapped;
  }

  // A foreign origin stays foreign, so that a forged request still fails the server's check.
  private String toServer(String url) {
    return Origin.of(url)
        .filter(origin -> serversBySite.containsKey(origin) && url.startsWith(origin.toString()))
        .map(origin -> serversBySite.get(origin) + url.substring(origin.toString().length()))
        .orElse(url);
  }

  /** Returns a server's answer as the page should see it. */
  PageResponse toPage(PageResponse response, Keeping keeping) throws Refusal {
    List<Header> headers = new ArrayList<>();
    for (Header header : endToEnd(response.headers())) {
      String value = header.is("Set-Cookie") ? cookie(header.value()) : links(header.value());
      headers.add(new Header(header.name(), value));
    }
    boolean isFile = Keeping.isAttachment(response) || keeping.keeps(response);
    // At its own address an app's links work as they are, and it may save what it is sent.
    boolean staysAsSent = isFile || site.equals(server);
    return PageResponse.of(
        response.status(), headers, staysAsSent ? response.body() : body(response));
  }

  // Many frameworks build a form's action from the Host header. Scripts and styles are left alone,
  // since a page may check their digests, and so is a range, whose offsets would shift.
  private Body body(PageResponse response) throws Refusal {
    boolean hasLinks = HAS_LINKS.matcher(response.header("Content-Type").orElse("")).lookingAt();
    if (!hasLinks || response.status() == 206) {
      return response.body();
    }
    if (response.body().stream().isPresent()) {
      response.body().stream().get().mapLinks(this::links);
      return response.body();
    }
    try (InputStream sent = response.body().open();
        var mapped = new Body.Builder()) {
      String rest = "";
      for (boolean more = true; more; ) {
        byte[] part = sent.readNBytes(PART_BYTES);
        more = part.length == PART_BYTES;
        // Latin-1 carries every byte through unchanged, whatever the document's own encoding is.
        String text = rest + new String(part, ISO_8859_1);
        int end = more ? endOfWholeLinks(text) : text.length();
        byte[] linked = links(text.substring(0, end)).getBytes(ISO_8859_1);
        mapped.add(linked, linked.length);
        rest = text.substring(end);
      }
      return mapped.build();
    } catch (IOException e) {
      throw Refusal.failed("a large body could not be read from the JVM's temporary folder");
    }
  }

  /** Returns where to cut a part of a body, so that no URL is cut before its path. */
  static int endOfWholeLinks(String text) {
    for (int end = text.length(); end > text.length() - LONGEST_START_OF_URL; end--) {
      if (end == 0) {
        return 0;
      }
      char last = text.charAt(end - 1);
      if (!Character.isLetterOrDigit(last) && URL_MARKS.indexOf(last) < 0) {
        return end;
      }
    }
    return text.length();
  }

  private String links(String text) {
    return START_OF_URL.matcher(text).replaceAll(start -> Matcher.quoteReplacement(link(start)));
  }

  private String link(MatchResult start) {
    Origin target = sitesByAuthority.get(start.group(3).toLowerCase(Locale.ROOT));
    if (target == null) {
      return start.group();
    }
    String scheme = start.group(1) == null ? "" : target.scheme() + ":";
    if (start.group().regionMatches(/* ignoreCase= */ true, 0, "ws", 0, 2)) {
      scheme = scheme.replace("http", "ws");
    }
    return scheme + start.group(2) + Url.authority(target);
  }

  /** Returns the cookies that an answer sets, as the page should have them. */
  List<String> cookies(PageResponse response) {
    return response.headers().stream()
        .filter(header -> header.is("Set-Cookie"))
        .map(header -> cookie(header.value()))
        .toList();
  }

  private String cookie(String setCookie) {
    List<String> parts = List.of(setCookie.split(";", -1));
    return Stream.concat(parts.stream().limit(1), parts.stream().skip(1).filter(this::fitsSite))
        .collect(Collectors.joining(";"));
  }

  /** Tells whether a browser would take a cookie from the site that has an attribute. */
  private boolean fitsSite(String cookieAttribute) {
    String attribute = cookieAttribute.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    if (attribute.startsWith("domain=")) {
      return ("." + site.host()).endsWith(attribute.replaceFirst("domain=\\.?", "."));
    }
    boolean needsTls = Set.of("secure", "samesite=none", "partitioned").contains(attribute);
    return !needsTls || site.scheme().equals("https") || site.isLoopback();
  }

  private static List<Header> endToEnd(List<Header> headers) {
    return headers.stream()
        .filter(Header::isWellFormed)
        .filter(header -> !NOT_END_TO_END.contains(header.name().toLowerCase(Locale.ROOT)))
        .toList();
  }
}
