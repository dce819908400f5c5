package dev.successor.core.report;

import dev.successor.core.record.Intent;
import dev.successor.core.record.RecordedEffect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that passed between a run and its sites, each with how it ended. */
record EffectTables(Html html, Survey survey) {
  /** What the effects of one row share. */
  private record Row(Phrase what, Phrase outcome, Concern concern, String anchor) {}

  void write() {
    table("writes", "Writes", "", effect -> effect.intent() instanceof Intent.Write);
    table(
        "sockets",
        "WebSockets",
        "Messages on an open socket can change the site, as writes do. They are counted here, and"
            + " what they said is not shown.",
        effect -> effect.intent() instanceof Intent.Socket);
    table("files", "Files", "", EffectWords::isOfFile);
  }

  private void table(String id, String heading, String caveat, Predicate<RecordedEffect> sort) {
    List<Passage> effects = survey.effects(sort);
    if (effects.isEmpty()) {
      return;
    }
    html.open("section", "id", id, "class", "panel");
    html.element("h2", heading + " (" + Words.number(effects.size()) + ")");
    if (!caveat.isEmpty()) {
      html.element("p", caveat);
    }
    html.open("table").open("thead").open("tr");
    Stream.of("When", "What", "Outcome").forEach(column -> html.element("th", column));
    html.close().close().open("tbody");
    Map<Row, List<Passage>> rows = new LinkedHashMap<>();
    effects.forEach(
        each -> rows.computeIfAbsent(rowOf(each), unused -> new ArrayList<>()).add(each));
    rows.forEach(this::row);
    html.close().close().close();
  }

  // An app that saves all the time sends one write again and again, with the time as its query.
  private Row rowOf(Passage passage) {
    EffectWords words = survey.wordsFor(passage);
    if (words.effect().intent() instanceof Intent.Write write) {
      Phrase what = Phrase.NONE.quote(write.method() + " " + write.url().split("\\?", 2)[0]);
      return new Row(what, words.outcome(), words.concern(), "");
    }
    return new Row(words.what(), words.outcome(), words.concern(), passage.entry().anchor());
  }

  private void row(Row row, List<Passage> alike) {
    Passage first = alike.get(0);
    first.link(html.constant("\n").open("tr", "class", row.concern().tone).open("td")).close();
    if (alike.size() == 1) {
      survey.wordsFor(first).what().writeTo(html.open("td")).close();
    } else {
      row.what().writeTo(html.open("td"));
      html.openFold(Phrase.of(Words.count(alike.size(), "write") + ", in full")).open("ul");
      for (Passage each : alike) {
        survey.wordsFor(each).what().writeTo(each.link(html.open("li")).text(" ")).close();
      }
      html.close().close().close().close();
    }
    row.outcome().writeTo(html.open("td")).close().close();
  }
}
