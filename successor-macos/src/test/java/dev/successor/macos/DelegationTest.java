package dev.successor.macos;

import static dev.successor.macos.Delegation.Grant.MACHINE;
import static dev.successor.macos.Delegation.Grant.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.macos.host.Shell;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelegationTest extends OnFixtureMac {
  private static final Hire CODEX = Hire.of("codex", "Export the ledger");
  private static final Hire CLAUDE = Hire.of("claude", "Find the invoice").withChrome();

  @BeforeEach
  void installHarnesses() throws IOException {
    Path hosts = mac.home.resolve("Library/Application Support/Google/Chrome/NativeMessagingHosts");
    FixtureMac.write(hosts.resolve("com.openai.codexextension.json"), "{}");
    FixtureMac.write(hosts.resolve("com.anthropic.claude_code_browser_extension.json"), "{}");
    FixtureMac.write(
        mac.home.resolve(".claude.json"),
        "{\"cachedChromeExtensionInstalled\": true, \"cost\": 0.5}");
    mac.answer(
        "claude auth",
        0,
        "An update is available.\n{\"loggedIn\": true, \"email\": \"me@example.com\"}\n");
    mac.harness("claude", "echo '{\"is_error\": false, \"result\": \"Found it.\"}'");
    mac.replay(mac.read());
  }

  @Test
  void listsWhatEachSaysOfItselfAndNothingPrivate() {
    assertThat(delegation().probe())
        .hasToString(
            """
            {"detected":true,"harnesses":[\
            {"chromeNeedsHireFlag":false,"harness":"codex","signedIn":true,"surfaces":["desktop","chrome"]},\
            {"chromeNeedsHireFlag":true,"harness":"claude","signedIn":true,"surfaces":["chrome"]}],"schemaVersion":1}""");
  }

  @Test
  void aSignedOutHarnessKeepsItsSurfacesAndASilentOneIsLeftOut() {
    mac.answer("codex login", 0, "Not logged in");
    mac.answer("claude auth", command -> Optional.empty());

    assertThat(delegation().harnesses())
        .singleElement()
        .satisfies(
            codex -> assertThat(codex.drivesChrome()).isTrue(),
            codex -> assertThat(codex.remedy()).contains("sign in with `codex login`"));
    assertThat(delegation().card(MACHINE)).isEmpty();
  }

  @Test
  void theActiveProfileAndTheHelperDecideAndNotTheFlagAlone() throws IOException {
    FixtureMac.write(
        mac.home.resolve(".codex/config.toml"),
        "[plugins.\"computer-use@openai-bundled\"]\nenabled = false");
    mac.config("plugins.'chrome@openai-bundled'.enabled = false");
    assertThat(delegation().harnesses().get(0))
        .matches(codex -> codex.drivesDesktop() && !codex.drivesChrome());
    assertRefused(
        ErrorCode.HARNESS_UNAVAILABLE,
        "no Chrome",
        () -> delegation().hire(MACHINE, CODEX.withChrome()));

    Files.move(mac.profile.resolve("computer-use"), folder.resolve("gone"));
    assertThat(delegation().card(MACHINE).orElseThrow())
        .contains("`codex`: not ready; the owner must enable", "`claude`: Chrome; hire it with");
    assertRefused(
        ErrorCode.HARNESS_UNAVAILABLE, "not ready", () -> delegation().hire(MACHINE, CODEX));
  }

  @Test
  void remembersForFiveMinutesUnlessAskedToProbe() {
    Delegation delegation = delegation();
    delegation.harnesses();
    mac.answer("claude auth", 1, "{\"loggedIn\": false}");

    mac.skew = Duration.ofMinutes(1);
    assertThat(delegation.harnesses().get(1).isSignedIn()).isTrue();
    mac.skew = Duration.ofMinutes(5);
    assertThat(delegation.harnesses().get(1).isSignedIn()).isFalse();

    mac.answer("claude auth", 0, "{\"loggedIn\": true}");
    assertThat(delegation.probe().objects("harnesses").get(1).bool("signedIn")).isTrue();
    mac.answer(
        "claude auth",
        command -> {
          throw new IllegalStateException("broken");
        });
    assertThat(delegation.probe().objects("harnesses")).as("the last answer stands").hasSize(2);
  }

  @Test
  void callersAtOneMomentShareAProbe() throws InterruptedException {
    var release = new CompletableFuture<Optional<Shell.Output>>();
    mac.answer("claude auth", command -> release.join());
    Delegation delegation = delegation();
    List<Thread> callers = Stream.generate(() -> new Thread(delegation::probe)).limit(4).toList();

    callers.forEach(Thread::start);
    await(() -> callers.stream().allMatch(caller -> caller.getState() == Thread.State.WAITING));
    release.complete(Optional.empty());
    for (Thread caller : callers) {
      caller.join();
    }

    assertThat(mac.commands).containsOnlyOnce("claude auth status");
  }

  @Test
  void needsTheGrantAndTheOwnersSwitch() {
    assertThat(delegation().card(NONE)).isEmpty();
    assertRefused(ErrorCode.DENIED, "machine grant", () -> delegation().hire(NONE, CLAUDE));
    delegation().setEnabled(false);
    assertThat(delegation().card(MACHINE)).isEmpty();
    assertRefused(
        ErrorCode.HARNESS_UNAVAILABLE, "switched", () -> delegation().hire(MACHINE, CLAUDE));
    assertThat(mac.commands).isEmpty();

    delegation().setEnabled(true);
    assertThat(delegation().card(MACHINE).orElseThrow()).contains("`codex`: Mac apps and Chrome\n");
  }

  @Test
  void aChromeHireGetsItsFlagAndTheRulesAndNeedsNoConsent() {
    MacResult result = delegation().hire(MACHINE, CLAUDE);

    assertThat(result.toJson().toString())
        .contains("\"status\":\"done\"", "\"claim\":\"Found it.\"", "\"verified\":false");
    assertThat(result.runFolder().orElseThrow().resolve("arguments.txt"))
        .content()
        .contains("--chrome");
    assertThat(result.runFolder().orElseThrow().resolve("prompt.txt"))
        .content()
        .containsSubsequence("CAPTCHA", "Find the invoice");
    assertThat(verified(result).title()).isEqualTo("Hire of claude");
    assertRefused(
        ErrorCode.HARNESS_UNAVAILABLE,
        "only Chrome",
        () -> delegation().hire(MACHINE, Hire.of("claude", "x")));
    assertRefused(
        ErrorCode.HARNESS_UNAVAILABLE,
        "not installed",
        () -> delegation().hire(MACHINE, Hire.of("other", "x")));
  }

  @Test
  void aHarnessThatStopsForThePersonIsBlocked() throws IOException {
    mac.harness(
        "claude",
        "echo '{\"is_error\": false, \"result\": \"NEEDS THE PERSON: a code, on the bank page\"}'");

    assertThat(delegation().hire(MACHINE, CLAUDE))
        .hasToString("BLOCKED: NEEDS THE PERSON: a code, on the bank page");
  }

  @ParameterizedTest
  @ValueSource(strings = {"  \"HIDIdleTime\" = 299000000000", ""})
  void theScreenIsNotTakenFromSomeoneWhoMayBeThere(String idle) {
    mac.answer("/usr/sbin/ioreg", 0, idle);
    assertThat(delegation().hire(MACHINE, CODEX).question().orElseThrow())
        .contains("take over the screen");
    underAuthority(Verdict.deny("I am working"));
    assertThat(delegation().hire(MACHINE, CODEX).toString())
        .startsWith("BLOCKED")
        .contains("I am working");

    Owner owner = underAuthority(Verdict.allow());
    MacResult result = delegation().hire(MACHINE, CODEX.withChrome());

    assertThat(owner.heard)
        .containsExactly(Effect.Kind.SCREEN_TAKEOVER, Authority.Settlement.COMPLETED);
    assertThat(result.runFolder().orElseThrow().resolve("arguments.txt"))
        .content()
        .doesNotContain("--enable", "chrome");
  }

  @Test
  void anIdleMachineNeedsNoConsent() {
    mac.answer("/usr/sbin/ioreg", 0, "  \"HIDIdleTime\" = 300000000000");

    assertThat(delegation().hire(MACHINE, CODEX).status()).isEqualTo(MacStatus.DONE);
  }

  @Test
  void aHireReportsWhatItCouldNotPrune() {
    mac.answer("/usr/sbin/ioreg", 0, "  \"HIDIdleTime\" = 300000000000");
    mac.answer("codex delete", 1, "");
    delegation().hire(MACHINE, CODEX);
    mac.skew = Duration.ofDays(8);

    assertThat(delegation().hire(MACHINE, CLAUDE).toJson().strings("prune_problems"))
        .singleElement()
        .asString()
        .contains(Recording.SESSION);
  }

  @Test
  void aCodexHireIsJudgedByItsCallsAndNotByItsWord() throws IOException {
    underAuthority(Verdict.allow());
    mac.replay(mac.read().click(2).read().saying("summary", "I only looked."));

    MacResult result = delegation().hire(MACHINE, CODEX);

    assertThat(result.toString()).startsWith("BLOCKED").contains("button Send");
    assertThat(result.isAudited()).isTrue();
    assertThat(result.mayHaveHadEffect()).isTrue();
    assertThat(result.toJson().string("claim")).isEqualTo("I only looked.");
    assertThat(verified(result).toJson().object("audit").bool("audited")).isTrue();
    assertThat(delegation().hire(MACHINE, Hire.of("codex", "Send it")).status())
        .as("a brief approves nothing")
        .isEqualTo(MacStatus.BLOCKED);
    assertThat(delegation().hire(MACHINE, CODEX.withPreapproved("send it")).status())
        .isEqualTo(MacStatus.DONE);
  }

  @Test
  void aHiresQuestionIsAnsweredOnlyWhileDelegationIsOn() throws IOException {
    underAuthority(Verdict.allow());
    mac.replay(mac.read().asking("Press Send?"));
    Path asked =
        delegation()
            .hire(MACHINE, CODEX.withTimeout(Duration.ofHours(4)))
            .runFolder()
            .orElseThrow();
    mac.replay(mac.read().click(2).read());

    delegation().setEnabled(false);
    assertRefused(ErrorCode.HARNESS_UNAVAILABLE, "switched", () -> runner.resume(asked, "yes"));
    delegation().setEnabled(true);
    MacResult done = runner.resume(asked, "yes");

    assertThat(done.status()).as(done.toString()).isEqualTo(MacStatus.DONE);
    assertThat(verified(done).title()).isEqualTo("Hire of codex, turn 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex"})
  void aHireThatCannotBeAuditedSaysSoAndTakesNoPreapproval(String harness) {
    Owner owner = underAuthority(Verdict.allow());
    Hire hire = Hire.of(harness, "Find the invoice").withChrome();

    MacResult result = delegation().hire(MACHINE, hire);

    assertThat(result.status()).isEqualTo(MacStatus.DONE);
    assertThat(result.isAudited()).isFalse();
    assertThat(verified(result).toJson().object("audit").bool("audited")).isFalse();
    assertThat(owner.audited).containsExactly(false);
    assertRefused(
        ErrorCode.HARNESS_UNAVAILABLE,
        "cannot be audited",
        () -> delegation().hire(MACHINE, hire.withPreapproved("send it")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCodexHireGetsARunsPreflight(boolean chrome) {
    Owner owner = underAuthority(Verdict.allow());
    mac.answer("/usr/bin/codesign --verify", 1, "invalid signature");
    Hire hire = chrome ? CODEX.withChrome() : CODEX;

    MacResult result = delegation().hire(MACHINE, hire);

    assertThat(result.toString()).startsWith("BLOCKED: preflight").contains("invalid signature");
    assertThat(result.runFolder().orElseThrow().resolve("preflight.json")).exists();
    assertThat(owner.heard).as("nothing was launched").isEmpty();
    assertThat(delegation().hire(MACHINE, hire.withoutPreflight()).status())
        .isEqualTo(MacStatus.DONE);
  }

  @Test
  void aCodexWithOnlyChromeIsUnauditedAndHasItsRoutingChecked() throws IOException {
    Files.move(mac.profile.resolve("computer-use"), folder.resolve("gone"));
    assertThat(delegation().hire(MACHINE, CODEX))
        .matches(result -> result.status() == MacStatus.DONE && !result.isAudited());

    mac.config("model_provider = 'proxy'");
    assertThat(delegation().hire(MACHINE, CODEX).toString()).startsWith("BLOCKED: preflight");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'is_error':false,'result':'Found it.','permission_denials':[]}                        | DONE    | ``
          {'is_error':false,'result':'Done.','permission_denials':[{'tool_name':'navigate'}]}    | BLOCKED | denied it navigate
          {'is_error':false,'result':'','permission_denials':[{}]}                               | BLOCKED | an unnamed tool
          [{'type':'system'},{'type':'result','is_error':false,'result':'Found it.'}]            | DONE    | ``
          [{'type':'result','is_error':false,'result':'Done.','permission_denials':[{'tool_name':'Bash'}]}] | BLOCKED | denied it Bash
          [{'type':'result','is_error':true,'subtype':'error_max_turns'}]                        | FAILED  | error_max_turns
          [{'type':'assistant','is_error':false,'result':'Found it.'}]                           | FAILED  | no result
          []                                                                                     | FAILED  | no result
          Found it.                                                                              | FAILED  | no result
          """)
  void readsClaudesResultAloneOrAmongItsMessages(String printed, MacStatus status, String reason)
      throws IOException {
    Path output = Files.writeString(folder.resolve("output"), printed.replace('\'', '"'));
    mac.harness("claude", "cat '" + output + "'");

    MacResult result = delegation().hire(MACHINE, CLAUDE);

    assertThat(result.status()).as(result.toString()).isEqualTo(status);
    assertThat(result.reason().orElse("")).contains(reason);
  }

  private Delegation delegation() {
    return new Delegation(successor, mac.machine());
  }
}
