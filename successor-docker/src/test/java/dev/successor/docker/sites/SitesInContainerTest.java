package dev.successor.docker.sites;

import static dev.successor.docker.sites.AppServer.body;
import static dev.successor.docker.sites.AppServer.header;
import static dev.successor.docker.sites.AppServer.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.successor.api.Action;
import dev.successor.api.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE does not name an image; see scripts/setup")
class SitesInContainerTest {
  private static final String APP = "https://app.test";

  @AutoClose private final AppServer server = new AppServer();
  @AutoClose private Visit visit;
  private final String token = UUID.randomUUID().toString();

  @ParameterizedTest
  @ValueSource(strings = {APP, "http://app.test"})
  void aFormLoginWithCsrfProtectionWorksUnchanged(String origin) throws InterruptedException {
    server.on("/", this::home);
    server.on("/login", this::login);
    start(Site.server(origin, server.uri()));
    assertThat(visit.await("Sign in").url()).isEqualTo(origin + "/login");

    visit.click(60, "textbox User");
    visit.perform(
        Action.type("zoë"), Action.keypress("TAB"), Action.type("p&ss"), Action.keypress("ENTER"));

    assertThat(visit.await("Signed in; scripts see theme=dark.").url()).isEqualTo(origin + "/");
    assertThat(visit.writes).containsExactly("POST " + origin + "/login 303");
    assertThat(visit.refusals).isEmpty();
  }

  private void home(HttpExchange exchange) throws IOException {
    if (header(exchange, "Cookie").contains("session=" + token)) {
      reply(
          exchange,
          200,
          "Signed in; scripts see <script>document.write(document.cookie)</script>.");
    } else {
      reply(exchange, 302, "", "Location: " + server.uri() + "/login");
    }
  }

  // Every check that a framework might make, all against the server's own address.
  private void login(HttpExchange exchange) throws IOException {
    String self = server.uri().toString();
    if (exchange.getRequestMethod().equals("GET")) {
      String form =
          """
          <h1>Sign in</h1><form method=post action="%s/login">
          <input type=hidden name=csrf value=%s><input name=user aria-label=User>
          <input name=password type=password><button>Go</button></form>
          """;
      String cookie = "Set-Cookie: csrf=" + token + "; HttpOnly; Secure; SameSite=Strict";
      reply(exchange, 200, form.formatted(self, token), cookie);
    } else if (self.equals("http://" + header(exchange, "Host"))
        && header(exchange, "Origin").equals(self)
        && header(exchange, "Referer").equals(self + "/login")
        && header(exchange, "Cookie").equals("csrf=" + token)
        && body(exchange).equals("csrf=" + token + "&user=zo%C3%AB&password=p%26ss")) {
      reply(
          exchange,
          303,
          "",
          "Location: " + self + "/",
          "Set-Cookie: session=" + token + "; Domain=127.0.0.1; Path=/; HttpOnly; SameSite=Lax",
          "Set-Cookie: theme=dark");
    } else {
      reply(exchange, 403, "Forbidden: " + exchange.getRequestHeaders().entrySet());
    }
  }

  @Test
  void scriptsSendAnyBodyExactlyAndSeeAnyStatus() throws InterruptedException {
    String page =
        """
        <body><script type=module>
        const send = async (path, method, body) => {
          const response = await fetch(path, {method, body});
          return `${method} ${response.status} ${await response.text()}`;
        };
        const bytes = new Uint8Array([0, 255, 128, 10]);
        document.body.innerText = [
          await send('/hex', 'PUT', bytes),
          await send('/hex', 'PATCH', new Blob([bytes])),
          await send('/hex', 'DELETE'),
          await send('/moved', 'POST', 'é'),
          await send('/size', 'POST', 'x'.repeat(10_000_000)),
          await send('/size', 'POST', 'x'.repeat(10_000_001)),
          'done'].join('|');
        </script>
        """;
    server.on("/", exchange -> reply(exchange, 200, page));
    server.on("/moved", exchange -> reply(exchange, 307, "", "Location: /hex"));
    server.on("/size", exchange -> reply(exchange, 201, String.valueOf(body(exchange).length())));
    server.on(
        "/hex",
        exchange ->
            reply(
                exchange, 419, HexFormat.of().formatHex(exchange.getRequestBody().readAllBytes())));

    start(Site.server(APP, server.uri()));

    assertThat(visit.await("done").text())
        .isEqualTo(
            "PUT 419 00ff800a|PATCH 419 00ff800a|DELETE 419 |POST 419 c3a9|POST 201 10000000"
                + "|POST 403 |done");
    assertThat(visit.writes)
        .hasSize(6)
        .containsSequence("POST " + APP + "/moved 307", "POST " + APP + "/hex 419");
  }

  @Test
  void aFolderServesHundredsOfModulesWebAssemblyAndTheLargestBody(@TempDir Path folder)
      throws Exception {
    for (int i = 0; i < 300; i++) {
      Files.writeString(folder.resolve(i + ".mjs"), "export default " + i);
    }
    Files.write(folder.resolve("empty.wasm"), HexFormat.of().parseHex("0061736d01000000"));
    Files.write(folder.resolve("large.bin"), new byte[64_000_000]);
    Files.writeString(folder.resolve(".env"), "private");
    Files.writeString(
        folder.resolve("index.html"),
        """
        <body><script type=module>
        const modules = await Promise.all(Array.from({length: 300}, (_, i) => import(`./${i}.mjs`)));
        document.body.innerText = [
          modules.reduce((sum, module) => sum + module.default, 0),
          await WebAssembly.compileStreaming(fetch('empty.wasm')),
          (await (await fetch('large.bin')).arrayBuffer()).byteLength,
          (await fetch('.env')).status,
          'done'].join(' ');
        </script>
        """);

    start(Site.folder(APP, folder));

    assertThat(visit.await("done").text())
        .isEqualTo("44850 [object WebAssembly.Module] 64000000 403 done");
    assertThat(visit.reads).hasSize(303);
    assertThat(visit.refusals).singleElement().asString().startsWith("GET " + APP + "/.env");
  }

  private void start(Site site) throws InterruptedException {
    visit = new Visit();
    visit.start(site);
  }
}
