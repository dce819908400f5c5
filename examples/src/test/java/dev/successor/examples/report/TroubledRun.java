package dev.successor.examples.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.Confirmations;
import dev.successor.Packs;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.Action;
import dev.successor.api.Expectation;
import dev.successor.api.InputRights;
import dev.successor.api.LentFile;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Step;
import dev.successor.api.Subtask;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.Authority;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A run in the real container, in which much of what can go wrong does. */
final class TroubledRun {
  static final String ARABIC = "تم حفظ PDF بنجاح";

  private static final String ORIGIN = "https://shop.test";
  private static final String PAGE =
      """
      <!doctype html><meta charset=utf-8><title>Shop</title>
      <style>body{margin:0;font:20px sans-serif} body>*{display:block;box-sizing:border-box;
        width:360px;height:40px;margin:10px 20px;font:inherit}</style>
      <script>const post = path => fetch(path, {method: 'POST', body: 'x'}).catch(() => {});
        const say = text => out.textContent = text</script>
      <button onclick="Promise.all(['/a', '/b', '/c'].map(post)).then(() => say('Synced'))">Sync</button>
      <button onclick="post('/drop')">Archive</button>
      <button onclick="say('Paid rent')">Pay rent</button>
      <button onclick="say('Paid water')">Pay water</button>
      <input aria-label=Name dir=auto><input aria-label=City><input aria-label=Password onclick="type = 'password'">
      <button onclick="confirm('%1$s')">Ask</button>
      <button onclick="fetch('https://ads.test/pixel').catch(() => {})">Offers</button>
      <a href=/prices.csv download>Prices</a>
      <input aria-label=Attachment type=file>
      <p dir=rtl>%1$s</p><p id=out></p>
      """
          .formatted(ARABIC);

  private final CountDownLatch failed = new CountDownLatch(1);

  private TroubledRun() {}

  /** Runs, and returns the report. */
  static Path in(Path folder) throws IOException {
    HttpServer shop =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    ExecutorService threads = Executors.newCachedThreadPool();
    shop.setExecutor(threads);
    shop.createContext("/", new TroubledRun()::serve);
    shop.start();
    Authority clerk =
        Confirmations.askingByName(
                (question, effect) ->
                    question.contains("water")
                        ? Confirmations.Approval.declinedBy("clerk")
                        : Confirmations.Approval.grantedBy("clerk"))
            .allowingAllWrites();
    RunOptions options =
        RunOptions.builder()
            .site(
                Site.server(ORIGIN, URI.create("http://127.0.0.1:" + shop.getAddress().getPort())))
            .site(Site.folder("https://bank.test", folder))
            .secret(Secret.of("code", ORIGIN, "opal-4471"))
            .secret(Secret.of("bank", "https://bank.test", "slate-9902"))
            .file(LentFile.of("note.txt", Files.writeString(folder.resolve("note.txt"), "Hello")))
            .downloads()
            .authority(clerk)
            .build();
    Task task =
        Task.web("Sync the shop, and pay both bills.", ORIGIN + "/")
            .rights(InputRights.SYNTHETIC, "Made for tests")
            .maxTurns(30)
            .maxTime(Duration.ofMinutes(5))
            .build();
    try (Successor successor =
            Successor.builder()
                .home(folder.resolve("home"))
                .actuator(DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE")))
                .build();
        Session session =
            successor.openUnattended(successor.prepare(task, options), folder.resolve("run"))) {
      drive(session);
      Path run = session.complete("Synced, and paid both.").folder();
      assertThat(Verifier.trusting(successor.publicKey()).verify(run).unchecked()).isEmpty();
      Packs.write(run, folder.resolve("run.zip"));
      assertThat(
              Verifier.trusting(successor.publicKey())
                  .verify(folder.resolve("run.zip"))
                  .unchecked())
          .isEmpty();
      return run.resolve("report.html");
    } finally {
      shop.stop(0);
      threads.shutdownNow();
    }
  }

  private static void drive(Session session) {
    Stream.of(
            row(0),
            row(1),
            row(2),
            row(3),
            row(4),
            Action.type("alice\tbob\n"),
            Action.type("{{secret:bank}}"),
            Action.type("{{secret:code}}"),
            row(6),
            Action.type("{{secret:code}}"),
            row(7),
            Action.keypress("ENTER"),
            row(8),
            row(9),
            Action.upload(60, 530, "note.txt"),
            Action.fill(60, 235, ARABIC))
        .forEach(session::act);
    session.run(
        Subtask.builder("Name the city.", Set.of(Step.Operation.TYPE))
            .field("City", "Oslo")
            .expect(Expectation.control("City").withValue("Oslo"))
            .build());
  }

  private static Action row(int number) {
    return Action.click(60, 35 + 50 * number);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      switch (exchange.getRequestURI().getPath()) {
        case "/" -> reply(exchange, 200, "text/html", PAGE);
        case "/prices.csv" -> reply(exchange, 200, "text/csv", "tea,3\n");
        case "/drop" -> {}
        case "/c" -> {
          reply(exchange, 503, "text/plain", "busy");
          failed.countDown();
        }
        default ->
            reply(exchange, failed.await(1, TimeUnit.MINUTES) ? 200 : 500, "text/plain", "ok");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void reply(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
