package dev.successor.examples.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.successor.Successor;
import dev.successor.examples.jobs.FixtureMarket.Job;
import dev.successor.examples.jobs.ScriptedClerk.Manner;
import dev.successor.examples.visitor.Visitor;
import dev.successor.jobs.Binding;
import dev.successor.jobs.Jobs;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/**
 * Gives each test {@code successor serve} on the laboratory, and an operator's steps at its page.
 */
abstract class AtTheStudio extends OnLaboratory {
  final Visitor visitor;
  @AutoClose Successor successor;
  @AutoClose SlowLine line;
  Jobs jobs;
  Process server;
  URI url;
  String token;
  private final Path pictures;

  AtTheStudio(Visitor visitor, String browser) {
    this.visitor = visitor;
    this.pictures = Path.of("target", "studio", browser);
  }

  @BeforeEach
  void openStudio() throws Exception {
    line = new SlowLine(laboratory.node.url());
    Files.writeString(
        home.resolve("jobs-v0-profile.json"),
        laboratory.market.profile().toBuilder().put("rpc_url", line.url()).build().toString());
    successor = Successor.builder().home(home).build();
    jobs = Jobs.of(successor);
    serve(0);
    visitor.open(url);
    visitor.sees("#connect", "API token");
  }

  @AfterEach
  void pageHadNoFault() throws Exception {
    visitor.setOffline(false);
    visitor.resize(Visitor.DESKTOP);
    assertThat(visitor.takeFaults()).isEmpty();
  }

  void serve(int port) throws Exception {
    server = start("serve", "--port", port);
    JsonNode printed = new ObjectMapper().createParser(server.getInputStream()).readValueAsTree();
    url = URI.create(printed.get("url").asText());
    token = Files.readString(Path.of(printed.get("token_file").asText())).strip();
  }

  /** Admits a job without the page. */
  Binding admitted(Manner firstAttempt) throws Exception {
    Job job = laboratory.assign(firstAttempt);
    return jobs.admit(job.spec(), job.id(), job.worker(), job.assignmentTx());
  }

  /** Runs an attempt without the page. */
  Binding executed(Binding job) {
    return jobs.execute(job.id(), jobs.prepare(job.id()).permit());
  }

  void press(String selector) throws Exception {
    visitor.tabTo(selector).space();
  }

  void connect() throws Exception {
    visitor.tabTo("#token").type(token);
    press("#connect button");
    visitor.sees("#setup", successor.publicKey());
  }

  static String listed(Binding job) {
    return "#history [data-item='" + job.id() + "']";
  }

  void open(Binding job) throws Exception {
    press(listed(job));
    visitor.sees("#job-title", " " + job.toJson().string("job_id"));
    visitor.sees("#assignment", job.toJson().object("observation").string("spec_hash"));
  }

  void describe(Job job) throws Exception {
    visitor.tabTo("#spec").choose(job.spec());
    visitor.sees("#spec-name", job.spec().getFileName().toString());
    visitor.tabTo("#job-id").type(job.id());
    visitor.tabTo("#worker").type(job.worker());
    visitor.tabTo("#transaction").type(job.assignmentTx());
    press("#admit-confirm");
  }

  void prepare() throws Exception {
    press("#prepare-button");
    visitor.sees("#permission", System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
  }

  void begin() throws Exception {
    press("#start-confirm");
    press("#start-submit");
  }

  void seesPictures(String region, int count) throws Exception {
    visitor.until("document.querySelectorAll('" + region + " .film img').length === " + count);
    visitor.until("document.querySelector('" + region + " .screen').naturalWidth === 1024");
  }

  void enlargesThePicture() throws Exception {
    visitor.resize(Visitor.PHONE);
    press("#run [data-size]");
    visitor.until("document.querySelector('#run .screen').clientWidth >= 1000");
    visitor.until("document.documentElement.scrollWidth <= innerWidth");
    press("#run [data-size]");
    visitor.until("document.querySelector('#run .screen').clientWidth < innerWidth");
    visitor.resize(Visitor.DESKTOP);
  }

  void reconcile(String note) throws Exception {
    visitor.tabTo("#reconcile-note").type(note);
    press("#reconcile-confirm");
    press("#reconcile-submit");
    visitor.sees("#attempts", note);
  }

  void draftApproval(String reason) throws Exception {
    press("#approve");
    visitor.tabTo("#review-note").type(reason);
  }

  void recordDecision() throws Exception {
    press("#review-confirm");
    press("#review-submit");
  }

  /** Checks the page as it stands in both languages and at both widths. */
  void inspect(String state) throws Exception {
    String spoken = visitor.evaluate("document.documentElement.lang").asText();
    for (String language : spoken.equals("en") ? List.of("fr", "en") : List.of("en", "fr")) {
      // Not by keyboard, which would move the focus and cannot leave a dialog.
      visitor.evaluate("document.getElementById('" + language + "').click()");
      for (int width : List.of(Visitor.PHONE, Visitor.DESKTOP)) {
        visitor.resize(width);
        visitor.requireFit();
        if (Boolean.getBoolean("successor.pictures")) {
          visitor.photograph(pictures.resolve(state + "-" + language + "-" + width + ".png"));
        }
        // The audit is slow, so each language has it at one width.
        if (language.equals("fr") == (width == Visitor.PHONE)) {
          visitor.audit();
        }
      }
    }
  }
}
