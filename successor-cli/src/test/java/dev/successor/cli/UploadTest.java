package dev.successor.cli;

import static dev.successor.cli.Pilot.APP;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Confirmations;
import dev.successor.Prepared;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.LentFile;
import dev.successor.api.Step;
import dev.successor.internal.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@NeedsContainer
class UploadTest {
  private static final String SHOW =
      """
      <p id=out></p><script>
      const show = async (files) => { for (const f of files) out.append(`[${f.name} ${f.type} ${await f.text()}]`) };
      </script>""";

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
  void binaryFormsArriveExactUpToTheLargestFile() throws IOException {
    // Control characters are the worst case, since the browser repeats a body as escaped text.
    byte[] large = new byte[LentFile.MAX_BYTES];
    byte[] noise = new byte[1 << 20];
    new Random(7).nextBytes(noise);
    Arrays.fill(large, 0, 6 << 20, (byte) 1);
    Arrays.fill(large, 6 << 20, large.length, (byte) 0xe9);
    app.page(
            "/",
            "<form method=post action=/in enctype=multipart/form-data><label>Chart <input type=file name=f></label><button>Send</button></form>")
        .on("/in", request -> PageServer.Answer.redirect("/"));
    pilot.open(
        APP,
        options().file(lend("noise", "noise.bin", noise)).file(lend("large", "large.bin", large)));

    for (String name : List.of("noise", "large")) {
      assertThat(pilot.upload("Chart", name)).contains("uploaded", name + ".bin");
      pilot.click("Send");
    }

    pilot.complete();
    assertThat(app.requests("/in"))
        .map(request -> Sha256.of(onlyPart(request.body())))
        .containsExactly(Sha256.of(noise), Sha256.of(large));
  }

  @Test
  void filesReachChoosersAndDropZonesOfEveryKind() throws IOException {
    app.page(
        "/",
        SHOW
            + """
        <label for=hidden>Styled</label><input id=hidden type=file hidden onchange=show(files)>
        <button onclick="pick()">Detached</button>
        <button onclick="setTimeout(pick, 150)">Late</button>
        <button onclick="window.showOpenFilePicker ? showOpenFilePicker() : pick()">Modern</button>
        <input type=file multiple aria-label=Several onchange=show(files)>
        <div id=zone style="padding:20px">Drop here</div><div id=host></div>
        <label style="padding:8px"><input type=file style="opacity:0;width:1px" onchange=show(files)>Wrapped</label>
        <div style="position:relative"><textarea aria-label=Message ondragenter="cover.hidden = false"></textarea>
          <div id=cover hidden style="position:absolute;inset:0" ondragover="return false"
            ondrop="show(event.dataTransfer.files); hidden = true; return false"></div></div>
        <iframe srcdoc="<input type=file aria-label=Framed onchange=parent.take(files)>"></iframe>
        <script>
        function take(files) { show(files) }
        function pick() { const i = document.createElement('input'); i.type = 'file'; i.onchange = () => show(i.files); i.click() }
        zone.addEventListener('dragover', (e) => e.preventDefault());
        zone.addEventListener('drop', (e) => { e.preventDefault(); show(e.dataTransfer.files) });
        host.attachShadow({mode: 'open'}).innerHTML = '<input type=file aria-label=Shadowed onchange=take(files)>';
        </script>""");
    pilot.open(
        APP, options().file(lend("a", "tide table.csv", "é,1")).file(lend("b", "empty", "")));

    String expected = "";
    for (String target :
        List.of(
            "Styled",
            "Detached",
            "Late",
            "Modern",
            "Drop here",
            "Shadowed",
            "Wrapped",
            "Message",
            "Framed")) {
      assertThat(pilot.upload(target, "a")).as(target).contains("uploaded");
      expected += "[tide table.csv text/csv é,1]";
      pilot.awaitText(expected);
    }
    pilot.upload("Several", "b", "a");
    pilot.awaitText("[empty ][tide table.csv");
    pilot.complete();
  }

  @Test
  void droppedFilesCanBeReadThroughItemsEntriesAndHandles() throws IOException {
    app.page(
        "/",
        SHOW
            + zones(
                """
                Item: (item) => show([item.getAsFile()]),
                Entry: (item) => item.webkitGetAsEntry()?.file((file) => show([file])),
                Later(item) {
                  const entry = item.webkitGetAsEntry();
                  if (entry?.isFile) setTimeout(() => entry.file((file) => show([file])), 50);
                },
                Handle: async (item) => show([await (await item.getAsFileSystemHandle()).getFile()]),
                """));
    pilot.open(APP, options().file(lend("a", "a.txt", "one")));

    String expected = "";
    for (String target : List.of("Item", "Entry", "Later", "Handle")) {
      assertThat(pilot.upload(target, "a")).as(target).contains("uploaded: The");
      expected += "[a.txt text/plain one]";
      pilot.awaitText(expected);
    }
  }

