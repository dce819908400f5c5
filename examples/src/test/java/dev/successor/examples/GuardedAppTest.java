package dev.successor.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.successor.api.Outcome;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.Actuator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
class GuardedAppTest {
  private static final byte[] PAGE =
      """
      <!doctype html><form method=post action=/orders><button>Buy</button></form>
      <form method=post action=/admin/wipe><button>Tidy</button></form>
      """
          .getBytes(UTF_8);

  @Test
  void personApprovesAPurchaseAndCannotApproveWhatTheRuleForbids(@TempDir Path folder)
      throws IOException {
    List<String> requests = new CopyOnWriteArrayList<>();
    List<String> questions = new CopyOnWriteArrayList<>();
    HttpServer app =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    app.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, PAGE.length);
          exchange.getResponseBody().write(PAGE);
          exchange.close();
        });
    app.start();
    try {
      URI server = URI.create("http://127.0.0.1:" + app.getAddress().getPort());
      Actuator browser = DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
      Outcome bought = GuardedApp.press("Buy", server, browser, questions::add, folder);
      GuardedApp.press("Tidy", server, browser, questions::add, folder);

      assertThat(questions)
          .containsExactly("click on button \"Buy\"", "POST https://app.test/orders");
      assertThat(requests)
          .filteredOn(line -> line.startsWith("POST"))
          .containsExactly("POST /orders");
      assertThat(bought.effects().get(1).evidence().orElseThrow().toString())
          .contains("duty officer");
    } finally {
      app.stop(0);
    }
  }
}
