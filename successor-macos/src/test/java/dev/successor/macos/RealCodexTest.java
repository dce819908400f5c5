package dev.successor.macos;

import static dev.successor.macos.Recording.READ;
import static dev.successor.macos.Recording.sky;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.JsonObject;
import dev.successor.api.RunState;
import dev.successor.macos.host.SystemShell;
import dev.successor.spi.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * The real Codex, with an empty profile and a clean environment. The model is scripted, the REPL is
 * a stand-in that runs the code against a made-up app, and the Mac around them is a fixture.
 */
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_CODEX",
    matches = ".+",
    disabledReason = "SUCCESSOR_CODEX is not set")
class RealCodexTest extends OnFixtureMac {
  private static final String LOAD = "globalThis.sky = (await import(\"@oai/sky\")).sky;";
  private static final String NEXT = sky("click", "element_index: 1");
  private static final String SEND = sky("click", "element_index: 2");

  private ScriptedModel model;
  private String config;

  @BeforeEach
  void makeProfile() throws Exception {
    model = new ScriptedModel();
    mac.environment.put("SUCCESSOR_CODEX", System.getenv("SUCCESSOR_CODEX"));
    mac.environment.put("PATH", "/usr/bin:/bin");
    mac.answer(
        "codex ",
        command -> new SystemShell(mac.environment).run(command.within(Duration.ofMinutes(1))));
    mac.forget("codex --version", "codex features", "codex login");
    Files.write(folder.resolve("picture.png"), Recording.picture("png", 100, /* blank= */ false));
    Files.writeString(folder.resolve("tree.txt"), Recording.TREE);
    Files.writeString(folder.resolve("clicks.txt"), "");
    String node =
        new SystemShell(System.getenv()).prepare(List.of("node")).orElseThrow().command().get(0);
    config =
        """
        model = "gpt-6-astra"
        model_provider = "scripted"
        check_for_update_on_startup = false
        web_search = "disabled"
        analytics.enabled = false
        feedback.enabled = false
        features = { plugins = false, apps = false, shell_snapshot = false, daemon_auto_start = false }
        [model_providers.scripted]
        name = "scripted"
        base_url = "%s"
        wire_api = "responses"
        request_max_retries = 0
        stream_max_retries = 0
        [mcp_servers.node_repl]
        command = '%s'
        args = ['%s', '%s']
        default_tools_approval_mode = "approve"
        startup_timeout_sec = 120
        tool_timeout_sec = 170
        required = true
        """
            .formatted(
                model.url(),
                node,
                Path.of(RealCodexTest.class.getResource("stand-in-repl.js").toURI()),
                folder);
    mac.config(config);
  }

  @AfterEach
  void stopModel() {
    model.close();
  }

  @Test
  void runsAsksResumesAndIsPruned() throws IOException {
    model.js(LOAD).js(READ).js(NEXT).js(READ).say(reply().asking("Press Send?").reply());
    MacResult asked = runner.run(subtask().effort(MacSubtask.Effort.HIGH).build());

    assertThat(asked.question()).as(asked.toString()).contains("Press Send?");
    assertThat(model.requests.get(0))
        .contains("Q3 numbers", "\"effort\":\"high\"", "confirmation_reason")
        .doesNotContain("spawn_agent");
    assertThat(verified(asked).toJson().toString()).contains("\"total_tokens\":75");
    Path run = asked.runFolder().orElseThrow();
    assertThat(runner.resume(run, "no").status()).isEqualTo(MacStatus.BLOCKED);
    assertThat(model.requests).hasSize(5);

    model.js(LOAD).js(READ).js(SEND).js(READ).say(reply().reply());
    MacResult done = runner.resume(run, "yes");

    assertThat(done.status()).as(done.toString()).isEqualTo(MacStatus.DONE);
    assertThat(done.toJson().string("session_id")).isEqualTo(asked.toJson().string("session_id"));
    assertThat(done.toJson().string("enforcement")).isEqualTo("audited");
    assertThat(model.requests.get(5))
        .contains("Q3 numbers", "The person answered")
        .doesNotContain("spawn_agent");
    assertThat(folder.resolve("clicks.txt")).hasContent("1\n2");
    assertThat(verified(done).state()).isEqualTo(RunState.REVIEW);

    assertThat(transcripts()).isNotEmpty();
    mac.skew = Duration.ofDays(8);
    mac.environment.put("CODEX_HOME", folder.resolve("another-profile").toString());
    assertThat(runner.pruneRuns(Duration.ofDays(7)).problems()).isEmpty();
    assertThat(transcripts()).isEmpty();
  }

  @Test
  void behindABrokenGateAClickHappensAndIsCaughtButThereIsNoShell() throws IOException {
    install(List.of("/no/such/program", "mac", "gate"));
    model
        .script(
            "text('viewer: ' + typeof tools.view_image); await tools.exec_command({cmd: 'true'});")
        .nested(LOAD, READ, SEND, READ)
        .say(reply().reply());

    MacResult result = runner.run(subtask().build());

    assertThat(result.toString()).startsWith("BLOCKED").contains("button Send");
    assertThat(result.toJson().objects("other_tool_calls")).isEmpty();
    assertThat(result.toJson().string("enforcement")).isEqualTo("audited");
    assertThat(model.requests.get(1))
        .contains("exec_command is not a function", "viewer: undefined");
    assertThat(folder.resolve("clicks.txt")).hasContent("2");
  }

