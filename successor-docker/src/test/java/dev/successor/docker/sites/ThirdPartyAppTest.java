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
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Swagger UI, a React app as its makers publish it, is a folder site and calls a server site. The
 * steps are scripted, so this is evidence about the browser and the sites, and not about a model.
 */
@Timeout(300)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE does not name an image; see scripts/setup")
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_NPM",
    matches = ".+",
    disabledReason = "SUCCESSOR_NPM does not name the npm command with which to download an app")
class ThirdPartyAppTest {
  private static final String VERSION = "5.36.0";
  private static final String SHA_512 =
      "Lt6/Kb0gXmLdiabLhvso4VdJP9V7qJWB0zh0gzeXUV3+CMOTzMmvpJRSXN7EAjfwixwmoi9ezDbLHiexC7lA9A==";
  private static final String CONSOLE = "https://console.test";
  private static final String API = "https://api.test";
  private static final String DESCRIPTION =
      """
      {"openapi": "3.0.3", "info": {"title": "Shelves", "version": "1"},
       "paths": {"/shelves/{shelf}": {"post": {
         "summary": "Add a book",
         "parameters": [
           {"name": "shelf", "in": "path", "required": true, "schema": {"type": "string"}}],
         "requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}},
         "responses": {"201": {"description": "Added"}}}}}}
      """;

  private final List<String> added = new CopyOnWriteArrayList<>();
  @TempDir private Path folder;

  @Test
  void addsABookThroughSwaggerUi() throws Exception {
    Path app = download();
    // The one file that the package expects its users to write.
    Files.writeString(
        app.resolve("swagger-initializer.js"),
        "SwaggerUIBundle({url: '" + API + "/openapi.json', dom_id: '#swagger-ui'});");

    try (var server = new AppServer();
        var visit = new Visit()) {
      server.on("/", this::api);
      visit.start(Site.folder(CONSOLE, app), Site.server(API, server.uri()));

      visit.await("Add a book");
      visit.click(300, "button");
      visit.await("Try it out");
      visit.click(930, "button Try it out");
      visit.await("Execute");
      visit.click(300, "textbox shelf");
      visit.perform(Action.type("science fiction"));
      visit.click(700, "textbox");
      visit.perform(Action.keypress("CTRL", "A"), Action.type("{\"title\": \"Солярис\"}"));
      visit.click(300, "button Execute");

      visit.await("book number 1");
      assertThat(added).containsExactly("/shelves/science fiction {\"title\": \"Солярис\"}");
      assertThat(visit.writes).containsExactly("POST " + API + "/shelves/science%20fiction 201");
      assertThat(visit.reads).contains("GET " + CONSOLE + "/swagger-ui-bundle.js 200");
      assertThat(visit.refusals).isEmpty();
    }
  }

  private void api(HttpExchange exchange) throws IOException {
    String[] headers = {
      "Content-Type: application/json",
      "Access-Control-Allow-Origin: " + header(exchange, "Origin"),
      "Access-Control-Allow-Headers: content-type"
    };
    if (exchange.getRequestMethod().equals("POST")) {
      added.add(exchange.getRequestURI().getPath() + " " + body(exchange));
      reply(exchange, 201, "\"book number " + added.size() + "\"", headers);
    } else {
      reply(exchange, 200, DESCRIPTION, headers);
    }
  }

  private Path download() throws Exception {
    run(System.getenv("SUCCESSOR_NPM"), "pack", "--ignore-scripts", "swagger-ui-dist@" + VERSION);
    Path archive = folder.resolve("swagger-ui-dist-" + VERSION + ".tgz");
    byte[] digest = MessageDigest.getInstance("SHA-512").digest(Files.readAllBytes(archive));
    assertThat(Base64.getEncoder().encodeToString(digest)).isEqualTo(SHA_512);
    run("tar", "-xzf", archive.toString());
    return folder.resolve("package");
  }

  private void run(String... command) throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int exit = process.waitFor();
      assertThat(exit).as("%s", Files.readString(log)).isZero();
    } finally {
      process.destroy();
    }
  }
}
