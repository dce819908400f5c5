package dev.successor.cli;

import static dev.successor.cli.Pilot.APP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Secret;
import dev.successor.cli.PageServer.Answer;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@NeedsContainer
class SignInTest {
  private static final String ID = "https://id.test";
  private static final String SEED = "MZXW6YTBOJTG633CMFZGM33PMJQXE2LT";
  private static final String TOKEN = "s3ss10n-4f9a77c01b2e";

  private final PageServer provider = new PageServer();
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
    provider.close();
  }

  @Test
  void aCodeThatThePageEchoesReachesNeitherTheDriverNorTheRecord() throws IOException {
    app.page(
            "/",
            """
            <form action=/check><input name=c aria-label=Code oninput="fetch('/early/' + value)"><button>Go</button></form>""")
        .on(
            "/check",
            request -> {
              String code = request.target().replaceAll("\\D", "");
              return Answer.page(
                  "<a href=/>Again "
                      + code
                      + "</a> or "
                      + code.substring(0, 3)
                      + " "
                      + code.substring(3)
                      + " from "
                      + SEED);
            });
    Secret secret = Secret.totp("code", APP, SEED);
    Session session = pilot.open(APP, RunOptions.builder().site(app.as(APP)).secret(secret));

    String before = secret.exposeValue();
    pilot.type("Code", "{{secret:code}}");
    String after = secret.exposeValue();
    pilot.click("Go");

    String sent = app.requests("/check").get(0).target().replaceAll("\\D", "");
    assertThat(sent).isIn(before, after);
    assertThat(session.observe().url()).endsWith("c={{secret:code}}");
    assertThat(pilot.text())
        .contains("Again {{secret:code}} or {{secret:code}} from {{seed:code}}");
    pilot.complete();
    pilot.assertNeverStored(sent, SEED);
  }

  @Test
  void aSiteHeaderGoesToItsOwnServerAndDoesNotFollowARedirect() throws IOException {
    app.on(
            "/",
            request ->
                Answer.page(
                    "<a href=/away>Away</a><button onclick=\"fetch('/away', {mode: 'no-cors'}); fetch('/own', {headers: {Authorization: 'page'}})\">Ask</button> Got "
                        + request.header("Authorization").substring(7)))
        .on("/away", request -> Answer.redirect(ID + "/door"));
    provider.on(
        "/door",
        request ->
            Answer.of(
                401,
                "text/html",
                "Keep out".getBytes(UTF_8),
                "WWW-Authenticate",
                "Basic realm=\"Crew\""));
    pilot.open(
        APP,
        RunOptions.builder()
            .site(app.as(APP).withHeader("Authorization", "Bearer " + TOKEN))
            .site(provider.as(ID)));

    assertThat(pilot.text()).contains("Got {{header:authorization}}");
    pilot.click("Ask");
    assertThat(pilot.click("Away"))
        .contains("authentication_required", "Crew", "Authorization@" + ID);

    pilot.complete();
    assertThat(app.requests("/own")).hasSize(1);
    assertThat(app.requests("/"))
        .map(request -> request.header("Authorization"))
        .containsOnly("Bearer " + TOKEN);
    assertThat(provider.requests("/door"))
        .hasSize(2)
        .allMatch(request -> request.header("Authorization").isEmpty());
    pilot.assertNeverStored(TOKEN);
  }

  @Test
  void singleSignOnWorksByRedirectAndByPostAndIsRememberedByTheNextRun() throws IOException {
    // Each server knows only its own address and the other's, as on a developer's machine.
    app.on(
            "/",
            request ->
                request.header("Cookie").contains("session=" + TOKEN)
                    ? Answer.page(
                        "Welcome "
                            + TOKEN
                            + " <script>document.write(localStorage.deck); localStorage.deck = 'upper 潮'</script>")
                    : Answer.redirect(
                        provider.url()
                            + "/authorize?back="
                            + URLEncoder.encode(app.url() + "/callback", UTF_8),
                        "Set-Cookie",
                        "nonce=n1; Secure; SameSite=None",
                        "Set-Cookie",
                        "strict=1; SameSite=Strict"))
        .on(
            "/callback",
            request ->
                request.header("Cookie").contains("nonce=n1")
                    ? Answer.redirect(
                        "/",
                        "Set-Cookie",
                        "session=" + TOKEN + "; HttpOnly; SameSite=Lax; Max-Age=3600",
                        "Set-Cookie",
                        "nonce=; Secure; Max-Age=0")
                    : Answer.page("The nonce is missing"))
        .on("/out", request -> Answer.redirect("/", "Set-Cookie", "session=; Max-Age=0"));
    provider
        .on(
            "/authorize",
            request ->
                request.header("Cookie").equals("who=pilot")
                    ? Answer.page(
                        "<form method=post action="
                            + app.url()
                            + "/callback></form><script>document.forms[0].submit()</script>")
                    : Answer.page(
                        "<form method=post action='"
                            + request.target().replace("authorize", "login")
                            + "'><button>Sign in</button></form>"))
        .on(
            "/login",
            request ->
                Answer.redirect(
                    URLDecoder.decode(request.target().split("=", 2)[1], UTF_8),
                    "Set-Cookie",
                    "who=pilot; HttpOnly"));
    Path state = folder.resolve("state.json");
    Supplier<RunOptions.Builder> options =
        () ->
            RunOptions.builder()
                .site(app.as(APP))
                .site(provider.as(ID))
                .loadState(state)
                .saveState(state);

    Session first = pilot.open(APP, options.get());
    pilot.click("Sign in");
    assertThat(pilot.text()).contains("Welcome", "undefined");
    first.close();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state)))
        .isEqualTo("rw-------");

    Session second = pilot.open(APP, options.get());
    assertThat(pilot.text()).contains("Welcome {{saved-state}} upper 潮");
    assertThat(provider.requests("/authorize")).hasSize(1);
    second.act(Action.navigate(APP + "/out"));
    pilot.awaitText("Welcome");

    assertThat(pilot.complete().notes()).isEmpty();
    assertThat(provider.requests("/login")).hasSize(1);
    assertThat(app.requests("/callback").get(1).header("Cookie"))
        .as("what a post from another site carries")
        .isEqualTo("nonce=n1");
    assertThat(provider.requests("/"))
        .noneMatch(request -> request.header("Cookie").contains("session"));
    pilot.assertNeverStored(TOKEN);
  }

  @Test
  void playwrightsStateIsLoadedAndWhatIsForOtherSitesStaysInTheFile() throws IOException {
    String cookie =
        "{\"name\":\"%s\",\"value\":\"1\",\"domain\":\"%s\",\"path\":\"/\",\"expires\":%s,\"httpOnly\":true,\"secure\":false,\"sameSite\":\"Lax\"}";
    Path state =
        Files.writeString(
            folder.resolve("state.json"),
            """
        {"cookies":[%s,%s,%s],"origins":[{"origin":"%s","localStorage":[{"name":"deck","value":"lower"}]}]}"""
                .formatted(
                    cookie.formatted("local", "localhost", "4102444800.25"),
                    cookie.formatted("old", "app.test", "1000"),
                    cookie.formatted("foreign", ".elsewhere.test", "-1"),
                    app.url()));
    app.on(
        "/",
        request ->
            Answer.page(
                "["
                    + request.header("Cookie")
                    + "] <script>document.write(localStorage.deck)</script><button onclick=alert(1)>Alert</button>"));
    pilot.open(APP, RunOptions.builder().site(app.as(APP)).loadState(state).saveState(state));

    assertThat(pilot.text()).contains("[local=1] lower");
    pilot.click("Alert");
    pilot.complete();

    assertThat(state)
        .content(UTF_8)
        .contains(".elsewhere.test", "\"origin\":\"https://app.test\"", "lower")
        .doesNotContain("localhost", "\"old\"");
    assertThat(app.requests("/")).map(PageServer.Request::target).isSubsetOf("/", "/favicon.ico");
  }

  @Test
  void aStopSavesNothingAndAFailureToSaveIsNoted() throws IOException {
    app.page("/", "Harbour");
    Path state = Files.createDirectory(folder.resolve("keep")).resolve("state.json");
    Session stopped = pilot.open(APP, RunOptions.builder().site(app.as(APP)).saveState(state));
    pilot.successor.stop(stopped.runId());
    stopped.close();
    assertThat(state).doesNotExist();

    pilot.open(APP, RunOptions.builder().site(app.as(APP)).saveState(state));
    Files.delete(state.getParent());

    assertThat(pilot.complete().notes()).map(Note::kind).containsExactly(Note.Kind.STATE_NOT_SAVED);
  }
}
