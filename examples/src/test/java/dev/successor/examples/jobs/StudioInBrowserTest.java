package dev.successor.examples.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.examples.jobs.FixtureMarket.Job;
import dev.successor.examples.jobs.ScriptedClerk.Manner;
import dev.successor.jobs.Delivery;
import dev.successor.jobs.Jobs;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Walks {@code successor serve} by keyboard in a real Chromium, on the laboratory. */
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_EVM",
    matches = ".+",
    disabledReason = OnLaboratory.NEEDS)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = OnLaboratory.NEEDS_CONTAINER)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_CHROME",
    matches = ".+",
    disabledReason = "needs SUCCESSOR_CHROME, the path of an installed Chrome")
class StudioInBrowserTest extends OnLaboratory {
  @TempDir private Path profile;
  @AutoClose private Visitor visitor;
  @AutoClose private Successor successor;
  private Process server;
  private URI url;
  private String token;

  @BeforeEach
  void openStudio() throws Exception {
    visitor = new Visitor(profile);
    successor = Successor.builder().home(home).build();
    serve(0);
    visitor.open(profile, url.toString());
    visitor.sees("#connect", "API token");
  }

  @AfterEach
  void pageHadNoFault() {
    assertThat(visitor.faults).isEmpty();
  }

  @Test
  void inEnglishAStoppedJobIsTriedAgainAndExported() throws Exception {
    visitor.photograph("en-connect");
    connect("wrong");
    visitor.sees("#problem", "not this server’s token");
    connect(token);
    admit(laboratory.assign(Manner.STUCK), "en");
    prepare();
    assertThat(visitor.evaluate("document.getElementById('start-submit').disabled").asBoolean())
        .isTrue();
    assertThat(successor.list(1)).isEmpty();
    visitor.photograph("en-permit");

    startAndStop("en", "Waiting for the model", "Stopped");
    reconcile();
    prepare();
    begin();
    visitor.sees("#tables", "equals the recomputed one");
    visitor.sees("#tables .pair > :first-child tfoot", "Larch Packing");
    visitor.sees("#levels", "Inspected");
    approveAndExport("en");

    assertThat(visitor.evaluate("localStorage.length + sessionStorage.length").asInt()).isZero();
    assertThat(visitor.evaluate("document.cookie + location.search + location.hash").asText())
        .isEmpty();
    visitor.call("Page.reload", Map.of());
    visitor.sees("#connect", "API token");
  }

  @Test
  void inFrenchAWrongLimitIsShownAndALostConnectionLosesNothing() throws Exception {
    visitor.tabTo("#fr").space();
    visitor.sees("#connect", "Jeton d’API");
    connect(token);
    admit(laboratory.assign(Manner.CARELESS), "fr");
    prepare();
    visitor.photograph("fr-permit");
    begin();
    visitor.sees("#job-state", "Interrompue");
    visitor.sees("#tables td.bad", "1 jour");
    visitor.photograph("fr-wrong");

    visitor.tabTo("#new").space();
    admit(laboratory.assign(Manner.STUCK), "fr");
    prepare();
    startAndStop("fr", "En attente du modèle", "Arrêtée");
    visitor.tabTo("#reconcile-note").type("<img src=x> vu");
    visitor.setOffline(true);
    visitor.sees("#offline", "La connexion au serveur est perdue");
    visitor.setOffline(false);
    visitor.until("!document.getElementById('offline').innerText");
    reconcile();
    visitor.sees("#assignment", "<img src=x> vu");
    prepare();
    begin();
    approveAndExport("fr");

    Files.delete(home.resolve("jobs-v0-profile.json"));
    visitor.sees("#closed", "Un profil est absent");
    visitor.tabTo("#history li:last-child button").space();
    visitor.sees("#job-state", "Interrompue");
    visitor.useDarkPhone();
    visitor.until("innerWidth === 390 && document.documentElement.scrollWidth === 390");
    visitor.photograph("fr-phone");
    visitor.tabTo("#new").space();
    visitor.until("document.getElementById('job-id').matches(':disabled')");
    visitor.setOffline(true);
    visitor.tabTo("#history li:first-child button").space();
    visitor.sees("#problem", "Aucune réponse");
    visitor.setOffline(false);
    visitor.sees("#job-state", "Approuvée");
  }

  @Test
  void pageLetsGoWhenAnotherJournalTakesOverItsPort() throws Exception {
    connect(token);
    visitor.sees("#setup", successor.publicKey());

    signal(server);
    assertThat(server.waitFor()).isZero();
    Path other = Files.createDirectory(home.resolve("other"));
    Files.copy(home.resolve("api.token"), other.resolve("api.token"));
    home = other;
    serve(url.getPort());

    visitor.sees("#problem", "Another journal answers here now");
    visitor.sees("#connect", "API token");
  }

  private void serve(int port) throws Exception {
    server = start("serve", "--port", port);
    JsonNode printed = new ObjectMapper().createParser(server.getInputStream()).readValueAsTree();
    url = URI.create(printed.get("url").asText());
    token = Files.readString(Path.of(printed.get("token_file").asText())).strip();
  }

  private void connect(String typed) throws Exception {
    visitor.tabTo("#token").type(typed);
    visitor.tabTo("#connect button").space();
  }

  private void admit(Job job, String language) throws Exception {
    visitor.tabTo("#spec").choose(job.spec());
    visitor.sees("#preview", "Far Shore Boxes");
    visitor.tabTo("#job-id").type(job.id());
    visitor.tabTo("#worker").type(job.worker());
    visitor.tabTo("#transaction").type(job.assignmentTx());
    visitor.tabTo("#admit-confirm").space();
    visitor.photograph(language + "-admit");
    visitor.tabTo("#admit-submit").space();
    visitor.sees("#job-title", job.id());
  }

  private void prepare() throws Exception {
    visitor.tabTo("#prepare-button").space();
    visitor.sees("#permission", System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
  }

  private void begin() throws Exception {
    visitor.tabTo("#start-confirm").space();
    visitor.tabTo("#start-submit").space();
  }

  private void startAndStop(String language, String waiting, String stopped) throws Exception {
    begin();
    visitor.until("document.querySelectorAll('#film img').length === 2");
    visitor.until("document.getElementById('screen').naturalWidth === 1024");
    visitor.sees("#progress", waiting);
    visitor.photograph(language + "-running");
    visitor.tabTo("#stop").space();
    visitor.sees("#job-state", stopped);
  }

  private void reconcile() throws Exception {
    visitor.tabTo("#reconcile-note").type(".");
    visitor.tabTo("#reconcile-confirm").space();
    visitor.tabTo("#reconcile-submit").space();
  }

  private void approveAndExport(String language) throws Exception {
    visitor.tabTo("#approve").space();
    visitor.tabTo("#review-note").type("OK");
    visitor.tabTo("#review-confirm").space();
    visitor.until("document.querySelectorAll('#film img').length === 4");
    visitor.photograph(language + "-review");
    visitor.tabTo("#review-submit").space();
    visitor.tabTo("#export-button").space();

    Path download = profile.resolve("reviewed-supplier-browser-delivery.json");
    await("the download", () -> Files.exists(download) && Files.size(download) > 0);
    Delivery delivery = Jobs.verify(download, Verifier.trusting(successor.publicKey()), List.of());
    visitor.sees("#exported", delivery.resultHash());
    visitor.photograph(language + "-export");
  }
}
