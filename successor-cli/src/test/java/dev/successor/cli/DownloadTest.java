package dev.successor.cli;

import static dev.successor.cli.Pilot.APP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.Download;
import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import dev.successor.api.LentFile;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.Secret;
import dev.successor.api.Step;
import dev.successor.docker.DockerBrowser;
import dev.successor.internal.Sha256;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import dev.successor.tools.BrowserTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@NeedsContainer
class DownloadTest {
  @TempDir Path folder;
  private final PageServer app = new PageServer();
  private Pilot pilot;

  @BeforeEach
  void setUp() {
    pilot = new Pilot(folder);
  }

  @AfterEach
  void tearDown() {
    pilot.close();
    app.close();
  }

  @Test
  void answersThatABrowserWouldSaveAreKeptExactUnderSafeNames() {
    String links = "{\"home\":\"" + app.url() + "/\"}";
    app.page(
            "/",
            """
            <a href=/named>Named</a> <a href=/fares.csv>Typed</a> <a href=/links download=links.json>Linked</a>
            <a href=/moved target=_blank>Tab</a> <a href=/chart.pdf>Chart</a> <a href=/gone download=gone.txt>Gone</a>
            <form method=post action=/dump><button>Posted</button></form>
            <button onclick="frame.src = '/dump'">Framed</button><iframe id=frame></iframe><a href=/plain>Shown</a>""")
        .on(
            "/named",
            request ->
                file(
                    "text/html",
                    "<p>",
                    "Content-Disposition",
                    "attachment; filename*=UTF-8''mar%C3%A9e%20haute.html"))
        .on("/fares.csv", request -> file("text/csv", "a,b\r\n"))
        .on("/links", request -> file("application/json", links))
        .on("/moved", request -> PageServer.Answer.redirect("/fares.csv"))
        .on("/chart.pdf", request -> file("application/pdf", "%PDF-1.4"))
        .on(
            "/dump",
            request ->
                file(
                    "application/octet-stream",
                    "",
                    "Content-Disposition",
                    "attachment; filename=dump.sql"))
        .on("/plain", request -> file("text/plain", "just words"));
    pilot.open(APP, options());

    for (String name : List.of("Named", "Typed", "Linked", "Tab", "Chart", "Posted", "Framed")) {
      assertThat(pilot.click(name)).as(name).contains("downloaded");
    }
    assertThat(pilot.click("Gone")).contains("download_refused", "error");
    pilot.click("Shown");

    assertThat(pilot.text()).contains("just words");
    List<Download> kept = pilot.complete().downloads();
    assertThat(kept)
        .map(Download::name)
        .containsExactly(
            "maree_haute.html",
            "fares.csv",
            "links.json",
            "fares-2.csv",
            "chart.pdf",
            "dump.sql",
            "dump-2.sql");
    assertThat(kept.get(2).path()).hasContent(links);
    assertThat(kept.get(3).path()).hasBinaryContent("a,b\r\n".getBytes(UTF_8));
    assertThat(app.requests("/dump")).hasSize(2);
  }

  @Test
  void blobsAndDataUrlsAreKeptEvenUnderAStrictPolicyAndRevokedAtOnce() {
    String page =
        """
        <script>
        const bytes = Uint8Array.from({length: 3000000}, (_, i) => i % 251);
        const text = 'x' + '潮'.repeat(1000000);
        function save(href, download) { Object.assign(document.createElement('a'), {href, download}).click() }
        function blob(part, type, name) { const url = URL.createObjectURL(new Blob([part], {type})); save(url, name); URL.revokeObjectURL(url) }
        </script>
        <button onclick="blob(bytes, '', 'blob.bin')">Binary</button>
        <button onclick="blob(bytes, 'text/plain', 'mislabelled.txt')">Mislabelled</button>
        <button onclick="blob(text, 'text/plain', 'text.txt')">Text</button>
        <button onclick="save('data:;base64,' + bytes.toBase64(), 'data.bin')">Base64</button>
        <a href="data:text/csv,1+1%2C100%,é" download=sum.csv>Escaped</a>
        <button onclick="window.open(window.URL.createObjectURL(new Blob(['z'], {type: 'application/zip'})))">Opened</button>""";
    app.on(
        "/",
        request ->
            PageServer.Answer.page(
                page, "Content-Security-Policy", "default-src 'none'; script-src 'unsafe-inline'"));
    Session session = pilot.open(APP, options());

    for (String name : List.of("Binary", "Mislabelled", "Text", "Base64", "Escaped", "Opened")) {
      assertThat(pilot.click(name)).as(name).contains("downloaded");
    }

    byte[] bytes = new byte[3_000_000];
    IntStream.range(0, bytes.length).forEach(i -> bytes[i] = (byte) (i % 251));
    assertThat(session.readDownload("text.txt").isTruncated()).isTrue();
    assertThatThrownBy(() -> session.readDownload("blob.bin")).hasMessageContaining("not text");
    assertThatThrownBy(() -> session.readDownload("../task.json"))
        .hasMessageContaining("no download");
    List<Download> kept = pilot.complete().downloads();
    assertThat(kept)
        .map(Download::sha256)
        .containsExactly(
            Sha256.of(bytes),
            Sha256.of(bytes),
            Sha256.of("x" + "潮".repeat(1_000_000)),
            Sha256.of(bytes),
            Sha256.of("1+1,100%,é"),
            Sha256.of("z"));
    assertThat(kept.get(4).url()).isEqualTo("data:text/csv");
  }

