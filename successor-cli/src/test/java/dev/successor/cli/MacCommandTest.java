package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The Mac commands where there is no Mac. No PATH is given, so no real harness can be found. */
@DisabledOnOs(value = OS.MAC, disabledReason = "it tests what is said off macOS")
class MacCommandTest {
  private static final List<String> RUN =
      List.of("mac", "run", "--app", "com.example.mail", "--goal", "Look", "--done", "Seen");
  private static final String STREAM =
      """
      {"type":"thread.started","thread_id":"01900000-0000-7000-8000-000000000001"}
      {"type":"item.completed","item":{"id":"a","type":"mcp_tool_call","server":"cua_repl","tool":"js","status":"completed",\
      "arguments":{"code":"var app = await cua.getApp('com.example.mail')"},"result":{"content":[{"type":"text","text":"0 button Send"}]}}}
      {"type":"item.completed","item":{"id":"b","type":"mcp_tool_call","server":"cua_repl","tool":"js","status":"completed",\
      "arguments":{"code":"await app.click(0); await app.getAXState()"},"result":{"content":[{"type":"text","text":"0 text Sent"}]}}}
      {"type":"item.completed","item":{"id":"c","type":"agent_message","text":"{\\"status\\":\\"needs_confirmation\\",\\"summary\\":\\"\\",\
      \\"question\\":\\"Delete it?\\",\\"confirmation_reason\\":\\"delete\\",\\"observed_before\\":\\"\\",\\"observed_after\\":\\"\\",\
      \\"evidence\\":[],\\"actions_taken\\":[],\\"reason\\":\\"\\"}"}}
      {"type":"turn.completed"}
      """;

  @TempDir Path folder;
  private Operator operator;

  @BeforeEach
  void sitDown() {
    operator = new Operator(folder.resolve("home")).withVariable("HOME", folder.toString());
  }

  @Test
  void auditsAStreamHoweverItWasSaved() throws IOException {
    String windows = "\uFEFF" + STREAM.replace("\n", "\r\n\r\n");
    for (byte[] saved :
        List.of(STREAM.getBytes(UTF_8), windows.getBytes(UTF_8), windows.getBytes(UTF_16LE))) {
      Path events = Files.write(folder.resolve("events.jsonl"), saved);

      assertThat(operator.type("mac", "audit", events, "--preapproved", "Send it").exitCode())
          .isEqualTo(3);
      assertThat(operator.type("mac", "audit", events, "--preapproved", "Do not send").exitCode())
          .isEqualTo(4);
      assertThat(operator.type("mac", "audit", events, "--app", "com.example.bank").text("reason"))
          .contains("the target is");
    }
    assertThat(
            operator
                .type("mac", "audit", Files.writeString(folder.resolve("empty"), ""))
                .exitCode())
        .isEqualTo(5);
    assertThat(operator.type("mac", "audit", folder.resolve("missing")).exitCode()).isEqualTo(2);
    assertThat(folder.resolve("home")).doesNotExist();
  }

  @Test
  void saysPlainlyThatThisIsNoMac() {
    for (List<String> command :
        List.of(
            List.of("mac", "preflight", "--live"),
            List.of("mac", "resolve-app", "Mail"),
            List.of("mac", "approvals", "plan"),
            List.of("mac", "observe", "--bundle-id", "com.example.mail"),
            List.of("delegate", "hire", "codex", "--brief", "Look"))) {
      Operator.Result result = operator.type(command);

      assertThat(result.exitCode()).as(command.toString()).isEqualTo(2);
      assertThat(result.stderr()).contains("this is not macOS");
    }
    assertThat(operator.type(RUN).exitCode()).isEqualTo(4);
    assertThat(operator.type("harnesses").text("detected")).isEqualTo("false");
    assertThat(operator.type("delegate", "card").json().get("card").isNull()).isTrue();
  }

  @Test
  void refusesWhatCannotBeDone() {
    assertThat(operator.type("mac", "resume", "--run-dir", folder, "--answer", "yes").exitCode())
        .isEqualTo(1);
    assertThat(operator.type("mac", "approvals", "add", "--bundle-id", "com.example.mail").stderr())
        .contains("--yes");
    assertThat(operator.type("mac", "approvals", "inspect").exitCode()).isZero();
    assertThat(operator.type(RUN, "--effort", "max").stderr()).contains("low, medium, high, xhigh");
    assertThat(operator.type(RUN, "--timeout", 0).exitCode()).isEqualTo(2);
    assertThat(operator.type(RUN, "--skip-preflight").text("error"))
        .isEqualTo("harness_unavailable");
    assertThat(operator.type("mac", "prune-runs", "--keep-days", -1).exitCode()).isEqualTo(2);
  }

