package dev.successor.cli;

import static dev.successor.api.InputRights.SYNTHETIC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Journals;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.Action;
import dev.successor.api.RunState;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.cli.Operator.Result;
import dev.successor.kubernetes.KubernetesBrowser;
import dev.successor.kubernetes.LocalCluster;
import dev.successor.kubernetes.NeedsCluster;
import dev.successor.spi.Journal;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Two JVMs with pods side by side, which share only a PostgreSQL journal and the cluster. */
@Tag("long")
@NeedsCluster
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_POSTGRES",
    matches = ".+",
    disabledReason = "SUCCESSOR_POSTGRES names no database; .ci/run starts one")
class FleetClusterTest {
  private static final Action SAVE = Action.click(100, 50);

  @TempDir Path folder;

  @Test
  void survivorRecoversTheRunsOfAKilledHostAndCarriesOn() throws Exception {
    String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    String server = System.getenv("SUCCESSOR_POSTGRES");
    try (Connection admin = DriverManager.getConnection(server);
        Statement sql = admin.createStatement();
        var site = new Witnesses()) {
      sql.execute("CREATE SCHEMA " + schema);
      try {
        killAndRecover(
            server + (server.contains("?") ? "&" : "?") + "currentSchema=" + schema, site);
      } finally {
        sql.execute("DROP SCHEMA " + schema + " CASCADE");
      }
    }
  }

  private void killAndRecover(String url, Witnesses site) throws Exception {
    Path home = folder.resolve("survivor");
    Operator operator = new Operator(home).withVariable("SUCCESSOR_JOURNAL", url);
    Path doomedHome = folder.resolve("doomed");
    Process doomed = spawnInCluster(doomedHome, url, site.siteUrl());
    try (Journal journal = Journals.postgres(url, new Properties());
        Successor survivor = host(home, journal);
        Session own = open(survivor, site.siteUrl());
        BufferedReader told = doomed.inputReader(UTF_8)) {
      String doomedKey = told.readLine();
      String idle = told.readLine();
      String busy = told.readLine();
      assertThat(busy).as(Files.readString(folder.resolve("stderr"))).isNotNull();
      // A pod's home goes with it, and no other host ever sees its locks.
      Files.move(doomedHome.resolve("owners"), folder.resolve("out-of-sight"));
      assertThat(operator.type("recover", idle).stderr()).contains("may be alive");

      site.onClick = () -> doomed.destroyForcibly().onExit().join();
      doomed.getOutputStream().close();
      doomed.waitFor();
      site.onClick = () -> {};
      Files.move(doomedHome, folder.resolve("lost"));
      LocalCluster.awaitEnd(podOf(survivor, idle));
      LocalCluster.awaitEnd(podOf(survivor, busy));

      var first = CompletableFuture.supplyAsync(() -> operator.type("recover", idle));
      for (Result recovered : List.of(operator.type("recover", busy), first.join())) {
        assertThat(recovered.exitCode()).as(recovered.stderr()).isZero();
        assertThat(recovered.text("error")).isEqualTo("owner_lost");
        assertThat(LocalCluster.pod(podOf(survivor, recovered.text("run_id")))).isEmpty();
      }
      assertThat(survivor.show(idle).unknownEffects()).isEmpty();
      assertThat(survivor.show(busy).unknownEffects()).singleElement().asString().contains("click");
      assertThat(site.saves).hasValue(0);

      own.act(SAVE);
      assertThat(own.complete("Saved.").state()).isEqualTo(RunState.REVIEW);
      assertThat(site.saves).hasValue(1);
      survivor.verifyJournal(
          Verifier.trusting(survivor.publicKey(), doomedKey),
          Stream.of(idle, busy)
              .map(run -> home.resolve("recovered/" + run + "/signed-receipt.json"))
              .toList());
    } finally {
      doomed.destroyForcibly();
    }
  }

  /** Gives a JVM what a pod's service account gives it, and no kubeconfig. */
  private Process spawnInCluster(Path home, String url, String siteUrl) throws IOException {
    Path token = Files.writeString(folder.resolve("token"), LocalCluster.token("successor-host"));
    URI api = LocalCluster.server();
    var host =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            FleetClusterTest.class.getName(),
            home.toString(),
            url,
            siteUrl);
    host.environment()
        .putAll(
            Map.of(
                "KUBECONFIG", folder.resolve("absent").toString(),
                "KUBERNETES_SERVICE_HOST", api.getHost(),
                "KUBERNETES_SERVICE_PORT", "" + api.getPort(),
                "KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", token.toString(),
                "KUBERNETES_CERTS_CA_FILE", LocalCluster.authority().toString()));
    return host.redirectError(folder.resolve("stderr").toFile()).start();
  }

  /** The doomed host. It names its key and two runs, and clicks in one when its stdin ends. */
  public static void main(String[] arguments) throws IOException {
    Successor host = host(Path.of(arguments[0]), Journals.postgres(arguments[1], new Properties()));
    Session idle = open(host, arguments[2]);
    Session busy = open(host, arguments[2]);
    List.of(host.publicKey(), idle.runId(), busy.runId()).forEach(System.out::println);
    System.in.readAllBytes();
    busy.act(SAVE);
    Runtime.getRuntime().halt(1);
  }

  private static Successor host(Path home, Journal journal) {
    var browser = KubernetesBrowser.of(LocalCluster.NAMESPACE, LocalCluster.IMAGE);
    return Successor.builder().home(home).journal(journal).actuator(browser).build();
  }

  private static Session open(Successor host, String siteUrl) {
    String attempt = UUID.randomUUID().toString();
    Task task = Task.web("Save.", "https://app.test/").rights(SYNTHETIC, "Ours").build();
    Site site = Site.server("https://app.test", URI.create(siteUrl));
    RunOptions options = RunOptions.builder().site(site).attempt(attempt).build();
    return host.openUnattended(host.prepare(task, options), host.home().resolve(attempt));
  }

  private static String podOf(Successor host, String runId) {
    return host.show(runId).toJson().object("environment").string("container");
  }
}
