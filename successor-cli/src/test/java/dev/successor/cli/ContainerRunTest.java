package dev.successor.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Task;
import dev.successor.cli.Operator.Result;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs, with the real container and the real suppliers. Only the model is scripted. */
@Timeout(180)
@NeedsContainer
class ContainerRunTest {
  private static final String IMAGE = System.getenv("SUCCESSOR_COMPUTER_IMAGE");
  private static final String PAGE =
      """
      <body style="margin:0;background:#fff">
      <input id="box" style="width:300px;height:40px;display:block">
      <button style="width:300px;height:40px" onclick="
          echo.textContent = 'Saved ' + box.value; document.body.style.background = '#00a000';
          fetch('https://unlisted.test/beacon')">Save</button>
      <p id="echo"></p>
      """;

  @TempDir Path folder;
  private Operator operator;
  private Path output;

  @BeforeEach
  void setUp() {
    operator = new Operator(folder.resolve("home"));
    output = folder.resolve("output");
  }

  @ParameterizedTest
  @ValueSource(strings = {"responses", "vision-json", "anthropic", "gemini"})
  void modelClicksAndTypesIntoARealPage(String protocol) throws Exception {
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .act(Action.click(100, 20), Action.type("13:15 marée"))
            .act(Action.click(100, 66))
            .done("It is saved.")
            .start()) {
      List<Object> run = runCommand(inlineTask(), provider.baseUrl(), "--provider", protocol);

      Result result = operator.type(run);

      assertThat(result.exitCode()).as(result.stderr()).isZero();
      assertThat(result.stderr())
          .contains("on button \"Save\"", "refused https://unlisted.test/beacon");
      assertThat(List.of(pixel("screen-000.png"), pixel("screen-003.png")))
          .containsExactly(0xffffff, 0x00a000);
      assertThat(output.resolve("visible-text.txt")).content(UTF_8).contains("Saved 13:15 marée");
      assertThat(provider.requests()).hasSize(3);
      assertSignedAndGone(result.text("run_id"), "review");
      assertThat(operator.type(run).stderr()).contains("--attempt");
    }
  }

  @Test
  void aChatModelWorksARealPageThroughARateLimitAndGivesAPricedValue() throws Exception {
    Path schema =
        Files.writeString(
            folder.resolve("schema.json"), "{\"type\":\"object\",\"required\":[\"saved\"]}");
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .call("computer_act", "{\"operation\":\"type\",\"target\":\"t1\",\"text\":\"marée\"}")
            .raw(429, "{}")
            .call("computer_act", "{\"operation\":\"click\",\"target\":\"t2\"}")
            .call("finish", "{}")
            .call("finish", "{\"saved\": 1.50}")
            .start()) {
      Result result =
          operator.type(
              runCommand(
                  inlineTask(),
                  provider.baseUrl(),
                  "--provider",
                  "chat",
                  "--retries",
                  "1",
                  "--result-schema",
                  schema.toString(),
                  "--price",
                  "0,0,0,100",
                  "--max-cost",
                  "1"));

      assertThat(result.exitCode()).as(result.stderr()).isZero();
      assertThat(output.resolve("visible-text.txt")).content(UTF_8).contains("Saved marée");
      assertThat(Path.of(result.text("result_file"))).hasContent("{\"saved\":1.50}");
      // Four replies of 10 tokens, and the whole cap of 4,096 for the one that reported none.
      assertThat(result.text("cost")).isEqualTo("0.4136");
      assertThat(result.stderr()).contains("retry 1 of 1", "$0.001 so far");
      assertSignedAndGone(result.text("run_id"), "review");
    }
  }

  @Test
  void secretReachesItsSiteAndNothingElse() throws Exception {
    Path site = Files.createDirectory(folder.resolve("site"));
    Files.writeString(
        site.resolve("index.html"),
        "<input type=password autofocus oninput='echo.textContent = value.length + ` ` + value'><p id=echo>");
    Task task =
        Task.web("Sign in.", "https://app.test/").rights(InputRights.CONFIDENTIAL, "Ours").build();
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .act(Action.click(40, 18), Action.type("{{secret:pw}}"))
            .act(Action.readText(0))
            .done("Signed in.")
            .start()) {
      List<Object> run =
          runCommand(
              task,
              provider.baseUrl(),
              "--site",
              "https://app.test=" + site,
              "--secret",
              "pw@https://app.test=APP_PASSWORD");

      Result result = operator.withVariable("APP_PASSWORD", "marker-0451").type(run);

      assertThat(result.exitCode()).as(result.stderr()).isZero();
      assertThat(provider.requests().get(2).body())
          .contains("11 {{secret:pw}}")
          .doesNotContain("marker-0451");
      assertThat(result.stdout() + result.stderr()).doesNotContain("marker-0451");
      try (Stream<Path> files = Files.walk(folder)) {
        assertThat(files.filter(Files::isRegularFile))
            .noneSatisfy(file -> assertThat(file).content(ISO_8859_1).contains("marker-0451"));
      }
    }
  }

  @Test
  void providersErrorSurfacesAndIsNotRetried() throws Exception {
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .raw(429, "{\"error\":{\"message\":\"No quota is left.\"}}")
            .done("no")
            .start()) {
      Result result = operator.type(runCommand(inlineTask(), provider.baseUrl()));

      assertThat(result.exitCode()).isEqualTo(5);
      assertThat(result.text("error_message")).contains("429", "No quota is left.");
      assertThat(provider.requests()).hasSize(1);
      assertSignedAndGone(result.text("run_id"), "interrupted");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"signal", "stop"})
  void runInAnotherProcessIsStoppedWhileItWaitsOnItsModel(String how) throws Exception {
    var asked = new CountDownLatch(1);
    HttpServer silent =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    silent.createContext("/", exchange -> asked.countDown());
    silent.start();
    String url = "http://127.0.0.1:" + silent.getAddress().getPort() + "/v1";
    Process run = operator.spawn(folder.resolve("stderr"), runCommand(inlineTask(), url));
    try {
      asked.await();
      String runId = operator.type("list").json().at("/runs/0/run_id").asText();
      if (how.equals("signal")) {
        run.toHandle().destroy();
      } else {
        operator.type("stop", runId);
      }

      assertThat(new String(run.getInputStream().readAllBytes(), UTF_8))
          .contains("\"state\": \"stopped\"");
      assertThat(run.waitFor()).isEqualTo(4);
      assertThat(assertSignedAndGone(runId, "stopped").get("turns_reserved").asInt()).isEqualTo(1);
    } finally {
      run.destroyForcibly();
      silent.stop(0);
    }
  }

  @Test
  void doctorPassesARealImageAndSaysHowToGetAMissingOne() {
    Result healthy = operator.type("doctor", "--image", IMAGE);
    Result missing = operator.type("doctor");

    assertThat(healthy.exitCode()).isZero();
    assertThat(healthy.json().findValuesAsText("status")).hasSize(7).containsOnly("passed");
    assertThat(missing.exitCode()).isEqualTo(2);
    assertThat(missing.json().findValuesAsText("status")).startsWith("passed", "failed");
    assertThat(missing.stderr()).contains("scripts/setup");
  }

  private static Task inlineTask() {
    return Task.inline("Save the time.", PAGE)
        .rights(InputRights.SYNTHETIC, "Made for tests")
        .build();
  }

  private List<Object> runCommand(Task task, String baseUrl, String... more) throws IOException {
    Path file = Files.writeString(folder.resolve("task.json"), task.toJson().toString());
    List<Object> arguments =
        new ArrayList<>(
            List.of(file, "--image", IMAGE, "--model", "scripted", "--base-url", baseUrl));
    arguments.addAll(List.of(more));
    String permit = operator.type("prepare", arguments).text("commitment");
    arguments.addAll(0, List.of("run", "--permit", permit, "--output", output));
    return arguments;
  }

  private int pixel(String screenshot) throws IOException {
    return ImageIO.read(output.resolve(screenshot).toFile()).getRGB(900, 700) & 0xffffff;
  }

  private JsonNode assertSignedAndGone(String runId, String state) throws Exception {
    String key = operator.type("public-key").text("public_key");
    assertThat(
            operator
                .type("verify-receipt", output.resolve("signed-receipt.json"), "--source-key", key)
                .text("state"))
        .isEqualTo(state);
    JsonNode record = operator.type("show", runId).json();
    Process listing = new ProcessBuilder("docker", "ps", "--all", "--format", "{{.Names}}").start();
    assertThat(listing.getInputStream())
        .asString(UTF_8)
        .doesNotContain(record.at("/environment/container").asText());
    assertThat(listing.waitFor()).isZero();
    return record;
  }
}
