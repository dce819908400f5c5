package dev.successor.core.report;

import dev.successor.api.EffectRecord;
import dev.successor.core.record.Activity;
import dev.successor.core.record.RecordedEffect;
import dev.successor.core.record.RunEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Words and counts the requests that passed no gate. A URL is shown, and is never a link. */
final class Requests {
  private record Echo(String method, String url, boolean isRefusal) {}

  // A denied write is also listed as a refusal, and the first release listed every write again.
  private final Map<Echo, Integer> echoes = new HashMap<>();
  private long reads;
  private long refusals;

  Requests(Activity activity) {
    for (RecordedEffect effect : activity.effects()) {
      boolean isRefusal = effect.status() != EffectRecord.Status.DONE;
      if (effect.method().isPresent()) {
        var echo = new Echo(effect.method().get(), effect.url().orElseThrow(), isRefusal);
        echoes.merge(echo, 1, Integer::sum);
      }
    }
  }

  long reads() {
    return reads;
  }

  long refusals() {
    return refusals;
  }

  List<Remark> remarksOn(RunEvent.Traffic traffic) {
    List<Remark> remarks = new ArrayList<>();
    List<Phrase> answered = new ArrayList<>();
    int errors = 0;
    for (RunEvent.Fetch request : traffic.requests()) {
      var echo = new Echo(request.method(), request.url(), request.refusal().isPresent());
      Phrase what = Phrase.NONE.quote(request.method() + " " + request.url()).text(": ");
      if (echoes.getOrDefault(echo, 0) > 0) {
        echoes.merge(echo, -1, Integer::sum);
      } else if (echo.isRefusal()) {
        remarks.add(new Remark(Concern.REFUSED, what.message(request.refusal().orElseThrow())));
      } else {
        int status = request.status().orElse(0);
        answered.add(what.text(status + ", " + Words.count(request.bytes().orElse(0L), "byte")));
        errors += status >= 400 ? 1 : 0;
      }
    }
    reads += answered.size();
    refusals += remarks.size() + traffic.moreRefusals();
    if (traffic.moreRefusals() > 0) {
      String more = Words.count(traffic.moreRefusals(), "more refused request");
      remarks.add(new Remark(Concern.REFUSED, Phrase.of(more + ", only counted")));
    }
    if (!answered.isEmpty()) {
      String failed = errors > 0 ? ", " + errors + " answered with an error" : "";
      remarks.add(0, Remark.folded(Words.count(answered.size(), "read") + failed, answered));
    }
    return remarks;
  }
}
