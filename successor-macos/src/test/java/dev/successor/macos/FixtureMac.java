package dev.successor.macos;

import com.dd.plist.BinaryPropertyListWriter;
import com.dd.plist.NSDictionary;
import dev.successor.Successor;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import dev.successor.macos.host.SystemShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * A double of a Mac that is ready for a run: real files in a temporary folder, and answers to its
 * commands that are written from documentation and were never recorded on one. Its PATH is empty,
 * so a harness is launched only if a test has named one.
 */
final class FixtureMac implements Shell {
  final Path root;
  final Path home;
  final Path profile;
  final Path approvals;
  final Path privacy;
  final Path shots;
  final Map<String, String> environment = new HashMap<>();
  final List<String> commands = new CopyOnWriteArrayList<>();
  volatile Duration skew = Duration.ZERO;

  private final Map<String, Function<Command, Optional<Output>>> answers =
      new ConcurrentHashMap<>();

  FixtureMac(Path root) throws IOException, SQLException {
    this.root = root;
    home = root.resolve("Users/me");
    profile = home.resolve("work-profile");
    shots = Files.createDirectories(root.resolve("tmp/com.openai.sky.CUAService"));
    Files.write(root.resolve("picture.png"), Recording.picture("png", 100, /* blank= */ false));
    environment.putAll(
        Map.of(
            "HOME",
            home.toString(),
            "CODEX_HOME",
            profile.toString(),
            "TMPDIR",
            shots.getParent() + "/"));
    approvals =
        write(
            home.resolve(
                "Library/Group Containers/2DC432GLL2.com.openai.sky.CUAService/Library/Application Support/Software/ComputerUseAppApprovals.json"),
            "{\"approvedBundleIdentifiers\": [\""
                + Recording.APP
                + "\"], \"note\": {\"ratio\": 0.1}}");
    write(
        profile.resolve(
            "computer-use/Codex Computer Use.app/Contents/SharedSupport/SkyComputerUseClient.app/Contents/MacOS/SkyComputerUseClient"),
        "");
    config(
        "model = 'm'\nmodel_provider = 'proxy'\n[model_providers.proxy]\nbase_url = 'http://127.0.0.1:9/v1'\n");
    privacy = write(root.resolve("Library/Application Support/com.apple.TCC/TCC.db"), "");
    sql("CREATE TABLE access (service TEXT, client TEXT, auth_value INTEGER)");
    sql(
        "INSERT INTO access VALUES ('kTCCServiceAccessibility', 'com.openai.sky.CUAService', 2), ('kTCCServiceScreenCapture', 'com.openai.sky.CUAService', 2)");
    answer("codex --version", 0, "codex-cli 0.177.3\n");
    answer(
        "codex features",
        0,
        "a.b  under development  false\ncomputer_use  stable  true\nbrowser_use_external  stable  true\n");
    answer("codex login", 0, "Logged in using an API key - sk-***abcd\n");
    answer("/usr/bin/codesign --verify", 0, "");
    answer(
        "/usr/bin/codesign --display",
        0,
        "Identifier=com.openai.sky.CUAService\nTeamIdentifier=2DC432GLL2\n");
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  Machine machine() {
    return new Machine(/* isMac= */ true, root, environment, this, () -> Instant.now().plus(skew));
  }

  MacRunner runner(Successor successor) {
    return new MacRunner(successor, machine(), Optional.empty());
  }

  void config(String toml) throws IOException {
    write(profile.resolve("config.toml"), toml);
  }

  void sql(String statement) throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + privacy);
        PreparedStatement update = database.prepareStatement(statement)) {
      update.execute();
    }
  }

  /** Installs an app, whose property list is binary or XML. */
  Path install(String place, String id, String name, boolean binary) throws IOException {
    var plist = new NSDictionary();
    plist.put("CFBundleIdentifier", id);
    plist.put("CFBundleName", name);
    Path file =
        write(root.resolve(place).resolve("Contents/Info.plist"), plist.toXMLPropertyList());
    if (binary) {
      Files.write(file, BinaryPropertyListWriter.writeToArray(plist));
    }
    return root.resolve(place);
  }

  /** Makes a shell script stand in for a harness when it is launched. */
  void harness(String name, String script) throws IOException {
    Path program =
        write(
            root.resolve("bin").resolve(name),
            "#!/bin/sh\nPATH=/usr/bin:/bin\nprintf '%s\\n' \"$@\" > arguments.txt\ncat > prompt.txt\n"
                + script
                + "\n");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    environment.put("SUCCESSOR_" + name.toUpperCase(Locale.ROOT), program.toString());
  }

  /** Returns a stream that has read the app once, with the screenshot that a replay writes. */
  Recording read() {
    return new Recording().shooting(shot().toString()).naming(shot().toString()).read();
  }

  Path shot() {
    return shots.resolve("Mail Window.png");
  }

  /** Makes the stand-in for Codex take a screenshot, print a stream and give its reply. */
  void replay(Recording stream) throws IOException {
    replay(stream, "cp");
  }

  /** Does the same, with another command for copying the screenshot into place. */
  void replay(Recording stream, String copy) throws IOException {
    Files.writeString(root.resolve("stream"), stream.whole());
    Files.writeString(root.resolve("reply"), stream.reply());
    harness(
        "codex",
        "cp '%1$s/reply' reply.json; %2$s '%1$s/picture.png' '%3$s'; cat '%1$s/stream'"
            .formatted(root, copy, shot()));
  }

  /** Answers the commands that start so. The longest such start wins. */
  void answer(String start, int exitCode, String stdout) {
    answer(start, command -> Optional.of(new Output(exitCode, stdout, "")));
  }

  void answer(String start, Function<Command, Optional<Output>> answer) {
    answers.put(start, answer);
  }

  void forget(String... starts) {
    answers.keySet().removeAll(Set.of(starts));
  }

  @Override
  public Optional<Output> run(Command command) {
    String line = String.join(" ", command.words());
    commands.add(line);
    return answers.keySet().stream()
        .filter(line::startsWith)
        .max(Comparator.comparingInt(String::length))
        .flatMap(start -> answers.get(start).apply(command));
  }

  @Override
  public Optional<ProcessBuilder> prepare(List<String> words) {
    return new SystemShell(environment).prepare(words);
  }

  @Override
  public boolean isTestDouble() {
    return true;
  }
}
