package dev.successor.browser.chromium;

import dev.successor.api.Origin;
import dev.successor.browser.devtools.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The documents and workers that exist, and whose they are. Thread-safe. */
final class Realms {
  private static final int MAX_TRACKED = 20_000;

  private final Consumer<Realm> whenGone;
  private final Map<Key, Realm> realms = new HashMap<>();
  private final Map<String, String> parentSessions = new HashMap<>();
  private final Map<String, String> topFramesBySession = new HashMap<>();
  private final Map<String, String> parentFrames = new HashMap<>();
  private final Map<String, String> domainsByHost = new HashMap<>();

  private record Key(String session, int id) {}

  Realms(Consumer<Realm> whenGone) {
    this.whenGone = whenGone;
  }

  /** Returns the realm that an event names at a pointer, unless that is an isolated world. */
  synchronized Optional<Realm> of(Event event, String pointer) {
    return Optional.ofNullable(
        realms.get(new Key(event.session(), event.params().at(pointer).asInt())));
  }

  /** Returns the origin of the document in a frame, unless that is opaque or unknown. */
  private Optional<Origin> originOf(String frame) {
    return realms.values().stream()
        .filter(realm -> realm.frame().equals(frame))
        .findAny()
        .flatMap(Realm::origin);
  }

  synchronized boolean isTopFrame(String frame) {
    return topFramesBySession.containsValue(frame);
  }

  /** Tells whether a page's origin and another have one scheme and one registrable domain. */
  synchronized boolean isSameSite(Origin page, Origin other) {
    String domain = domainsByHost.getOrDefault(page.host(), page.host());
    return page.scheme().equals(other.scheme()) && ("." + other.host()).endsWith("." + domain);
  }

  /** Tells whether a realm, and each document around it, is of one site with an origin. */
  synchronized boolean isWithinSite(Realm realm, Origin site) {
    List<Optional<Origin>> chain = new ArrayList<>(List.of(realm.origin()));
    String frame = realm.frame().isEmpty() ? topFrameOver(realm.session()) : realm.frame();
    for (;
        !frame.isEmpty() && chain.size() < MAX_TRACKED;
        frame = parentFrames.getOrDefault(frame, "")) {
      chain.add(originOf(frame));
    }
    return chain.stream().allMatch(page -> page.filter(it -> isSameSite(it, site)).isPresent());
  }

  void on(Event event) {
    update(event).forEach(whenGone);
  }

  private synchronized List<Realm> update(Event event) {
    String session = event.session();
    switch (event.method()) {
      case "Runtime.executionContextCreated" -> add(event);
      case "Runtime.executionContextDestroyed" -> {
        String id = event.text("/executionContextUniqueId");
        return remove(realm -> realm.uniqueId().equals(id));
      }
      case "Runtime.executionContextsCleared" -> {
        return remove(realm -> realm.session().equals(session));
      }
      case "Target.attachedToTarget" -> {
        if (event.text("/targetInfo/type").equals("page")) {
          put(topFramesBySession, event.id("/sessionId"), event.id("/targetInfo/targetId"));
        } else {
          put(parentSessions, event.id("/sessionId"), session);
        }
      }
      case "Target.detachedFromTarget" -> {
        return detach(event.text("/sessionId"));
      }
      case "Page.frameAttached" ->
          put(parentFrames, event.id("/frameId"), event.id("/parentFrameId"));
      case "Page.frameDetached" -> parentFrames.remove(event.text("/frameId"));
      case "Page.frameNavigated" -> {
        // Only the browser has the list of public suffixes.
        String domain = event.id("/frame/domainAndRegistry");
        Origin.of(event.text("/frame/url"))
            .filter(unused -> !domain.isEmpty())
            .ifPresent(origin -> put(domainsByHost, origin.host(), domain));
      }
      default -> {}
    }
    return List.of();
  }

  private void add(Event event) {
    String frame = event.id("/context/auxData/frameId");
    if (frame.isEmpty() || event.params().at("/context/auxData/isDefault").asBoolean()) {
      // A worker has its script's URL here.
      Optional<Origin> origin = Origin.of(event.text("/context/origin").replaceFirst("^blob:", ""));
      put(
          realms,
          new Key(event.session(), event.params().at("/context/id").asInt()),
          new Realm(event.session(), event.id("/context/uniqueId"), frame, origin));
    }
  }

  // The workers of a closed tab or worker are not each announced as gone.
  private List<Realm> detach(String session) {
    parentSessions.remove(session);
    topFramesBySession.remove(session);
    List<Realm> gone = new ArrayList<>(remove(realm -> realm.session().equals(session)));
    for (String child : List.copyOf(parentSessions.keySet())) {
      if (session.equals(parentSessions.get(child))) {
        gone.addAll(detach(child));
      }
    }
    return gone;
  }

  private List<Realm> remove(Predicate<Realm> isGone) {
    List<Realm> gone = realms.values().stream().filter(isGone).toList();
    realms.values().removeIf(isGone);
    return gone;
  }

  /** Returns the top frame of a worker's tab, or nothing for a shared worker. */
  private String topFrameOver(String worker) {
    String session = worker;
    for (int depth = 0; depth < MAX_TRACKED && parentSessions.containsKey(session); depth++) {
      session = parentSessions.get(session);
    }
    return topFramesBySession.getOrDefault(session, "");
  }

  private static <K, V> void put(Map<K, V> map, K key, V value) {
    if (map.size() >= MAX_TRACKED) {
      throw Deadline.failure("it reported more frames and workers than its pages can have");
    }
    map.put(key, value);
  }
}
