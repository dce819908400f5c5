package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Confirmations;
import dev.successor.Json;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.JsonObject;
import dev.successor.api.LentFile;
import dev.successor.api.Outcome;
import dev.successor.api.Site;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.Actuator;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** A task in the real JupyterLab, from the real container, checked in JupyterLab's own files. */
@Tag("long")
@Timeout(600)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_JUPYTER",
    matches = ".+",
    disabledReason = "SUCCESSOR_JUPYTER names no JupyterLab; scripts/applications installs one")
@NeedsContainer
class JupyterLabTest {
  private static final String LAB = "https://lab.test";
  private static final String TOKEN = "lab-" + UUID.randomUUID();
  private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:[1-9]\\d*+(?=/)");
  private static final String CODE =
      "import csv\nsum(int(row['crates']) for row in csv.DictReader(open('harvest.csv')))";

  @TempDir Path folder;
  private Process jupyter;

  @BeforeEach
  void startJupyter() throws IOException {
    var command = new ProcessBuilder("../scripts/jupyterlab", folder.toString());
    command.environment().put("JUPYTER_TOKEN", TOKEN);
    jupyter = command.redirectErrorStream(true).redirectOutput(log().toFile()).start();
  }

  @AfterEach
  void stopJupyter() throws InterruptedException {
    jupyter.descendants().forEach(ProcessHandle::destroyForcibly);
    jupyter.destroyForcibly().waitFor();
  }

  @Test
  void uploadsATableSumsItInACellSavesAndDownloadsTheNotebook() throws Exception {
    Path table =
        Files.writeString(folder.resolve("harvest.csv"), "farm,crates\nnorth,4127\nwest,3586\n");
    Files.writeString(Files.createDirectories(folder.resolve("work")).resolve("calc.py"), "1\n");
    List<String> questions = new CopyOnWriteArrayList<>();
    RunOptions options =
        RunOptions.builder()
            .site(Site.server(LAB, awaitAddress()).withHeader("Authorization", "token " + TOKEN))
            .file(LentFile.of("harvest", table))
            .downloads()
            .authority(Confirmations.asking((question, effect) -> questions.add(question)))
            .build();
    Task task =
        Task.web("Sum the crates in a notebook, and download it.", LAB + "/lab")
            .rights(InputRights.SYNTHETIC, "Made for tests")
            .maxTurns(300)
            .maxActions(300)
            .maxTime(Duration.ofMinutes(9))
            .build();
    Actuator browser = DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE"));

    Outcome outcome;
    try (Successor host =
            Successor.builder().home(folder.resolve("home")).actuator(browser).build();
        Session session = host.openUnattended(host.prepare(task, options), folder.resolve("run"))) {
      work(session);
      outcome = session.complete("Summed.");
      Verifier.trusting(host.publicKey()).verify(outcome.folder());
    }

    Path saved = folder.resolve("work/Untitled.ipynb");
    assertThat(folder.resolve("work/harvest.csv")).hasSameBinaryContentAs(table);
    JsonObject cell = Json.parse(Files.readAllBytes(saved)).objects("cells").get(0);
    assertThat(String.join("", cell.strings("source"))).isEqualTo(CODE);
    assertThat(cell.objects("outputs").get(0).object("data").strings("text/plain"))
        .containsExactly("7713");
    assertThat(outcome.downloads())
        .singleElement()
        .satisfies(download -> assertThat(download.path()).hasSameBinaryContentAs(saved));
    assertThat(questions)
        .anyMatch(asked -> asked.matches("a WebSocket.* wss://lab.test/api/kernels/.*"));
    assertThat(Files.readString(outcome.folder().resolve("events.jsonl")))
        .contains("socket_reserved", "socket_used", "close_code")
        .doesNotContain(TOKEN);
  }

  private void work(Session session) {
    step(session, named("Upload Files"), id -> Step.upload(id, "harvest"));
    // JupyterLab opens what it is given, over the launcher or in its place.
    await(session, control -> control.role().equals("tab") && control.name().equals("harvest.csv"));
    step(session, named("New Launcher"), Step::click);
    step(session, control -> control.name().startsWith("Python 3"), Step::click);
    await(session, control -> control.name().endsWith("| Idle"));
    step(session, control -> control.role().equals("textbox"), id -> Step.type(id, CODE));
    session.act(Action.keypress("SHIFT+ENTER"));
    while (!session.controls().toText().contains("7713")) {
      pause(session);
    }
    session.act(Action.keypress("CTRL+S"));
    step(session, named("Rename and Save").or(named("Rename")), Step::click);
    step(session, named("File"), Step::click);
    step(session, named("Download"), Step::click);
    // The first click makes a button of the file's name.
    Predicate<Control> file = control -> control.name().startsWith("calc.py");
    Control.Bounds row =
        await(session, file).all().stream().filter(file).findFirst().orElseThrow().bounds();
    session.act(Action.doubleClick(row.x() + 50, row.y() + row.height() / 2));
    await(session, file.and(control -> control.role().equals("tab")));
  }

  private static Predicate<Control> named(String name) {
    return control -> control.name().equals(name) && control.coveredBy().isEmpty();
  }

  /** Takes a step, looking again if the page has changed since it was read. */
  private static void step(
      Session session, Predicate<Control> target, Function<String, Step> step) {
    StepResult result;
    do {
      Controls seen = await(session, target);
      String id = seen.all().stream().filter(target).findFirst().orElseThrow().id();
      result = session.act(seen, step.apply(id));
    } while (result.error().equals(Optional.of(ErrorCode.STALE_OBSERVATION)));
    assertThat(result.status()).as(result.toString()).isEqualTo(ActionResult.Status.OBSERVED);
  }

  private static Controls await(Session session, Predicate<Control> wanted) {
    Controls seen = session.controls();
    for (int waits = 0; seen.all().stream().noneMatch(wanted); waits++) {
      assertThat(waits).as(seen.toText()).isLessThan(30);
      pause(session);
      seen = session.controls();
    }
    return seen;
  }

  private static void pause(Session session) {
    assertThat(session.act(Action.waitForPage()).status()).isEqualTo(ActionResult.Status.OBSERVED);
  }

  private URI awaitAddress() throws IOException, InterruptedException {
    while (true) {
      String said = Files.readString(log());
      Matcher address = ADDRESS.matcher(said);
      if (address.find()) {
        return URI.create(address.group());
      }
      assertThat(jupyter.isAlive()).as(said).isTrue();
      Thread.sleep(100);
    }
  }

  private Path log() {
    return folder.resolve("jupyter.log");
  }
}
