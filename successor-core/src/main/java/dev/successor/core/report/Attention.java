package dev.successor.core.report;

import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import java.util.List;

/** The top of the page: what went wrong, and what to do next. */
record Attention(Html html, RunFolder folder, Survey survey) {
  private static final int MAX_FINDINGS = 50;
  private static final int MAX_REPEATS = 10;

  void write() {
    JsonObject receipt = folder.receipt();
    boolean isGrave = (receipt.has("error") && !folder.stoppedAtLimit()) || survey.isAlarming();
    boolean isClear = !receipt.has("error") && survey.findings.isEmpty();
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
    if (folder.stoppedAtLimit()) {
      boolean isBound = why.startsWith("the next call may ");
      return Phrase.lead("It stopped to stay under a limit that was set for it")
          .text(isBound ? ". The next call was not made, and its figure here is a worst case" : "")
          .text(": ")
          .message(why)
          .text(" (" + code + ")");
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
    // The cap on cost is the host's and no part of the task, so raising it reopens nothing.
    boolean isCostCap =
        folder.stoppedAtLimit()
            && receipt
                .optionalString("error_message")
                .orElse("")
                .startsWith("the next call may cost");
    if ("FAILED".equals(receipt.value("cleanup"))) {
      html.element(
          "p",
          "Its browser or harness may still be running. To end it, run this with its home and journal:");
      html.element("pre", "successor recover " + runId);
    } else if (folder.stoppedAtLimit()
        && !survey.isAlarming()
        && !isCostCap
        && receipt.value("execution_context") == null) {
      html.element(
          "p",
          "To let it go further, give the task a higher limit. That makes it another task, so this run need not be reconciled.");
    } else if (survey.recordDigest.isPresent() && !folder.isOfHarness()) {
      if (isCostCap) {
        html.element("p", "Reconcile it only if you want to run it again, as with a higher cap.");
      }
      html.element(
          "p",
          "To allow the same task to run again, say what you found, with the run's home and journal:");
      html.element(
          "pre",
          "successor reconcile %s --record-digest %s --note \"WHAT YOU FOUND\""
              .formatted(runId, survey.recordDigest.get()));
    }
  }
}
