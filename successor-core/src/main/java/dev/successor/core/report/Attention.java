package dev.successor.core.report;

import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import dev.successor.core.record.RecordedEffect;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The top of the page: what went wrong, what to do next, and all that was sent to a site. */
record Attention(Html html, RunFolder folder, Survey survey) {
  private static final int MAX_FINDINGS = 50;
  private static final int MAX_REPEATS = 10;

  void write() {
    JsonObject receipt = folder.receipt();
    boolean isGrave = receipt.has("error") || survey.isAlarming();
    boolean isClear = !isGrave && survey.findings.isEmpty();
    String tone = isGrave ? "alarm" : "caution";
    html.open("section", "id", "attention", "class", "panel " + (isClear ? "clear" : tone));
    html.element("h2", isClear ? "Nothing on record needs attention" : "Needs attention");
    if (receipt.has("error")) {
      ending(receipt).writeTo(html.element("h3", "Why it ended").open("p")).close();
    }
    survey.findings.forEach(this::list);
    html.element("h3", "What to do next");
    if (receipt.has("completion_claim") || !receipt.has("error")) {
      html.open("p").text("Judge ").element("a", "the result", "href", "#result");
      html.text(" yourself: a signed record does not show that the goal was met.").close();
    }
    if (survey.steps().stream()
        .flatMap(step -> step.action().stream())
        .anyMatch(ActionWords::typesSecret)) {
      html.open("p").text("Secrets are hidden in text only, never in pictures. Look through the");
      html.text(" screenshots before you share this page or its folder.").close();
    }
    if (receipt.has("error")
        || survey.findings.containsKey(Concern.UNKNOWN)
        || survey.findings.containsKey(Concern.FAILED_WRITE)) {
      repeats();
      commands(receipt);
    }
    html.close();
  }

  private Phrase ending(JsonObject receipt) {
    String code = receipt.string("error");
    String why = receipt.optionalString("error_message").orElse("");
    if (code.equals("owner_lost") && !survey.endedTwice()) {
      return Phrase.lead("The run's process died")
          .text(", or could no longer write its record, and the run was recovered afterwards.")
          .text(" The record ends with the last thing that was saved.");
    }
    return Phrase.NONE.message(why).text(why.isEmpty() ? "" : " ").text("(" + code + ")");
  }

  private void list(Concern concern, List<Survey.Finding> findings) {
    html.element("h3", concern.heading + " (" + Words.number(findings.size()) + ")");
    html.open("ul", "class", "placed");
    for (Survey.Finding finding : findings.subList(0, Math.min(findings.size(), MAX_FINDINGS))) {
      item(finding.passage(), finding.words());
    }
    if (findings.size() > MAX_FINDINGS) {
      item(
          findings.get(MAX_FINDINGS).passage(),
          Phrase.of("The timeline has " + Words.number(findings.size() - MAX_FINDINGS) + " more."));
    }
    html.close();
  }

  private void item(Passage passage, Phrase words) {
    words.writeTo(passage.link(html.open("li")).text(" ").open("div")).close().close();
  }

  private void repeats() {
    List<Passage> sent =
        survey.effects(
            effect ->
                effect.method().isPresent() && effect.status() != EffectRecord.Status.NOT_RUN);
    html.open("p").text("Nothing resumes this run. A second one starts from the beginning");
    if (folder.isOfHarness()) {
      html.text(", and may repeat what the harness did. Look at the app first.").close();
    } else if (sent.isEmpty()) {
      html.text(". The record has no write to a site that it would repeat.").close();
    } else {
      html.text(", so it would send these again. Look at the site first.").close();
      html.open("ul", "class", "placed");
      sent.stream().limit(MAX_REPEATS).forEach(each -> item(each, survey.wordsFor(each).what()));
      if (sent.size() > MAX_REPEATS) {
        String more = Words.number(sent.size() - MAX_REPEATS) + " more, listed below.";
        item(sent.get(MAX_REPEATS), Phrase.of(more));
      }
      html.close();
    }
  }

  private void commands(JsonObject receipt) {
    String runId = receipt.string("run_id");
    if ("FAILED".equals(receipt.value("cleanup"))) {
      html.element(
          "p",
          "Its browser or harness may still be running. To end it, run this with its home and journal:");
      html.element("pre", "successor recover " + runId);
    } else if (survey.recordDigest.isPresent() && !folder.isOfHarness()) {
      html.element(
          "p",
          "To allow the same task to run again, say what you found, with the run's home and journal:");
      html.element(
          "pre",
          "successor reconcile %s --record-digest %s --note \"WHAT YOU FOUND\""
              .formatted(runId, survey.recordDigest.get()));
    }
  }

  /** Writes a table of some effects, each with how it ended. */
  void table(String id, String heading, Predicate<RecordedEffect> sort) {
    List<Passage> effects = survey.effects(sort);
    if (effects.isEmpty()) {
      return;
    }
    html.open("section", "id", id, "class", "panel");
    html.element("h2", heading + " (" + Words.number(effects.size()) + ")");
    html.open("table").open("thead").open("tr");
    Stream.of("When", "What", "Outcome").forEach(column -> html.element("th", column));
    html.close().close().open("tbody");
    for (Passage passage : effects) {
      EffectWords words = survey.wordsFor(passage);
      passage
          .link(html.constant("\n").open("tr", "class", words.concern().tone).open("td"))
          .close();
      words.what().writeTo(html.open("td")).close();
      words.outcome().writeTo(html.open("td")).close().close();
    }
    html.close().close().close();
  }
}
