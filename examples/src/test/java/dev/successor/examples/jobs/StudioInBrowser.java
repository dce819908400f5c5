package dev.successor.examples.jobs;

import static dev.successor.examples.visitor.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Json;
import dev.successor.Verifier;
import dev.successor.examples.jobs.FixtureMarket.Job;
import dev.successor.examples.jobs.ScriptedClerk.Manner;
import dev.successor.examples.visitor.Visitor;
import dev.successor.jobs.Binding;
import dev.successor.jobs.Delivery;
import dev.successor.jobs.Jobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Walks the studio by keyboard. Each browser has a subclass. */
abstract class StudioInBrowser extends AtTheStudio {
  StudioInBrowser(Visitor visitor, String browser) {
    super(visitor, browser);
  }

  @Test
  void stoppedJobIsTriedAgainAndItsExportOutlastsAReload() throws Exception {
    visitor.tabTo("#token").type("wrong");
    press("#connect button");
    visitor.sees("#token-fault", "not this server’s token");
    visitor.isAt("#token");
    inspect("connect");
    connect();
    Job job = laboratory.assign(Manner.STUCK);
    describe(job);
    press("#admit-submit");
    prepare();
    press("#start-submit");
    visitor.sees("#start-confirm-fault", "Tick this box");
    assertThat(successor.list(1)).isEmpty();
    inspect("permit");

    begin();
    seesPictures("#run", 2);
    visitor.sees("#progress", "Waiting for the model");
    inspect("running");
    press("#stop");
    visitor.sees("#job-state", "Stopped");
    visitor.sees("#ending", "It may be billed");
    reconcile("<img src=x> seen");
    prepare();
    begin();
    visitor.sees("#tables .good", "equals the recomputed one");
    visitor.sees("#tables .pair > :first-child tfoot", "Larch Packing");
    visitor.sees("#levels", "Inspected");
    draftApproval("OK");
    seesPictures("#run", 4);
    enlargesThePicture();
    inspect("review");
    recordDecision();
    press("#export-button");
    Path download = visitor.download("job-" + job.id() + "-chain-31337-delivery.json");
    Delivery delivery = Jobs.verify(download, Verifier.trusting(successor.publicKey()), List.of());
    visitor.sees("#exported", delivery.resultHash());

    press("#fr");
    visitor.reload();
    visitor.sees("#connect", "Jeton d’API");
    assertThat(visitor.evaluate("localStorage.length + sessionStorage.length").asInt()).isZero();
    assertThat(visitor.evaluate("document.cookie + location.href").asText()).doesNotContain(token);
    connect();
    visitor.sees("#job-title", "Mission " + job.id());
    visitor.sees("#exported", delivery.resultHash());
    inspect("exported");
  }

  @Test
  void attemptOfAKilledServerIsShownDeadAndRecovered() throws Exception {
    Binding job = admitted(Manner.STUCK);
    connect();
    open(job);
    prepare();
    begin();
    seesPictures("#run", 2);
    visitor.sees("#progress", "Waiting for the model");
    visitor.seesNo("#recover");

    server.destroyForcibly().waitFor();
    visitor.sees("#offline", "The connection to the server is lost");
    serve(url.getPort());

    visitor.sees("#job-state", "Died");
    visitor.sees(listed(job), "Died");
    visitor.sees("#progress", "Nothing is running");
    visitor.sees("#ending", "It may be billed");
    visitor.seesNo("#offline, #problem");
    inspect("died");
    press("#recover-button");
    visitor.sees("#job-state", "Interrupted");
    visitor.sees("#progress", "verified gone");
    inspect("recovered");
    reconcile("Nothing was compared.");
    visitor.sees("#job-state", "Admitted");
  }

