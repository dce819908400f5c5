package dev.successor.cli;

import static dev.successor.cli.Pilot.APP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.LentFile;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Step;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
@Timeout(180)
@NeedsContainer
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_GITEA",
    matches = ".+",
    disabledReason = "SUCCESSOR_GITEA is not set; see scripts/applications")
class GiteaTest {
  private static final String PASSWORD = "slack-water-31";
  private static final String REPOSITORY = "/skipper/harbour";
  private static final String SETTINGS =
      """
      [security]
      INSTALL_LOCK = true
      [database]
      DB_TYPE = sqlite3
      [server]
      HTTP_ADDR = 127.0.0.1
      HTTP_PORT = %d
      ROOT_URL = %s
      DISABLE_SSH = true
      OFFLINE_MODE = true
      [cron.update_checker]
      ENABLED = false
      """;

  @TempDir Path folder;
  @TempDir Path data;
  private final HttpClient http = HttpClient.newHttpClient();
  private Application gitea;
  private String token;

  @BeforeEach
  void startGitea() throws Exception {
    gitea = new Application(data);
    Files.writeString(
        Files.createDirectories(data.resolve("custom/conf")).resolve("app.ini"),
        SETTINGS.formatted(gitea.port(), gitea.url("/")));
    if (isRoot()) {
      gitea.run(List.of("chown", "-R", "nobody", data.toString()));
    }
    gitea.run(command("migrate"));
    gitea.run(
        command(
            "admin user create --admin --username skipper --email skipper@app.test --must-change-password=false --password "
                + PASSWORD));
    token =
        gitea
            .run(command("admin user generate-access-token --username skipper --scopes all --raw"))
            .replaceFirst("(?s).*\n", "");
    gitea.start(command("web"));
    send(
        request("/api/v1/user/repos")
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString("{\"name\":\"harbour\",\"private\":true}")));
  }

  @AfterEach
  void stopGitea() {
    gitea.close();
  }

  @Test
  void signsInWithACodeAttachesAFileAndIsStillSignedInNextTime() throws Exception {
    String seed = enrol();
    byte[] chart = new byte[200_000];
    new Random(3).nextBytes(chart);
    Path state = folder.resolve("state.json");
    try (var pilot = new Pilot(folder)) {
      Session session =
          pilot.open(
              APP + "/user/login",
              options()
                  .secret(Secret.of("pw", APP, PASSWORD))
                  .secret(Secret.totp("code", APP, seed))
                  .file(LentFile.of("chart", Files.write(folder.resolve("chart.zip"), chart)))
                  .saveState(state));
      signIn(pilot);
      pilot.step(labelled("Passcode"), id -> Step.type(id, "{{secret:code}}"));
      pilot.click("Verify");
      session.act(Action.navigate(APP + REPOSITORY + "/issues/new"));
      pilot.type("Title", "The north buoy has moved");
      assertThat(pilot.step(labelled("Drop files"), id -> Step.upload(id, "chart")))
          .contains("uploaded");
      pilot.awaitText("Remove file");
      pilot.click("Create Issue");
      pilot.awaitText("#1");
      assertThat(pilot.complete().notes()).isEmpty();

      // With no password and no seed, on a private repository.
      pilot.open(APP + REPOSITORY + "/issues/1", options().loadState(state));
      pilot.click("Close Issue");
      pilot.awaitText("closed this issue");
      pilot.complete();
      String cookie =
          new ObjectMapper()
              .readTree(state.toFile())
              .path("cookies")
              .valueStream()
              .filter(each -> each.path("name").asText().equals("i_like_gitea"))
              .findFirst()
              .orElseThrow()
              .path("value")
              .asText();
      pilot.assertNeverStored(PASSWORD, seed, cookie);
    }

    JsonNode issue = json("/api/v1/repos" + REPOSITORY + "/issues/1");
    assertThat(
            Stream.of("/title", "/user/login", "/state", "/assets/0/name")
                .map(field -> issue.at(field).asText()))
        .containsExactly("The north buoy has moved", "skipper", "closed", "chart.zip");
    assertThat(send(request("/attachments/" + issue.at("/assets/0/uuid").asText())))
        .isEqualTo(chart);
  }

  /** Turns two-factor sign-in on, for which Gitea has no API, and returns the seed. */
  private String enrol() throws Exception {
    try (var pilot = new Pilot(folder.resolve("enrolment"))) {
      Session session =
          pilot.open(APP + "/user/login", options().secret(Secret.of("pw", APP, PASSWORD)));
      signIn(pilot);
      session.act(Action.navigate(APP + "/user/settings/security/two_factor/enroll"));
      String seed =
          Pattern.compile("[A-Z2-7]{32,}")
              .matcher(pilot.text())
              .results()
              .findFirst()
              .orElseThrow()
              .group();
      pilot.step(
          labelled("Passcode"), id -> Step.type(id, Secret.totp("code", APP, seed).exposeValue()));
      pilot.click("Verify");
      assertThat(json("/api/v1/admin/users?is_2fa_enabled=true")).hasSize(1);
      return seed;
    }
  }

  private static void signIn(Pilot pilot) {
    pilot.step(labelled("Username"), id -> Step.type(id, "skipper"));
    pilot.step(control -> control.is("password"), id -> Step.type(id, "{{secret:pw}}"));
    pilot.step(Pilot.named("Sign In").and(control -> control.role().equals("button")), Step::click);
  }

  private static Predicate<Control> labelled(String start) {
    return control -> control.name().startsWith(start);
  }

  private RunOptions.Builder options() {
    return RunOptions.builder().site(Site.server(APP, gitea.url("")));
  }

  private List<String> command(String arguments) {
    Path program = Path.of(System.getenv("SUCCESSOR_GITEA"));
    // Gitea refuses to run as root.
    String prefix =
        isRoot() ? "setpriv --reuid nobody --regid nogroup --clear-groups env USER=nobody" : "env";
    List<String> command = new ArrayList<>(List.of(prefix.split(" ", -1)));
    command.addAll(
        List.of(
            "PATH=" + program.getParent() + ":" + System.getenv("PATH"),
            program.toString(),
            "--work-path",
            data.toString()));
    command.addAll(List.of(arguments.split(" ", -1)));
    return command;
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(gitea.url(path)).header("Authorization", "token " + token);
  }

  private JsonNode json(String path) throws Exception {
    return new ObjectMapper().readTree(send(request(path)));
  }

  private byte[] send(HttpRequest.Builder request) throws Exception {
    HttpResponse<byte[]> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    assertThat(response.statusCode()).isBetween(200, 201);
    return response.body();
  }
}