  @Test
  void aZoneThatOnlyLooksAtADropHasNotTakenIt() throws IOException {
    app.page(
        "/",
        SHOW
            + "<button onclick=\"held.file((file) => show([file]), (e) => out.append(e.name))\">Read</button>"
            + zones(
                """
                Kinds: (item) => item.kind,
                Folders: (item) => (window.held = item.webkitGetAsEntry())?.isDirectory,
                """));
    pilot.open(APP, options().file(lend("a", "a.txt", "one")));

    for (String target : List.of("Kinds", "Folders")) {
      assertThat(pilot.upload(target, "a")).as(target).contains("cut_short", "took no drop");
    }
    pilot.click("Read");
    pilot.awaitText("NotFoundError");
  }

  /** Returns a drop zone for each of some named functions, which is given each dropped item. */
  private static String zones(String functions) {
    return """
        <script>
        for (const [name, take] of Object.entries({%s})) {
          const zone = document.body.appendChild(document.createElement('button'));
          zone.textContent = name;
          zone.ondragover = () => false;
          zone.ondrop = (e) => { e.preventDefault(); for (const item of e.dataTransfer.items) take(item) };
        }
        </script>"""
        .formatted(functions);
  }

  @Test
  void anUploadThatDidNotTakeSaysSo() throws IOException {
    app.page(
        "/",
        """
        <button>Plain</button><input type=file aria-label=One><input type=file webkitdirectory aria-label=Folder>
        <script>document.ondragover = document.ondrop = (e) => e.preventDefault()</script>""");
    pilot.open(APP, options().file(lend("a", "a.txt", "a")).file(lend("b", "b.txt", "b")));

    assertThat(pilot.upload("Plain", "a"))
        .contains("cut_short", "took no drop")
        .doesNotContain("uploaded: The");
    assertThat(pilot.upload("One", "a", "b")).contains("only one file");
    assertThat(pilot.upload("Folder", "a")).contains("asks for a folder");
    assertThat(pilot.click("One")).contains("file_chooser_refused", "use upload", "a, b");
    assertThat(pilot.attempt(Pilot.named("One"), id -> Step.upload(id, "c")).reason().orElseThrow())
        .contains("no file is lent as c", "a, b");
  }

  @Test
  void thePageGetsNothingUntilTheUploadIsApprovedAndNothingThatChangedMeanwhile()
      throws IOException {
    app.page("/", SHOW + "<input type=file aria-label=Sheet onchange=show(files)>");
    LentFile file = lend("fares", "fares.txt", "four");
    List<String> questions = new CopyOnWriteArrayList<>();
    Confirmations approver =
        Confirmations.asking(
            (question, effect) -> {
              questions.add(question);
              write(file.path(), questions.size() == 2 ? "five" : "four");
              return questions.size() > 1;
            });
    pilot.open(APP, options().file(file).authority(approver));

    assertThat(pilot.attempt(Pilot.named("Sheet"), id -> Step.upload(id, "fares")).error())
        .contains(ErrorCode.DENIED);
    assertThat(
            pilot
                .attempt(Pilot.named("Sheet"), id -> Step.upload(id, "fares"))
                .reason()
                .orElseThrow())
        .contains("has changed since it was lent");
    assertThat(pilot.text()).doesNotContain("fares.txt");
    pilot.upload("Sheet", "fares");

    pilot.awaitText("[fares.txt text/plain four]");
    assertThat(questions).hasSize(3).containsOnly("uploading fares to button \"Sheet\"");
    assertThat(pilot.complete().effects())
        .map(EffectRecord::status)
        .startsWith(
            EffectRecord.Status.NOT_RUN, EffectRecord.Status.NOT_RUN, EffectRecord.Status.DONE);
  }

  @Test
  void aFileThatChangesAfterPrepareOpensNoRunAndSpendsNoPermit() throws IOException {
    app.page("/", "Harbour");
    LentFile file = lend("fares", "fares.txt", "four");
    Successor successor = pilot.successor;
    Prepared prepared = successor.prepare(Pilot.task(APP), options().file(file).build());
    write(file.path(), "five");

    assertThatThrownBy(() -> successor.open(prepared, prepared.permit(), folder.resolve("out")))
        .hasMessageContaining("file fares has changed");
    assertThat(
            successor
                .prepare(Pilot.task(APP), options().file(LentFile.of("fares", file.path())).build())
                .permit())
        .isNotEqualTo(prepared.permit());
    assertThat(prepared.manifest().toString())
        .contains(Sha256.of("four"))
        .doesNotContain(folder.toString());
    write(file.path(), "four");
    assertThat(
            successor
                .open(prepared, prepared.permit(), folder.resolve("out"))
                .complete("Done.")
                .isCompleted())
        .isTrue();
  }

  private RunOptions.Builder options() {
    return RunOptions.builder().site(app.as(APP));
  }

  private LentFile lend(String name, String fileName, String text) throws IOException {
    return lend(name, fileName, text.getBytes(UTF_8));
  }

  private LentFile lend(String name, String fileName, byte[] bytes) throws IOException {
    return LentFile.of(name, Files.write(folder.resolve(fileName), bytes));
  }

  private static void write(Path file, String text) {
    try {
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] onlyPart(byte[] form) {
    String text = new String(form, ISO_8859_1);
    return Arrays.copyOfRange(form, text.indexOf("\r\n\r\n") + 4, text.lastIndexOf("\r\n--"));
  }
}
