package dev.successor.macos;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.internal.Sha256;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runner around a shell script that replays a stream in Codex's place. */
class RunnerTest extends OnFixtureMac {
  @Test
  void aRunLeavesItsRecordsAndAReceiptWithNoContent() throws IOException {
    mac.replay(mac.read().click(1).read());

    MacResult result = runner.run(subtask().allow("click").model("m2").build());

    assertThat(result.status()).as(result.toString()).isEqualTo(MacStatus.DONE);
    Path run = result.runFolder().orElseThrow();
    assertThat(run.getFileName().toString()).matches("\\d{8}-\\d{6}-open-the-draft-q3-numbers");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(run)))
        .isEqualTo("rwx------");
    assertThat(run.resolve("prompt.txt"))
        .hasSameBinaryContentAs(run.resolve("brief.md"))
        .content(UTF_8)
        .contains("Forbidden: none stated");
    assertThat(run.resolve("arguments.txt"))
        .content()
        .contains("--disable\nshell_tool", "agents.enabled=false", "read-only", "--model=m2")
        .doesNotContain("--enable");
    assertThat(result.toJson().strings("evidence"))
        .containsExactly(run.resolve("shots/t1-evidence-01-Mail-Window.png").toString());
    assertThat(result.toJson().string("enforcement")).isEqualTo("audited");

    RunRecord record = verified(result);
    assertThat(record.state()).isEqualTo(RunState.REVIEW);
    assertThat(record.toJson().strings("test_doubles")).containsExactly("actuator");
    assertThat(record.toJson().object("audit").string("result_sha256"))
        .isEqualTo(Sha256.of(Files.readAllBytes(run.resolve("result.json"))));
    assertThat(successor.list(5)).extracting(RunSummary::title).containsExactly("Mac subtask");
    assertThat(result.receipt().orElseThrow().resolve("report.html"))
        .content(UTF_8)
        .contains("<title>Mac subtask", "no real harness", "Status</dt><dd>done");
    successor.verifyJournal(
        Verifier.trusting(successor.publicKey()), List.of(result.receipt().orElseThrow()));
    try (Stream<Path> files = Files.walk(successor.home())) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(ISO_8859_1)
                      .doesNotContain("Q3 n", "q3-n", "draft", Recording.APP));
    }
    assertThat(MacRunner.audit(run.resolve("events.jsonl"), null, "").toJson().strings("evidence"))
        .hasSize(1);
  }

  @Test
  void anEditedReceiptIsNoticed() throws IOException {
    mac.replay(mac.read());
    MacResult result = runner.run(subtask().build());

    Files.writeString(result.receipt().orElseThrow().resolve("task.json"), "{}");

    assertRefused(ErrorCode.VERIFICATION_FAILED, "task.json", () -> verified(result));
  }

  @Test
  void anOldOrLinkedScreenshotIsNoEvidence() throws IOException {
    Files.setLastModifiedTime(
        folder.resolve("picture.png"), FileTime.from(Instant.now().minusSeconds(600)));

    mac.replay(mac.read(), "cp -p");
    assertThat(runner.run(subtask().build()).toString())
        .startsWith("FAILED")
        .contains("older than this turn");
    mac.replay(mac.read(), "ln -sf");
    assertThat(runner.run(subtask().build()).toString())
        .startsWith("FAILED")
        .contains("not a regular file");
  }

  @Test
  void aFailedPreflightOrADenialLaunchesNothing() throws IOException {
    mac.replay(mac.read());
    MacResult unapproved = runner.run(subtask().app("com.apple.finder").build());
    Owner owner = underAuthority(Verdict.deny("not today"));
    MacResult denied = runner.run(subtask().build());

    assertThat(unapproved.toString()).startsWith("BLOCKED").contains("not approved");
    assertThat(denied.toString()).startsWith("BLOCKED").contains("not today");
    assertThat(owner.heard).containsExactly(Effect.Kind.HARNESS_LAUNCH);
    assertThat(verified(denied).turnsReserved()).isZero();
    for (MacResult result : List.of(unapproved, denied)) {
      assertThat(result.runFolder().orElseThrow().resolve("result.json")).exists();
      assertThat(result.runFolder().orElseThrow().resolve("prompt.txt")).doesNotExist();
    }
  }

  @Test
  void onlyAYesResumesAndOnlyOnce() throws IOException {
    Path run = ask();
    mac.replay(mac.read().click(2).read());

    assertThat(runner.resume(run, "yes, but cc Ann").status()).isEqualTo(MacStatus.BLOCKED);
    assertRefused(ErrorCode.NOTHING_TO_RESUME, "blank", () -> runner.resume(run, " "));
    assertThat(successor.list(5)).hasSize(1);

    MacResult result = runner.resume(run, "Yes, send it.");

    assertThat(result.status()).as(result.toString()).isEqualTo(MacStatus.DONE);
    assertThat(result.toJson().objects("actions_recorded")).hasSize(3);
    assertThat(run.toFile().list())
        .contains(
            "pending.json.answered",
            "result.turn1.json",
            "reply.turn1.json",
            "resume-prompt.turn2.md")
        .doesNotContain("pending.json");
    assertThat(verified(result).title()).isEqualTo("Mac subtask, turn 2");
    assertRefused(ErrorCode.NOTHING_TO_RESUME, "no question", () -> runner.resume(run, "yes"));
  }

  @Test
  void aYesIsKeptWhileNothingCanLaunchAndThenExpires() throws IOException {
    Path run = ask();

    mac.answer("/usr/bin/codesign --verify", 1, "modified");
    assertThat(runner.resume(run, "yes").toString()).contains("preflight");
    successor.pause();
    assertRefused(ErrorCode.PAUSED, "paused", () -> runner.resume(run, "yes"));
    mac.skew = Duration.ofHours(25);
    assertThat(runner.resume(run, "yes").toString()).contains("24 hours");

    assertThat(successor.list(5)).hasSize(1);
  }

  @Test
  void aResumeThatLandsInAnotherSessionFails() throws IOException {
    Path run = ask();
    mac.replay(
        mac.read()
            .line(
                "{\"type\":\"thread.started\",\"thread_id\":\"01900000-0000-7000-8000-000000000002\"}"));

    assertThat(runner.resume(run, "yes").toString()).startsWith("FAILED").contains("session");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stop", "pause", "close", "interrupt"})
  void anOperatorEndsTheWholeTree(String how) throws Exception {
    Owner owner = underAuthority(Verdict.allow());
    Path pid = hang("");
    var result = new CompletableFuture<MacResult>();
    var caller = new Thread(() -> result.complete(runner.run(subtask().build())));
    caller.start();
    long child = awaitPid(pid);
    assertRefused(ErrorCode.CONFLICT, "driving this desktop", () -> runner.run(subtask().build()));

    try (Successor other = Successor.builder().home(successor.home()).build()) {
      switch (how) {
        case "stop" -> other.stop(other.list(1).get(0).runId());
        case "pause" -> other.pause();
        case "close" -> successor.close();
        default -> caller.interrupt();
      }
      MacResult ended = result.get();

      assertThat(ended.status()).isEqualTo(MacStatus.BLOCKED);
      assertThat(ended.mayHaveHadEffect()).isTrue();
      assertThat(runs(child)).isFalse();
      assertThat(other.list(1).get(0).state())
          .isEqualTo(how.equals("pause") ? RunState.INTERRUPTED : RunState.STOPPED);
      assertThat(owner.heard)
          .containsExactly(Effect.Kind.HARNESS_LAUNCH, Authority.Settlement.UNKNOWN);
    }
  }

  @Test
  void aTimeoutKillsWhatIgnoresTheRequestToEnd() throws Exception {
    Path pid = hang("trap '' TERM");

    MacResult result = timeOutAfter(pid);

    assertThat(result.toString()).startsWith("FAILED: timed out").contains("do not retry");
    assertThat(runs(awaitPid(pid))).isFalse();
    assertThat(verified(result).error()).contains(ErrorCode.DEADLINE_PASSED);
  }

  @Test
  void aHarnessThatOutlivesItsRunnerHoldsTheDeskUntilItIsRecovered() throws Exception {
    Path pid = hang("");
    var builder = new ProcessBuilder(Host.command("run", successor.home().toString()));
    builder.environment().clear();
    builder.environment().putAll(mac.environment);
    Process host =
        builder
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("host.txt").toFile())
            .start();
    long child = awaitPid(pid);
    String runId = successor.list(1).get(0).runId();
    assertRefused(ErrorCode.CONFLICT, "driving this desktop", () -> runner.run(subtask().build()));
    assertRefused(ErrorCode.CONFLICT, "is alive", () -> runner.recover(runId));

    host.destroyForcibly().waitFor();

    assertRefused(ErrorCode.CONFLICT, "outlived its runner", () -> runner.run(subtask().build()));
    Path run = mac.home.resolve(".computer-use/runs").toFile().listFiles()[0].toPath();
    assertThat(
            MacRunner.gate("{\"tool_name\":\"mcp__node_repl__js\",\"cwd\":\"" + run + "\"}", true)
                .orElseThrow()
                .toString())
        .contains("is gone");
    Outcome recovered = runner.recover(runId);
    assertThat(runs(child)).isFalse();
    assertThat(recovered.error()).contains(ErrorCode.OWNER_LOST);
    Verifier.trusting(successor.publicKey()).verify(recovered.folder());
    mac.replay(mac.read());
    assertThat(runner.run(subtask().build()).status()).isEqualTo(MacStatus.DONE);
  }

  @Test
  void aHarnessThatCannotStartSaysWhy() throws IOException {
    mac.harness("codex", "echo 'unknown flag' >&2; exit 2");

    assertThat(runner.run(subtask().build()).toString())
        .isEqualTo("FAILED: the harness exited with 2: unknown flag");
  }

  @Test
  void probesAreJudgedByTheRecord() throws IOException {
    mac.replay(new Recording().saying("summary", "I listed 12 apps"));
    assertThat(runner.preflight(MacRunner.Option.LIVE).isOk()).isFalse();

    mac.replay(
        new Recording()
            .call("nodeRepl.write(JSON.stringify(await sky.list_apps()));", "[{\"id\":\"a.b\"}]"));
    assertThat(runner.preflight(MacRunner.Option.LIVE).toJson().object("live_probe").bool("ok"))
        .isTrue();

    mac.replay(
        new Recording()
            .failing(
                Recording.READ.replace(Recording.APP, "com.a.b"),
                "Computer Use was not approved to use B"));
    assertThat(
            runner
                .addApprovals(List.of("com.a.b"), MacRunner.Option.LIVE)
                .toJson()
                .bool("helper_noticed"))
        .isFalse();
  }

  @Test
  void pruningDeletesOnlyOurOldRuns() throws IOException {
    mac.answer("codex delete", 0, "");
    Path pending = ask();
    mac.replay(mac.read());
    MacResult done = runner.run(subtask().build());
    Path root = pending.getParent();
    Path outside = FixtureMac.write(folder.resolve("outside/brief.md"), "mine");
    Files.createSymbolicLink(root.resolve("20200101-000000-link"), outside.getParent());
    Files.createSymbolicLink(done.runFolder().orElseThrow().resolve("link"), outside.getParent());
    FixtureMac.write(root.resolve("notes/brief.md"), "mine");
    FixtureMac.write(root.resolve("20200101-000000-photos/a.png"), "mine");

    assertThat(runner.pruneRuns(Duration.ofDays(7)).toJson().strings("removed")).isEmpty();
    mac.skew = Duration.ofHours(1);
    assertThat(runner.pruneRuns(Duration.ZERO).toJson().strings("removed"))
        .containsExactly(done.runFolder().orElseThrow().toString());
    mac.skew = Duration.ofDays(8);
    assertThat(runner.pruneRuns(Duration.ofDays(7)).toJson().strings("removed"))
        .containsExactly(pending.toString());

    assertThat(root.toFile().list()).hasSize(3);
    assertThat(outside).exists();
    assertThat(verified(done).state()).isEqualTo(RunState.REVIEW);
  }

  @Test
  void aTranscriptThatCodexKeepsIsReportedAndTriedAgain() throws IOException {
    mac.answer("codex delete", 1, "");
    mac.replay(mac.read());
    Path old = runner.run(subtask().build()).runFolder().orElseThrow();
    mac.skew = Duration.ofDays(8);

    assertThat(runner.run(subtask().build()).toJson().strings("prune_problems"))
        .singleElement()
        .asString()
        .contains(Recording.SESSION);
    assertThat(old).doesNotExist();
    assertThat(old.resolveSibling("undeleted-transcripts").resolve(Recording.SESSION))
        .hasContent(mac.profile.toString());
    assertThat(runner.pruneRuns(Duration.ofDays(30)).problems()).hasSize(1);

    mac.answer("codex delete", 0, "");
    mac.commands.clear();
    assertThat(runner.pruneRuns(Duration.ofDays(30)).problems()).isEmpty();
    assertThat(mac.commands).containsOnlyOnce("codex delete --force " + Recording.SESSION);
    assertThat(old.resolveSibling("undeleted-transcripts")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"type\":\"item.completed\",\"item\":{\"type\":\"web_search\"}}",
        "{\"type\":\"item.started\",\"item\":{\"type\":\"file_change\"}}",
        "{\"type\":"
      })
  void aTurnIsGatedOnlyIfNothingWentPastTheGate(String line) throws IOException {
    Files.writeString(folder.resolve("stream"), mac.read().line(line).whole());
    Files.writeString(
        folder.resolve("log"),
        "{\"decision\":\"allow\",\"code_sha256\":\"" + Sha256.of(Recording.READ) + "\"}\n");
    mac.harness("codex", "cp '%1$s/log' gate.jsonl; cat '%1$s/stream'".formatted(folder));

    assertThat(runner.run(subtask().build()).toJson().string("enforcement"))
        .isEqualTo(line.isEmpty() ? "gated" : "audited");
  }

  private Path ask() throws IOException {
    mac.replay(mac.read().asking("Press Send?"));
    MacResult asked = runner.run(subtask().build());
    assertThat(asked.question()).contains("Press Send?");
    return asked.runFolder().orElseThrow();
  }

  /** Has the harness start a click and a child, and returns where the child's ID will be. */
  private Path hang(String preamble) throws IOException {
    Files.writeString(
        folder.resolve("stream"),
        mac.read().unfinished(Recording.sky("click", "element_index: 1")).cutShort());
    mac.harness(
        "codex",
        preamble
            + "\ncat '%1$s/stream'; sleep 170 & echo $! > child; mv child '%1$s/pid'; wait"
                .formatted(folder));
    return folder.resolve("pid");
  }

  private static long awaitPid(Path file) throws Exception {
    await(() -> Files.exists(file));
    return Long.parseLong(Files.readString(file).strip());
  }
}
