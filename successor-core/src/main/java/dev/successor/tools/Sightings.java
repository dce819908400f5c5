package dev.successor.tools;

import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows whether a call's target is what the model took it for. A call that names the latest
 * observation proves that the model has read it. One that names none is held to the page that had
 * been returned when it was made, and its element must have meant the same all along, since a model
 * may remember an ID without reading it again. Not thread-safe.
 */
final class Sightings {
  private static final int MAX_REMEMBERED = 20_000;

  private record Meaning(String element, String role, String name, List<String> context) {
    static Meaning of(Control control) {
      return new Meaning(control.element(), control.role(), control.name(), control.context());
    }
  }

  private final Map<String, Meaning> firstSeen = new HashMap<>();
  // Each document numbers its controls from 1.
  private final Set<String> reused = new HashSet<>();
  private @Nullable Controls latest;

  void add(Controls shown) {
    latest = shown;
    for (Control control : shown.all()) {
      Meaning before = firstSeen.get(control.id());
      if (before == null && firstSeen.size() < MAX_REMEMBERED) {
        firstSeen.put(control.id(), Meaning.of(control));
      } else if (before != null && !before.element().equals(control.element())) {
        firstSeen.put(control.id(), Meaning.of(control));
        reused.add(control.id());
      }
    }
  }

  void forgetEarlier() {
    firstSeen.clear();
    reused.clear();
  }

  Controls latest() {
    if (latest == null) {
      throw stale("the page has not been observed");
    }
    return latest;
  }

  /** Returns the controls that a call is aimed at, if its target is the one that was meant. */
  Controls require(Call call, Optional<String> target) {
    Controls shown = latest();
    Optional<String> named = Arguments.optional(call.arguments(), "observationId");
    if (named.isEmpty()) {
      target.flatMap(shown::byId).ifPresent(now -> requireSameMeaning(now, call));
    } else if (shown.id().equalsIgnoreCase(named.get())) {
      forgetEarlier();
      add(shown);
    } else {
      throw stale("that is not the latest observationId");
    }
    return shown;
  }

  private void requireSameMeaning(Control now, Call call) {
    Meaning meaning = Meaning.of(now);
    boolean wasKnown =
        call.knownPage()
            .flatMap(page -> page.byId(now.id()))
            .map(known -> Meaning.of(known).equals(meaning))
            .orElseGet(() -> !reused.contains(now.id()));
    if (!wasKnown || !meaning.equals(firstSeen.get(now.id()))) {
      throw stale(
          now.id()
              + " is not what it was when "
              + (wasKnown ? "first shown" : "this call was made")
              + ", and is now "
              + now
              + (now.context().isEmpty()
                  ? ""
                  : " in " + Results.quote(String.join(" > ", now.context()))));
    }
  }

  private static SuccessorException stale(String why) {
    return new SuccessorException(ErrorCode.STALE_OBSERVATION, why);
  }
}