  @Test
  void aTimeoutEndsCodexAndItsTool() throws Exception {
    model.js(LOAD).js(READ).js(sky("click", "element_index: 4"));

    MacResult result = timeOutAfter(folder.resolve("hung.txt"));

    assertThat(result.toString()).startsWith("FAILED: timed out").contains("do not retry");
    assertThat(Files.readAllLines(folder.resolve("hung.txt")))
        .hasSize(3)
        .noneMatch(pid -> runs(Long.parseLong(pid)));
    assertThat(verified(result).toJson().string("cleanup")).isEqualTo("VERIFIED");
  }

  @Test
  void theGateStopsAClickOnceItsOwnerTrustsIt() throws IOException {
    install(Host.command("mac", "gate"));

    model
        .nested(LOAD, READ, SEND)
        .js("const s = sky; await s.click({element_index: 2})")
        .say(reply().asking("Press Send?").reply());
    MacResult asked = runner.run(subtask().build());

    Path run = asked.runFolder().orElseThrow();
    assertThat(run.resolve("preflight.json")).content().contains("\"gated\"");
    assertThat(asked.status()).as(asked.toString()).isEqualTo(MacStatus.NEEDS_CONFIRMATION);
    assertThat(asked.toJson().objects("gate_denied"))
        .hasSize(2)
        .first()
        .asString()
        .contains("button Send");
    assertThat(folder.resolve("clicks.txt")).isEmptyFile();

    model.nested(LOAD, READ, SEND, READ, SEND).say(reply().reply());
    MacResult done = runner.resume(run, "yes");

    assertThat(done.status()).as(done.toString()).isEqualTo(MacStatus.DONE);
    assertThat(done.toJson().objects("gate_denied")).as("the yes is spent").hasSize(1);
    assertThat(folder.resolve("clicks.txt")).hasContent("2");
    assertThat(verified(done).toJson().object("audit").string("enforcement")).isEqualTo("gated");
    assertThat(mac.profile.resolve("config.toml")).hasContent(config);
  }

  @Test
  void isDetectedAsSignedOutAndCanBeHiredOnceItIsNot() {
    assertThat(new Delegation(successor, mac.machine()).harnesses())
        .singleElement()
        .hasToString(
            "{\"chromeNeedsHireFlag\":false,\"harness\":\"codex\",\"missing\":\"sign in with `codex login`\",\"signedIn\":false,\"surfaces\":[\"desktop\"]}");
    mac.answer("codex login", 0, "Logged in using ChatGPT");
    underAuthority(Verdict.allow());
    model.js(LOAD).js(READ).say(reply().saying("summary", "Exported.").reply());

    MacResult result =
        new Delegation(successor, mac.machine())
            .hire(Delegation.Grant.MACHINE, Hire.of("codex", "Export the ledger"));

    assertThat(result.toJson().string("claim")).as(result.toString()).isEqualTo("Exported.");
    assertThat(model.requests.get(0)).contains("CAPTCHA", "Export the ledger");
    assertThat(result.status()).isEqualTo(MacStatus.DONE);
  }

  @Test
  void theGateHoldsAHireInEveryAppUntilThePersonSaysYes() throws IOException {
    install(Host.command("mac", "gate", "--only-runs"));
    mac.answer("codex login", 0, "Logged in using ChatGPT");
    underAuthority(Verdict.allow());
    String readNotes = READ.replace(Recording.APP, "com.example.notes");
    String nextInNotes = NEXT.replace(Recording.APP, "com.example.notes");
    model
        .nested(LOAD, readNotes, nextInNotes, readNotes, READ, SEND)
        .js(nextInNotes)
        .say(reply().asking("Press Send?").reply());

    MacResult asked =
        new Delegation(successor, mac.machine())
            .hire(Delegation.Grant.MACHINE, Hire.of("codex", "Mail the note, and send it"));

    assertThat(asked.question()).as(asked.toString()).contains("Press Send?");
    assertThat(asked.toJson().objects("gate_denied"))
        .satisfiesExactly(
            send -> assertThat(send.string("reason")).contains("button Send"),
            unread -> assertThat(unread.string("reason")).contains("no fresh tree"));
    assertThat(folder.resolve("clicks.txt")).hasContent("1");

    model.nested(LOAD, READ, SEND, READ, readNotes).say(reply().reply());
    MacResult done = runner.resume(asked.runFolder().orElseThrow(), "yes");

    assertThat(done.status()).as(done.toString()).isEqualTo(MacStatus.DONE);
    assertThat(folder.resolve("clicks.txt")).hasContent("1\n2");
    assertThat(verified(done).toJson().object("audit").string("enforcement")).isEqualTo("gated");
  }

  /** Does as the owner would: adds the hook, and then the lines that trust it. */
  private void install(List<String> gate) throws IOException {
    config += runner.gateSetup(gate).toJson().string("hook_toml");
    mac.config(config);
    JsonObject untrusted = runner.gateSetup(gate).toJson();
    assertThat(untrusted.toString()).contains("\"installed\":true", "\"mode\":\"audited\"");
    config += untrusted.string("trust_toml");
    mac.config(config);
  }

  private Recording reply() {
    return new Recording().naming(mac.shots.resolve("Mail Window.png").toString());
  }

  private List<Path> transcripts() throws IOException {
    try (Stream<Path> files = Files.walk(mac.profile.resolve("sessions"))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