  @Test
  void verifyFindsADownloadThatWasChangedRemovedOrAdded() throws IOException {
    offerOneFile();
    pilot.open(APP, options());
    pilot.click("Export");
    Path file = pilot.complete().downloads().get(0).path();

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(pilot.verify().unchecked()).noneMatch(line -> line.contains("downloads"));
    Files.writeString(file.resolveSibling("more.csv"), "c");
    assertThat(pilot.verify().unchecked()).anyMatch(line -> line.contains("downloads/more.csv"));
    Files.writeString(file, "a,c");
    assertThatThrownBy(pilot::verify).hasMessageContainingAll("downloads/fares.csv", "changed");
    Files.delete(file);
    assertThatThrownBy(pilot::verify).hasMessageContainingAll("downloads/fares.csv", "missing");
  }

  @Test
  void theAuthorityJudgesADownloadAndAStopKeepsItOffTheDisk() {
    offerOneFile();
    List<String> offered = new CopyOnWriteArrayList<>();
    Authority authority =
        judging(
            effect -> {
              effect
                  .download()
                  .ifPresent(file -> offered.add(file + " from " + effect.url().orElseThrow()));
              if (offered.size() == 2) {
                pilot.successor.stop(effect.runId());
              }
              return effect.download().isPresent() && offered.size() == 1
                  ? Verdict.deny("no exports")
                  : Verdict.allow();
            });
    Session session = pilot.open(APP, options().authority(authority));

    assertThat(pilot.click("Export")).contains("download_refused", "no exports");
    pilot.attempt(Pilot.named("Export"), Step::click);

    Outcome outcome = session.complete("Done.");
    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(offered)
        .hasSize(2)
        .containsOnly("\"fares.csv\" (3 bytes) from https://app.test/fares.csv");
    assertThat(outcome.effects())
        .filteredOn(effect -> effect.kind() == EffectRecord.Kind.DOWNLOAD)
        .isNotEmpty()
        .allMatch(effect -> effect.status() == EffectRecord.Status.NOT_RUN);
    assertThat(outcome.folder().resolve("downloads")).doesNotExist();
    pilot.verify();
  }

  @Test
  void aSecretInADownloadIsHiddenFromItsNameAndFromItsReader() throws IOException {
    app.page("/", "<a href='data:,%EF%BB%BFkey=north-star-9' download=north-star-9.txt>Export</a>");
    Session session = pilot.open(APP, options().secret(Secret.of("pw", APP, "north-star-9")));

    pilot.click("Export");

    assertThat(session.readDownload("secret_pw.txt").text()).isEqualTo("key={{secret:pw}}");
    assertThat(session.act(Action.readDownload("secret_pw.txt", 4)).observation().text())
        .isEqualTo("{{secret:pw}}");
    Files.delete(pilot.complete().downloads().get(0).path());
    pilot.assertNeverStored("north-star-9");
  }

  @Test
  void anAgentUploadsAndReadsADownloadThroughTheTools() throws IOException {
    app.page(
        "/",
        "<input type=file aria-label=Sheet onchange='link.href = window.URL.createObjectURL(files[0])'><a id=link href=# download=copy.txt>Export</a>");
    LentFile file =
        LentFile.of(
            "tides", Files.writeString(folder.resolve("tides.txt"), "ebb ".repeat(1500) + "flood"));
    try (BrowserTools tools =
        BrowserTools.builder(
                pilot.successor, DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE")))
            .site(app.as(APP))
            .options(options -> options.file(file).downloads())
            .build()) {
      BinaryOperator<String> call =
          (tool, arguments) -> tools.call("computer_" + tool, arguments.replace('\'', '"')).text();

      assertThat(call.apply("start", "{'url': '" + APP + "'}"))
          .contains("tides.txt")
          .doesNotContain(folder.toString());
      assertThat(call.apply("act", "{'operation': 'upload', 'target': 't1', 'file': '/tides.txt'}"))
          .contains("never a path");
      assertThat(call.apply("act", "{'operation': 'upload', 'target': 't1', 'file': 'tides'}"))
          .contains("=\"tides.txt\"");
      assertThat(call.apply("act", "{'operation': 'click', 'target': 't2'}"))
          .contains("downloaded", "copy.txt");
      assertThat(call.apply("read", "{'download': 'copy.txt', 'page': 2}"))
          .contains("page 2 of 2", "\"flood\"");
    }
  }

  private void offerOneFile() {
    app.page("/", "<a href=/fares.csv>Export</a>")
        .on("/fares.csv", request -> file("text/csv", "a,b"));
  }

  private RunOptions.Builder options() {
    return RunOptions.builder().site(app.as(APP)).downloads();
  }

  private static PageServer.Answer file(String type, String content, String... headers) {
    return PageServer.Answer.of(200, type, content.getBytes(UTF_8), headers);
  }

  private static Authority judging(Function<Effect, Verdict> judge) {
    return new Authority() {
      @Override
      public JsonObject identity() {
        return JsonObject.builder().put("name", "a test's judge").build();
      }

      @Override
      public Verdict authorize(Effect effect) {
        return judge.apply(effect);
      }
    };
  }
}
