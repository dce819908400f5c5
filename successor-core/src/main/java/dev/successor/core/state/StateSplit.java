package dev.successor.core.state;

import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
import dev.successor.api.Site;
import dev.successor.spi.BrowserState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A saved state, divided into what is for a run's sites and what is not. What was saved at a
 * server's own address, as by Playwright, counts as that of the site which the server is lent as.
 */
record StateSplit(BrowserState lent, BrowserState rest) {
  static StateSplit of(BrowserState state, List<Site> sites) {
    Map<List<String>, JsonObject> cookies = new LinkedHashMap<>();
    List<JsonObject> otherCookies = new ArrayList<>();
    for (JsonObject cookie : state.exposeCookies()) {
      String domain = cookie.string("domain");
      List<Site> behind = sites.stream().filter(site -> isServersHost(domain, site)).toList();
      if (sites.stream().anyMatch(site -> covers(domain, site.origin().host()))) {
        cookies.put(identity(cookie), cookie);
      } else if (behind.isEmpty()) {
        otherCookies.add(cookie);
      } else {
        behind.stream()
            .map(site -> cookie.toBuilder().put("domain", site.origin().host()).build())
            .forEach(moved -> cookies.putIfAbsent(identity(moved), moved));
      }
    }
    Map<Origin, JsonObject> origins = new LinkedHashMap<>();
    List<JsonObject> otherOrigins = new ArrayList<>();
    for (JsonObject storage : state.exposeOrigins()) {
      Origin origin = Origin.parse(storage.string("origin"));
      Optional<Origin> behind =
          sites.stream().filter(site -> isServer(origin, site)).map(Site::origin).findFirst();
      if (sites.stream().anyMatch(site -> site.origin().equals(origin))) {
        origins.put(origin, storage);
      } else if (behind.isEmpty()) {
        otherOrigins.add(storage);
      } else {
        origins.putIfAbsent(
            behind.get(), storage.toBuilder().put("origin", behind.get().toString()).build());
      }
    }
    return new StateSplit(
        BrowserState.of(List.copyOf(cookies.values()), List.copyOf(origins.values())),
        BrowserState.of(otherCookies, otherOrigins));
  }

  private static boolean covers(String domain, String host) {
    return domain.startsWith(".") ? ("." + host).endsWith(domain) : host.equals(domain);
  }

  private static boolean isServersHost(String domain, Site site) {
    boolean isLoopback = Origin.of("http://" + domain).filter(Origin::isLoopback).isPresent();
    return site.server()
        .filter(server -> covers(domain, server.host()) || (isLoopback && server.isLoopback()))
        .isPresent();
  }

  private static boolean isServer(Origin origin, Site site) {
    return isServersHost(origin.host(), site)
        && site.server().orElseThrow().port() == origin.port();
  }

  private static List<String> identity(JsonObject cookie) {
    return Stream.of("name", "domain", "path", "partitionKey")
        .map(field -> cookie.optionalString(field).orElse(""))
        .toList();
  }
}
