package dev.successor.cli;

import static dev.successor.cli.Pilot.APP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Task;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags, with the real container and the real suppliers. Only the model is scripted. */
@Timeout(180)
@NeedsContainer
class LoanFlagsTest {
  private static final String BUTTON =
      "<body style=margin:0><button style=width:200px;height:50px onclick=\"%s\">Go</button><script>function save(part, download) { Object.assign(document.createElement('a'), {href: URL.createObjectURL(part), download}).click() }</script>";

  @TempDir Path folder;
  private final PageServer app = new PageServer();
  private Operator operator;

  @BeforeEach
  void setUp() {
    operator = new Operator(folder.resolve("home"));
  }

  @AfterEach
  void tearDown() {
    app.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"responses", "vision-json", "anthropic", "gemini"})
  void aModelUploadsAndReadsADownloadThroughEverySupplier(String protocol) throws IOException {
    app.page(
        "/",
        BUTTON.formatted("pick.click()")
            + "<input id=pick type=file hidden onchange=\"save(files[0], 'copy.txt')\">");
    Path file = Files.writeString(folder.resolve("fares.txt"), "harbour costs four");
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .act(Action.upload(50, 20, "fares"))
            .act(Action.readDownload("copy.txt", 8))
            .done("Read.")
            .start()) {
      Operator.Result result =
          operator.type(
              run(provider, "--provider", protocol, "--file", "fares=" + file, "--downloads"));

      assertThat(result.exitCode()).as(result.stderr()).isZero();
      assertThat(provider.requests().get(0).body())
          .contains("upload", "read_download", "fares.txt")
          .doesNotContain(folder.toString());
      assertThat(provider.requests().get(2).body()).contains("characters 8 to 18", "costs four");
      assertThat(Path.of(result.json().at("/downloads/0").asText())).hasSameBinaryContentAs(file);
    }
  }

  @Test
  void downloadsMayBeLargerThanTheHeapAndOneThatFillsTheDiskLeavesNoPart() throws Exception {
    app.page(
            "/",
            BUTTON.formatted(
                    "save(new Blob(Array(sizes.pop()).fill(new Blob([new Uint8Array(1e6)]))), 'large.bin')")
                + "<a href=/file style=display:block;height:50px>File</a><script>sizes = [1, 90]</script>")
        .on("/file", request -> PageServer.Answer.of(200, "application/zip", new byte[70_000_000]));
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .act(Action.click(50, 20))
            .act(Action.click(50, 20))
            .act(Action.click(50, 75))
            .done("Kept.")
            .start()) {
      List<String> command = new ArrayList<>(operator.command(run(provider, "--downloads")));
      command.add(1, "-Xmx64m");
      // Past this many KiB, the system refuses to make a file any longer.
      command.addAll(0, List.of("bash", "-c", "ulimit -f 80000 && exec \"$@\"", "bash"));
      Path log = folder.resolve("log");
      Process process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();

      assertThat(process.waitFor()).as(Files.readString(log)).isZero();
      assertThat(log).content(UTF_8).contains("was not kept: it could not be written whole");
      try (Stream<Path> kept = Files.list(folder.resolve("output/downloads"))) {
        assertThat(kept.map(file -> file.toFile().length()))
            .containsExactlyInAnyOrder(1_000_000L, 70_000_000L);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--file|fares|takes NAME=PATH",
        "--file|fares=/no/such.csv|does not exist",
        "--file|fares=/|not a regular file",
        "--file|../fares=/|never a path",
        "--totp|code@https://app.test=hunter2|never the value",
        "--totp|code@https://other.test=SEED|not a site",
        "--site-header|Authorization@https://other.test=AUTH|not a site",
        "--site-header|Host@https://app.test=AUTH|cannot be lent",
        "--load-state|/no/such.json|no such file"
      })
  void aMistakeIsNamedBeforeAnythingRuns(String flag, String value, String cause)
      throws IOException {
    Operator.Result result =
        operator.type("prepare", arguments("http://127.0.0.1:9/v1"), flag, value);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stdout() + result.stderr()).contains(cause).doesNotContain("hunter2");
  }

  @Test
  void everyLoanChangesThePermitAndNoneIsForAComputerTask() throws IOException {
    Path file = Files.writeString(folder.resolve("state.json"), "{\"cookies\":[]}");
    List<List<String>> loans =
        List.of(
            List.of("--file", "a=" + file),
            List.of("--downloads"),
            List.of("--load-state", file.toString()),
            List.of("--save-state", file.toString()),
            List.of("--secret", "a@" + APP + "=A"),
            List.of("--totp", "a@" + APP + "=A"),
            List.of("--site-header", "A@" + APP + "=A"),
            List.of());
    List<Object> web = arguments("http://127.0.0.1:9/v1");
    assertThat(loans)
        .map(loan -> operator.type("prepare", web, loan).text("commitment"))
        .doesNotHaveDuplicates();

    Files.writeString(
        folder.resolve("task.json"),
        Task.inline("Look.", "<p>")
            .rights(InputRights.SYNTHETIC, "Ours")
            .build()
            .toJson()
            .toString());
    assertThat(loans.subList(0, 4))
        .allSatisfy(
            loan ->
                assertThat(operator.type("prepare", web.subList(0, web.size() - 2), loan).stderr())
                    .contains("only for tasks of kind"));
  }

  private List<Object> arguments(String baseUrl) throws IOException {
    Path task = Files.writeString(folder.resolve("task.json"), Pilot.task(APP).toJson().toString());
    return new ArrayList<>(
        List.of(
            task,
            "--image",
            System.getenv("SUCCESSOR_COMPUTER_IMAGE"),
            "--model",
            "scripted",
            "--base-url",
            baseUrl,
            "--site",
            APP + "=" + app.url()));
  }

  private List<Object> run(ScriptedProvider provider, String... more) throws IOException {
    List<Object> arguments = arguments(provider.baseUrl());
    arguments.addAll(List.of(more));
    String permit = operator.type("prepare", arguments).text("commitment");
    arguments.addAll(0, List.of("run", "--permit", permit, "--output", folder.resolve("output")));
    return arguments;
  }
}