  @Test
  void resultIsWithdrawnOnlyAfterAQuestionAndTakesItsDraftWithIt() throws Exception {
    Binding job = executed(admitted(Manner.CAREFUL));
    Binding other = executed(admitted(Manner.CAREFUL));
    String draft =
        "[document.forms.review.decision.value, document.getElementById('review-note').value].join()";
    connect();
    open(job);
    press("#approve");
    recordDecision();
    visitor.sees("#review-note-fault", "A reason is required");
    visitor.isAt("#review-note[required][aria-invalid]");
    inspect("no-reason");
    visitor.type("Both agree");
    visitor.seesNo("#review-note-fault");

    open(other);
    assertThat(visitor.evaluate(draft).asText()).isEqualTo(",");
    open(job);
    assertThat(visitor.evaluate(draft).asText()).isEqualTo("approve,Both agree");
    visitor.until("!document.getElementById('review-confirm').checked");

    press("#stop");
    visitor.isAt("#keep-button");
    inspect("question");
    visitor.escape();
    visitor.seesNo("#withdraw");
    press("#stop");
    press("#keep-button");
    visitor.seesNo("#withdraw");
    assertThat(jobs.show(job.id()).revision()).isEqualTo(job.revision());
    press("#stop");
    press("#withdraw-button");
    visitor.sees("#job-state", "Withdrawn");
    visitor.sees("#ending", "The result was withdrawn");
    visitor.seesNo("#job .good");
    inspect("withdrawn");

    reconcile("Withdrawn by mistake.");
    executed(job);
    visitor.sees("#job-state", "To review");
    assertThat(visitor.evaluate(draft).asText()).isEqualTo(",");
  }

  @Test
  void refusedAdmissionNamesItsCauseAtItsField() throws Exception {
    Job other = laboratory.assign(Manner.CAREFUL);
    Job job = laboratory.assign(Manner.CAREFUL);
    String spec = Files.readString(job.spec());
    connect();
    press("#admit-submit");
    visitor.sees("#spec-fault", "A spec file is required");
    visitor.sees("#worker-fault", "is required");
    visitor.isAt("#spec");

    Path longName = Files.writeString(home.resolve("quotes_".repeat(25) + ".json"), spec);
    describe(new Job(longName, "99", job.worker(), job.assignmentTx()));
    press("#admit-submit");
    visitor.sees("#job-id-fault", "There is no job 99");
    visitor.isAt("#job-id");
    inspect("no-job");
    visitor.type(other.id());
    visitor.seesNo(".fault");
    press("#admit-submit");
    visitor.sees("#job-id-fault", "The job ID and the transaction disagree");
    press("#fr");
    visitor.sees("#job-id-fault", "a attribué la mission " + job.id());

    visitor.tabTo("#worker").type("0x12");
    press("#admit-submit");
    visitor.sees("#worker-fault", "40 chiffres hexadécimaux");
    visitor.isAt("#worker");
    visitor
        .tabTo("#spec")
        .choose(
            Files.writeString(
                home.resolve("bad.json"),
                spec.replaceFirst("\"deliveryDays\": \\d+", "\"deliveryDays\": 0")));
    visitor.sees("#spec-fault", "le champ deliveryDays doit contenir un entier de 1 à 365");

    successor.pause();
    Files.delete(home.resolve("jobs-v0-profile.json"));
    visitor.sees("#closed", "ce fichier n’existe pas");
    visitor.sees("#closed", "successor --home " + home + " unpause");
    visitor.until("document.getElementById('job-id').matches(':disabled')");
    inspect("closed");
  }

  @Test
  void slowNodeHoldsUpOnlyItsOwnJobAndAStartOutlastsAReload() throws Exception {
    Binding done = executed(admitted(Manner.CAREFUL));
    Binding job = admitted(Manner.CAREFUL);
    connect();
    open(job);
    line.stall();
    press("#prepare-button");
    visitor.sees("#prepare-pending", "Checking the chain…");
    inspect("checking");
    open(done);
    visitor.sees(listed(job), "Checking the chain…");
    draftApproval("Right");
    recordDecision();
    visitor.sees("#job-state", "Approved");
    visitor.tabTo("#export-button");

    line.cut();
    visitor.sees(listed(job), "A request failed");
    visitor.seesNo("#problem");
    visitor.isAt("#export-button");
    inspect("failed-elsewhere");
    open(job);
    visitor.sees("#problem", "HTTP status 502");
    line.mend();

    startAndReloadDuringTheCheck();
    line.cut();
    visitor.sees("#problem", "The attempt did not start");
    inspect("not-started");
    line.mend();

    startAndReloadDuringTheCheck();
    inspect("starting");
    press("#stop");
    visitor.sees("#ending", "The start was called off");
    line.mend();
    await("the stopped run", () -> successor.list(2).size() == 2);
    assertThat(jobs.show(job.id()).state()).isEqualTo(Binding.State.ADMITTED);
  }