  @Test
  void theOwnersSwitchIsKept() {
    assertThat(operator.type("delegate", "off").text("appliesTo")).isEqualTo("next_session");
    assertThat(operator.type("harnesses").text("harnessDelegation")).isEqualTo("false");
    operator.type("delegate", "on");
    assertThat(operator.type("harnesses").text("harnessDelegation")).isEqualTo("true");
  }

  @Test
  @Timeout(120)
  void aLaunchIsListedRecoveredAndVerifiedLikeAnyRun() throws Exception {
    Path standIn =
        Files.writeString(
            folder.resolve("stand-in"),
            "#!/bin/sh\n/bin/cat > ../../prompt\nexec /bin/sleep 110\n");
    Files.setPosixFilePermissions(standIn, PosixFilePermissions.fromString("rwx------"));
    operator.withVariable("SUCCESSOR_CODEX", standIn.toString());
    Process runner =
        operator.spawn(
            folder.resolve("stderr"),
            RUN,
            "--skip-preflight",
            "--run-root",
            folder.resolve("runs"));
    while (folder.resolve("prompt").toFile().length() == 0) {
      Thread.sleep(20);
    }
    runner.destroyForcibly().waitFor();

    String runId = operator.type("list").json().at("/runs/0/run_id").asText();
    Operator.Result recovered = operator.type("recover", runId);

    assertThat(recovered.text("error")).isEqualTo("owner_lost");
    assertThat(operator.type("show", runId).text("cleanup")).isEqualTo("VERIFIED");
    String key = operator.type("public-key").json().elements().next().asText();
    assertThat(operator.type("verify", recovered.text("output"), "--source-key", key).exitCode())
        .isZero();
  }

  @Test
  void theGateDeniesWhatItCannotJudgeAndStillExitsWithZero() throws Exception {
    String click =
        "{\"tool_name\":\"mcp__node_repl__js\",\"cwd\":\"/\",\"tool_input\":{\"code\":\"await sky.click({app:'a.b',element_index:1})\"}}";

    assertThat(gate(click)).contains("\"deny\"", "no fresh tree");
    assertThat(gate(click, "--only-runs")).isEmpty();
    assertThat(gate("not JSON", "--only-runs")).contains("\"deny\"");
  }

  @Test
  void serveListsHarnessesOnlyForItsToken() throws Exception {
    Process server = operator.spawn(folder.resolve("stderr"), "serve", "--port", 0);
    try {
      JsonNode address = new ObjectMapper().readTree(server.getInputStream());
      var request =
          HttpRequest.newBuilder(
              URI.create(address.get("url").asText()).resolve("/v1/browser/harnesses"));
      HttpClient client = HttpClient.newHttpClient();

      assertThat(client.send(request.build(), BodyHandlers.discarding()).statusCode())
          .isEqualTo(401);
      request.header(
          "Authorization",
          "Bearer " + Files.readString(Path.of(address.get("token_file").asText())).strip());
      assertThat(client.send(request.build(), BodyHandlers.ofString()).body())
          .isEqualTo("{\"detected\":false,\"harnesses\":[],\"schemaVersion\":1}");
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void mcpHasTheReaderOnlyWhenAskedTo() throws Exception {
    assertThat(callReader("--desktop")).contains("\"isError\":true", "this is not macOS");
    assertThat(callReader()).contains("\"error\":{").doesNotContain("macOS");
  }

  private String callReader(String... flags) throws Exception {
    Process server = operator.spawn(folder.resolve("stderr"), "mcp", List.of(flags));
    try (var requests = new PrintWriter(server.getOutputStream(), true, UTF_8);
        var answers = server.inputReader(UTF_8)) {
      requests.println(
          """
          {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18",\
          "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}""");
      assertThat(answers.readLine()).contains("serverInfo");
      requests.println(
          """
          {"jsonrpc":"2.0","method":"notifications/initialized"}
          {"jsonrpc":"2.0","id":2,"method":"tools/call",\
          "params":{"name":"desktop_observe","arguments":{"bundleId":"com.example.mail"}}}""");
      return answers.readLine();
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  private String gate(String event, String... flags) throws Exception {
    Process gate = operator.spawn(folder.resolve("stderr"), "mac", "gate", List.of(flags));
    try (OutputStream in = gate.getOutputStream()) {
      in.write(event.getBytes(UTF_8));
    }
    String answer = new String(gate.getInputStream().readAllBytes(), UTF_8);
    assertThat(gate.waitFor()).isZero();
    return answer;
  }
}
