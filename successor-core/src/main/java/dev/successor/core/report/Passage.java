package dev.successor.core.report;

import dev.successor.core.record.Intent;
import dev.successor.core.record.RecordedEffect;
import java.util.List;
import java.util.Optional;

/**
 * What the report has to say of one event.
 *
 * @param step the number of the latest action, or 0 before the first
 * @param place where in the run it is, such as "Step 3"
 * @param effect the effect that the event reserved or denied, as it was when the run ended
 */
record Passage(
    TimelineEntry entry,
    int step,
    String place,
    Optional<RecordedEffect> effect,
    List<Remark> remarks) {
  /** Returns the action, if this starts a step. */
  Optional<Intent.Act> action() {
    return effect.flatMap(each -> each.intent(Intent.Act.class));
  }

  Html link(Html html) {
    return html.element("a", place, "href", "#" + entry.anchor());
  }
}
