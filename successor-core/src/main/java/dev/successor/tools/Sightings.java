package dev.successor.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Knows whether a call's target is what the model took it for. A call that names the latest
 * observation proves that the model has read it. One that names none may have been written before
 * earlier calls were answered, so its target must have meant the same all along. Not thread-safe.
 */
final class Sightings {
  private static final int MAX_REMEMBERED = 20_000;

  private record Meaning(String element, String role, String name, List<String> context) {
    static Meaning of(Control control) {
      return new Meaning(control.element(), control.role(), control.name(), control.context());
    }
  }

  private final Map<String, Meaning> firstSeen = new HashMap<>();
  private @Nullable Controls latest;

  void add(Controls shown) {
    latest = shown;
    if (firstSeen.size() < MAX_REMEMBERED) {
      shown.all().forEach(control -> firstSeen.putIfAbsent(control.id(), Meaning.of(control)));
    }
  }

  void forgetEarlier() {
    firstSeen.clear();
  }

  Controls latest() {
    if (latest == null) {
      throw stale("the page has not been observed");
    }
    return latest;
  }

  /** Returns the controls that a call is aimed at. */
  Controls require(JsonNode arguments) {
    Controls shown = latest();
    JsonNode named = arguments.path("observationId");
    if (named.isMissingNode()) {
      shown.byId(arguments.path("target").asText()).ifPresent(this::requireSameMeaning);
    } else if (shown.id().equalsIgnoreCase(named.asText())) {
      forgetEarlier();
      add(shown);
    } else {
      throw stale("that is not the latest observationId");
    }
    return shown;
  }

  private void requireSameMeaning(Control now) {
    if (!Meaning.of(now).equals(firstSeen.get(now.id()))) {
      throw stale(
          now.id()
              + " is not what it was when first shown, and is now "
              + now
              + (now.context().isEmpty()
                  ? ""
                  : " in " + Results.quote(String.join(" > ", now.context())))
              + "; if that is what you mean, give the latest observationId");
    }
  }

  private static SuccessorException stale(String why) {
    return new SuccessorException(ErrorCode.STALE_OBSERVATION, why);
  }
}
