package dev.successor.junit;

import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Observation;
import dev.successor.api.Point;
import dev.successor.api.Target;
import dev.successor.internal.Text;
import dev.successor.junit.Recording.Deed;
import dev.successor.junit.Recording.Scene;
import dev.successor.spi.Turn;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the first way in which a page differs from its recording, and words it for a person. */
record Drift(List<Pattern> ignored) {
  private static final int LEAD_IN = 20;

  static String targetOf(ActionResult result) {
    return result.target().map(Target::toString).orElse("");
  }

  /** Compares what is shown with what the model was shown. */
  Optional<String> before(Scene scene, Observation now) {
    return difference("the URL", scene.url(), now.url())
        .or(() -> difference("the text", scene.text(), now.text()))
        .or(
            () ->
                scene.deeds().stream()
                    .findFirst()
                    .flatMap(first -> now.controls().flatMap(it -> moved(first, it))));
  }

  /** Compares what the last batch reached with what it reached for the model. */
  Optional<String> after(List<Deed> deeds, Turn turn) {
    if (turn.refusal().isPresent()) {
      return Optional.of("the batch was refused: " + turn.refusal().get());
    }
    for (int i = 0; i < deeds.size(); i++) {
      ActionResult result = turn.results().get(i);
      if (result.status() != ActionResult.Status.OBSERVED) {
        return Optional.of(result.toString());
      }
      String recorded = deeds.get(i).target();
      if (!masked(targetOf(result)).equals(masked(recorded))) {
        return Optional.of(
            "action %s reached %s, and not %s"
                .formatted(i + 1, orNothing(targetOf(result)), orNothing(recorded)));
      }
    }
    return Optional.empty();
  }

  /** Spares a click on the wrong thing, where the right one can be seen to be elsewhere. */
  private Optional<String> moved(Deed deed, Controls controls) {
    List<Control> namesakes =
        controls.all().stream()
            .filter(it -> masked(it.toString()).equals(masked(deed.target())))
            .toList();
    return deed.action().points().stream()
        .findFirst()
        .filter(
            point ->
                !namesakes.isEmpty()
                    && namesakes.stream().noneMatch(it -> holds(it.bounds(), point)))
        .map(
            point ->
                deed.target() + " has moved from " + point + " to " + namesakes.get(0).point());
  }

  private Optional<String> difference(String what, String recorded, String shown) {
    int[] then = masked(recorded).codePoints().toArray();
    int[] now = masked(shown).codePoints().toArray();
    int at = Arrays.mismatch(then, now);
    return at < 0
        ? Optional.empty()
        : Optional.of(what + " reads " + excerpt(now, at) + ", and was " + excerpt(then, at));
  }

  private String masked(String text) {
    String masked = text;
    for (Pattern pattern : ignored) {
      masked = pattern.matcher(masked).replaceAll("");
    }
    return masked;
  }

  private static String excerpt(int[] text, int at) {
    int start = Math.max(0, at - LEAD_IN);
    return Text.quote(new String(text, start, text.length - start));
  }

  private static boolean holds(Control.Bounds bounds, Point point) {
    return point.x() >= bounds.x()
        && point.x() <= bounds.x() + bounds.width()
        && point.y() >= bounds.y()
        && point.y() <= bounds.y() + bounds.height();
  }

  private static String orNothing(String target) {
    return target.isEmpty() ? "nothing" : target;
  }
}
