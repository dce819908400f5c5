package dev.successor.browser.network;

import dev.successor.api.Origin;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.internal.Require;
import dev.successor.spi.ComputerRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which source, if any, answers each URL in one run. It is fixed when the run starts. */
final class Routes {
  private final Optional<Source> inline;
  private final ReadBroker broker;
  private final Map<Origin, Source> sites = new HashMap<>();
  private final Set<Origin> hostsOwn = new HashSet<>();

  Routes(ComputerRequest computer, Transport transport, UnaryOperator<Limits> adjust) {
    Task task = computer.task();
    inline = task.html().map(InlinePage::new);
    broker =
        new ReadBroker(task.allowedUrls(), transport, new Allowance(adjust.apply(Limits.LISTED)));

    List<Site> lent = task.kind() == Task.Kind.WEB ? computer.sites() : List.of();
    var hosted = new Allowance(adjust.apply(Limits.HOSTED));
    var writes =
        new Allowance(adjust.apply(computer.files().isEmpty() ? Limits.WRITES : Limits.UPLOADS));
    var publicReads = new Allowance(adjust.apply(Limits.PUBLIC));
    Map<Origin, Origin> servers = new LinkedHashMap<>();
    lent.forEach(site -> site.server().ifPresent(server -> servers.put(site.origin(), server)));
    for (Site site : lent) {
      Origin origin = site.origin();
      Source source =
          switch (site.kind()) {
            case FOLDER -> new FolderSite(origin, site.folder().orElseThrow(), hosted);
            case SERVER, FORWARDED -> {
              var mapping = new ServerMapping(site, servers);
              AddressRule rule =
                  isPublic(site) ? AddressRule.PUBLIC : AddressRule.forServer(mapping.server());
              yield new ServerSite(mapping, rule, transport, computer.traffic(), hosted, writes);
            }
            case PUBLIC -> new PublicSite(transport, publicReads, computer.region().locale());
          };
      Require.that(sites.put(origin, source) == null, "two sites have the origin " + origin);
      if (!isPublic(site)) {
        hostsOwn.add(origin);
      }
    }
  }

  private static boolean isPublic(Site site) {
    return site.kind() == Site.Kind.PUBLIC
        || (site.kind() == Site.Kind.FORWARDED && !site.origin().isLoopback());
  }

  /** Returns the source of a URL. The host's sites come before the task's list. */
  Optional<Source> find(Url url) {
    if (inline.isPresent() && InlinePage.isAt(url)) {
      return inline;
    }
    return Optional.ofNullable(sites.get(url.origin()))
        .or(() -> broker.lists(url) ? Optional.of(broker) : Optional.empty());
  }

  /**
   * Returns the server to which a page may open a socket. No CORS guards a socket, so a stranger's
   * page could otherwise talk to the server with the run's cookies and headers.
   *
   * @param page the page's origin, unless that is opaque, and so might be a stranger's
   */
  ServerSite serverOfSocket(Url url, Optional<Origin> page) throws Refusal {
    if (!(sites.get(url.origin()) instanceof ServerSite server)) {
      throw Refusal.forbidden(
          adviceOn(url).orElse("WebSockets go only to the host's servers, and this is none"));
    }
    if (!page.map(hostsOrigins()::contains).orElseGet(this::hasNoStrangers)) {
      throw Refusal.forbidden("only a page of the host's folders and servers may open WebSockets");
    }
    return server;
  }

  /** Returns the origins of every site but those that are only read. */
  Set<Origin> hostsOrigins() {
    return sites.keySet().stream()
        .filter(origin -> !(sites.get(origin) instanceof PublicSite))
        .collect(Collectors.toUnmodifiableSet());
  }

  private boolean hasNoStrangers() {
    return broker.isEmpty() && hostsOrigins().size() == sites.size();
  }

  /** Tells whether an origin is one of the host's folders or servers. */
  boolean isHostsOwn(Origin origin) {
    return hostsOwn.contains(origin);
  }

  /** Tells whether a URL with no source is the icon that a browser asks for beside any page. */
  boolean isUnaskedIcon(Url url) {
    return url.target().equals("/favicon.ico")
        && (url.origin().equals(InlinePage.ORIGIN) || broker.listsAnyOf(url.origin()));
  }

  /** Tells whether any source takes writes. */
  boolean takesWrites() {
    return servers().findAny().isPresent();
  }

  /** Says how to lend a server whose own address a URL has. */
  Optional<String> adviceOn(Url url) {
    return servers().flatMap(server -> server.adviceOn(url).stream()).findFirst();
  }

  private Stream<ServerSite> servers() {
    return sites.values().stream().filter(ServerSite.class::isInstance).map(ServerSite.class::cast);
  }

  /** Says why a URL has no source. */
  String whyNot(Url url) {
    Optional<String> advice = adviceOn(url);
    if (advice.isPresent()) {
      return advice.get();
    }
    if (inline.isEmpty()) {
      return "the URL is not listed in the task, and its origin is not one of the host's sites";
    }
    return url.origin().equals(InlinePage.ORIGIN)
        ? "an inline task has no files but its page"
        : "the URL is not listed in the task";
  }
}