  private void startAndReloadDuringTheCheck() throws Exception {
    prepare();
    visitor.seesNo("#problem");
    line.stall();
    begin();
    visitor.until("document.getElementById('record').textContent.includes('\"starting\": true')");
    visitor.reload();
    connect();
    visitor.sees("#job-state", "Starting");
    visitor.until("!document.getElementById('stop').disabled");
  }

  @Test
  void inFrenchAFailedAttemptStaysOnShowAndALostConnectionLosesNothing() throws Exception {
    Binding job = executed(admitted(Manner.CARELESS));
    press("#fr");
    connect();
    open(job);
    visitor.sees("#job-state", "Interrompue");
    visitor.sees("#tables td.bad", "1 jour");
    inspect("wrong");

    visitor.tabTo("#reconcile-note").type("Mauvais délai");
    press("#reconcile-confirm");
    visitor.setOffline(true);
    visitor.sees("#offline", "La connexion au serveur est perdue");
    press("#reconcile-submit");
    visitor.sees("#problem", "Aucune réponse");
    visitor.isAt("#problem");
    visitor.setOffline(false);
    visitor.seesNo("#offline");
    press("#reconcile-submit");

    visitor.sees("#attempts", "Mauvais délai");
    visitor.sees("#attempts", "La page a affiché une comparaison fausse");
    visitor.seesNo("#problem");
    press("#attempts [aria-expanded]");
    seesPictures("#attempts", 2);
    visitor.sees("#attempts td.bad", "1 jour");
    inspect("earlier");

    // The node is no model, so an attempt that asks it fails with a message of the library's.
    Path profile = home.resolve("supplier-browser-profile.json");
    Files.writeString(
        profile,
        Json.parse(Files.readAllBytes(profile)).toBuilder()
            .put("base_url", line.url())
            .build()
            .toString());
    String english = executed(job).toJson().string("error_message");
    visitor.sees("#ending", "Le service de modèle a échoué");
    assertThat(visitor.evaluate("document.body.innerText").asText()).doesNotContain(english);
    press("#ending summary");
    visitor.sees("#ending [lang=en]", english);
    inspect("provider-failed");
  }

  @Test
  void largestSpecFitsAPhoneAndThePageLetsGoOfAnotherJournal() throws Exception {
    Job largest = laboratory.market.assign(largestSpec());
    Binding job =
        executed(
            jobs.admit(largest.spec(), largest.id(), largest.worker(), largest.assignmentTx()));
    connect();
    open(job);
    visitor.sees("#tables", "1,000,000,999,999,999");
    inspect("largest");

    signal(server);
    assertThat(server.waitFor()).isZero();
    Path other = Files.createDirectory(home.resolve("other"));
    Files.copy(home.resolve("api.token"), other.resolve("api.token"));
    home = other;
    serve(url.getPort());

    visitor.sees("#token-fault", "Another journal answers here now");
    assertThat(visitor.evaluate("document.body.textContent").asText())
        .doesNotContain(largest.assignmentTx(), successor.publicKey());
  }

  @Test
  void checksOfAPageFailOnOneThatIsWrong() throws Exception {
    visitor.evaluate("document.querySelector('label[for=token]').remove()");
    visitor.evaluate("document.getElementById('token').style.width = '2000px'");

    assertThatThrownBy(visitor::audit).hasMessageContaining("label at #token");
    assertThatThrownBy(visitor::requireFit).hasMessageContaining("the page");
  }
}
