package dev.successor.macos;

import static dev.successor.macos.MacRunner.Option.ALLOW_DIRECT;
import static dev.successor.macos.Recording.APP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SetupTest extends OnFixtureMac {
  private interface Fault {
    void apply(FixtureMac mac) throws Exception;
  }

  @Test
  void preflightPassesOnAReadyMac() {
    MacReport report = runner.preflight(APP);

    assertThat(report.problems()).isEmpty();
    assertThat(report.toJson().toString())
        .contains(
            "\"approval\":\"approved\"",
            "\"screen_recording\":\"granted\"",
            "\"mode\":\"audited\"",
            "\"direct\":false",
            "work-profile");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        fault("not on the PATH", mac -> mac.answer("codex --version", command -> Optional.empty())),
        fault(
            "computer_use",
            mac -> mac.answer("codex features", 0, "computer_use  under development  true")),
        fault(
            "computer_use", mac -> mac.answer("codex features", 0, "computer_use  stable  false")),
        fault("computer_use", mac -> mac.answer("codex features", 1, "")),
        fault(
            "helper is not at",
            mac -> Files.move(mac.profile.resolve("computer-use"), mac.root.resolve("gone"))),
        fault(
            "a sealed resource",
            mac -> mac.answer("/usr/bin/codesign --verify", 1, "a sealed resource is missing")),
        fault(
            "expected team",
            mac -> mac.answer("/usr/bin/codesign --display", 0, "TeamIdentifier=not set")),
        fault(
            "lacks Screen Recording",
            mac -> mac.sql("UPDATE access SET auth_value = 0 WHERE service LIKE '%Capture'")),
        fault(
            "lacks Accessibility",
            mac -> mac.sql("UPDATE access SET client = 'other' WHERE service LIKE '%bility'")),
        fault("Full Disk Access", mac -> Files.delete(mac.privacy)),
        fault("--allow-direct", mac -> mac.config("[profiles.x]\nmodel_provider = 'proxy'")),
        fault("no base_url", mac -> mac.config("model_provider = 'proxy'")),
        fault("selects a profile", mac -> mac.config("profile = 'other'")),
        fault("not valid TOML near line 2", mac -> mac.config("model = 'm'\nkey = sk-secret")),
        fault(
            "approvals add --bundle-id " + APP,
            mac -> Files.writeString(mac.approvals, "{\"approvedBundleIdentifiers\": []}")),
        fault("cannot be used", mac -> Files.writeString(mac.approvals, "[]")),
        fault("no such file", mac -> Files.delete(mac.approvals)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("faults")
  void whatCannotBeConfirmedIsAProblem(String problem, Fault fault) throws Exception {
    fault.apply(mac);

    MacReport report = runner.preflight(APP, MacRunner.Option.LIVE);

    assertThat(report.problems()).singleElement().asString().contains(problem);
    assertThat(report.toJson().toString()).doesNotContain("sk-secret");
    assertThat(successor.list(1)).as("no probe is spent").isEmpty();
  }

  @Test
  void readsAProfileAsAnEditorSavedItAndHidesItsCredentials() throws IOException {
    mac.config(
        "\uFEFFmodel_provider = \"my proxy\" # c\r\n[model_providers.\"my proxy\"]\r\nbase_url = \"https://u:pw@proxy.test/v1?key=k\"\r\n");

    assertThat(runner.preflight().toJson().object("routing").string("base_url"))
        .isEqualTo("https://proxy.test/v1");
  }

  @Test
  void directBillingNeedsTheOwnersWord() throws IOException {
    Files.delete(mac.profile.resolve("config.toml"));

    assertThat(runner.preflight().isOk()).isFalse();
    assertThat(runner.preflight(ALLOW_DIRECT).isOk()).isTrue();
  }

  @Test
  void offMacOsItSaysSoAndRunsNothing() {
    var linux =
        new Machine(/* isMac= */ false, mac.root, mac.environment, mac, InstantSource.system());

    assertThat(new MacRunner(successor, linux, Optional.empty()).preflight().problems())
        .singleElement()
        .asString()
        .startsWith("this is not macOS");
    assertThat(new Delegation(successor, linux).probe())
        .hasToString("{\"detected\":false,\"harnesses\":[],\"schemaVersion\":1}");
    assertThat(mac.commands).isEmpty();
  }

  @Test
  void resolvesAPathAnIdAndAName() throws IOException {
    Path system = mac.install("System/Applications/Mail.app", APP, "Mail", /* binary= */ true);
    Path other =
        mac.install("Applications/Mail.app", "org.other.mail", "Mail", /* binary= */ false);
    mac.answer(
        "/usr/bin/mdfind",
        command ->
            Optional.of(
                new Shell.Output(
                    0,
                    command.words().get(1).endsWith("'Mail'c") ? other + "\n" + system : "",
                    "")));

    assertThat(runner.resolveApp(other + "/").toString())
        .contains("org.other.mail", "\"how\":\"path\"");
    assertThat(runner.resolveApp(" Mail ").toString()).contains(APP, "\"how\":\"display-name\"");
    assertThat(runner.resolveApp("Mail.app").string("bundle_id")).isEqualTo(APP);
    assertThat(runner.resolveApp("com.not.indexed").toString())
        .contains("\"how\":\"bundle-id\"", "\"path\":null");
    assertRefused(
        ErrorCode.NOT_FOUND,
        "no app is called",
        () -> runner.resolveApp("x' || kMDItemFSName == '*"));
    assertThat(mac.commands).anyMatch(line -> line.endsWith("'x\\' || kMDItemFSName == \\'\\*'c"));
    assertRefused(ErrorCode.INVALID_INPUT, "not an .app", () -> runner.resolveApp("/no/such.app"));
  }

  @Test
  void plansForTheAppsThatAPersonSees() throws IOException {
    List<Path> found =
        List.of(
            mac.install("Applications/Mail.app", APP, "Mail", /* binary= */ true),
            mac.install(
                "Applications/Vendor/Paint.app", "com.vendor.paint", "Paint", /* binary= */ false),
            mac.install(
                "Applications/Vendor/Twin.app", "com.vendor.paint", "Twin", /* binary= */ false),
            mac.install("Applications/Odd.app", "com.odd; rm -rf", "Odd", /* binary= */ false),
            mac.install(
                "Applications/Mail.app/Helper.app", "com.helper", "Helper", /* binary= */ false),
            mac.install("Applications/A/B/Deep.app", "com.deep", "Deep", /* binary= */ false),
            FixtureMac.write(
                    mac.root.resolve("Applications/Torn.app/Contents/Info.plist"), "bplist00?")
                .getParent()
                .getParent());
    mac.install(
        "System/Library/CoreServices/Finder.app", "com.apple.finder", "Finder", /* binary= */ true);
    mac.answer(
        "/usr/bin/mdfind", 0, found.stream().map(Path::toString).collect(Collectors.joining("\n")));

    JsonObject plan = runner.planApprovals().toJson();

    assertThat(plan.string("add_command"))
        .isEqualTo(
            "successor mac approvals add --bundle-id com.apple.finder --bundle-id com.vendor.paint --yes");
    assertThat(plan.strings("approved_installed")).containsExactly(APP);
    assertThat(plan.objects("skipped")).hasSize(3);
  }

  @Test
  void addsExactIdsKeepingABackupAndAllElse() throws IOException {
    String before = Files.readString(mac.approvals);

    JsonObject first = runner.addApprovals(List.of("com.a.one", APP, "com.a.one")).toJson();
    JsonObject second = runner.addApprovals(List.of("com.a.two"), MacRunner.Option.LIVE).toJson();

    assertThat(first.strings("added")).containsExactly("com.a.one");
    assertThat(Path.of(first.string("backup"))).hasContent(before);
    assertThat(second.string("backup")).isNotEqualTo(first.string("backup"));
    assertThat(second.string("helper_note")).startsWith("not probed: codex is not on the PATH");
    JsonObject now = runner.inspectApprovals().toJson();
    assertThat(now.strings("ids")).containsExactly(APP, "com.a.one", "com.a.two");
    assertThat(now.string("raw")).contains("0.1");
    assertThat(now.string("sha256")).isEqualTo(second.string("sha256_after"));
  }

  @Test
  void refusesAWildcardAndAFileOfAnotherShape() throws IOException {
    assertRefused(
        ErrorCode.INVALID_INPUT, "exact", () -> runner.addApprovals(List.of("com.apple.*")));
    Files.writeString(mac.approvals, "{\"apps\": []}");

    assertRefused(
        ErrorCode.INVALID_INPUT, "cannot be used", () -> runner.addApprovals(List.of("com.a.b")));
    assertThat(mac.approvals).hasContent("{\"apps\": []}");
  }

  @Test
  void theReaderIsBuiltOnceBoundedAndLeavesOutSecureFields() {
    mac.answer("/usr/bin/xcode-select", 0, "/Library/Developer/CommandLineTools");
    mac.answer("/usr/bin/xcrun", SetupTest::compile);
    String button =
        ",{\"role\":\"AXButton\",\"name\":\"" + "n".repeat(900) + "\",\"bounds\":{\"x\":1.5}}";
    mac.answer(
        successor.home().toString(),
        0,
        "{\"pid\":7,\"nodes\":[{\"role\":\"AXTextField\",\"subrole\":\"AXSecureTextField\",\"value\":\"hunter2\"}"
            + button.repeat(300)
            + "]}");

    runner.observe(APP);
    JsonObject seen = runner.observe(APP).toJson();

    assertThat(seen.objects("nodes"))
        .hasSize(200)
        .allMatch(node -> node.string("name").length() == 500);
    assertThat(seen.toString())
        .contains("\"truncated\":true", "\"experimental\":true", "\"id\":\"a199\"")
        .doesNotContain("hunter2");
    assertThat(mac.commands).filteredOn(line -> line.contains("swiftc")).hasSize(1);

    mac.answer(successor.home().toString(), 0, "{\"error\":\"focused_window_unavailable\"}");
    assertThat(runner.observe(APP).toJson().string("error"))
        .isEqualTo("focused_window_unavailable");
    mac.answer(
        successor.home().toString(), 0, "{\"accessibility\":false,\"screenRecording\":false}");
    assertThat(runner.checkObserver().problems())
        .singleElement()
        .asString()
        .contains("Accessibility");
  }

  @Test
  void theReaderSaysWhenItCannotBeBuilt() {
    assertThat(runner.observe(APP).problems())
        .singleElement()
        .asString()
        .contains("Command Line Tools");
    assertThat(mac.commands).noneMatch(line -> line.contains("xcrun"));
  }

  private static Optional<Shell.Output> compile(Shell.Command command) {
    try {
      Files.createFile(Path.of(command.words().get(command.words().size() - 1)));
      return Optional.of(new Shell.Output(0, "", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Arguments fault(String problem, Fault fault) {
    return arguments(problem, fault);
  }
}
