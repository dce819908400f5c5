package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Journals;
import dev.successor.Successor;
import dev.successor.cli.Operator.Result;
import dev.successor.spi.Journal;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class SharedJournalTest {
  private static final String PASSWORD = "marker-0451";

  @TempDir Path folder;

  @Test
  @EnabledIfEnvironmentVariable(
      named = "SUCCESSOR_POSTGRES",
      matches = ".+",
      disabledReason = "SUCCESSOR_POSTGRES names no database; .ci/run starts one")
  void flagAndVariableReachAJournalThatOtherHostsShare() throws SQLException {
    String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    String server = System.getenv("SUCCESSOR_POSTGRES");
    String url = server + (server.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    try (Connection admin = DriverManager.getConnection(server);
        Statement sql = admin.createStatement()) {
      sql.execute("CREATE SCHEMA " + schema);
      try (Journal journal = Journals.postgres(url, new Properties());
          var host = Successor.builder().home(folder.resolve("host")).journal(journal).build()) {
        new Operator(folder.resolve("one")).type("--journal", url, "pause");
        assertThat(host.isPaused()).isTrue();

        new Operator(folder.resolve("two"))
            .withVariable("SUCCESSOR_JOURNAL", url + "\r\n")
            .type("unpause");
        assertThat(host.isPaused()).isFalse();
        assertThat(folder.resolve("one/journal.db")).doesNotExist();

        var third = new Operator(folder.resolve("three")).withVariable("SUCCESSOR_JOURNAL", url);
        String second = new Operator(folder.resolve("two")).type("public-key").text("public_key");
        assertThat(third.type("list").stderr()).contains("warning:", second, "--trust-key");
        assertThat(third.type("--trust-key", host.publicKey(), "list").text("paused"))
            .isEqualTo("true");
        Result trusting =
            third
                .withVariable("SUCCESSOR_TRUSTED_KEYS", host.publicKey() + ", " + second + "\r\n")
                .type("list");
        assertThat(trusting.text("paused")).isEqualTo("false");
        assertThat(trusting.stderr()).isEmpty();
      } finally {
        sql.execute("DROP SCHEMA " + schema + " CASCADE");
      }
    }
  }

  @Test
  void passwordGoesFromTheEnvironmentToTheServerAndIntoNoMessage() throws Exception {
    try (var server = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      var heard = new FutureTask<>(() -> askForThePasswordAndHangUp(server));
      new Thread(heard).start();
      String url = "jdbc:postgresql://127.0.0.1:" + server.getLocalPort() + "/db";

      Result result =
          new Operator(folder)
              .withVariable("SUCCESSOR_JOURNAL_PASSWORD", PASSWORD)
              .type("--journal", url + "?user=host&sslmode=disable", "list");

      assertThat(heard.get()).isEqualTo(PASSWORD);
      assertThat(result.text("error")).isEqualTo("journal_failed");
      assertThat(result.stdout() + result.stderr()).contains(url).doesNotContain(PASSWORD);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:postgresql://db.invalid/app?user=host&password=marker-0451, SUCCESSOR_JOURNAL_PASSWORD",
    "jdbc:postgresql://db.invalid/app?sslPassword=marker-0451, SUCCESSOR_JOURNAL_PASSWORD",
    "jdbc:postgresql://host:marker-0451@db.invalid/app, SUCCESSOR_JOURNAL_PASSWORD",
    "postgres://host:marker-0451@db.invalid/app, SUCCESSOR_JOURNAL_PASSWORD",
    "jdbc:mysql://db.invalid/app?pwd=marker-0451, jdbc:postgresql://HOST",
    "jdbc:postgresql://db.invalid, jdbc:postgresql://HOST",
    "'', jdbc:postgresql://HOST"
  })
  void wrongUrlIsRefusedWithoutBeingQuoted(String url, String advice) {
    Result result = new Operator(folder).type("--journal", url, "list");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stdout() + result.stderr()).contains(advice).doesNotContain(PASSWORD);
    assertThat(folder).isEmptyDirectory();
  }

  /** Plays the first step of a login, since the tests' real server trusts everyone. */
  private static String askForThePasswordAndHangUp(ServerSocket server) throws IOException {
    try (server;
        Socket client = server.accept()) {
      var in = new DataInputStream(client.getInputStream());
      var out = new DataOutputStream(client.getOutputStream());
      in.skipNBytes(in.readInt() - 4);
      out.writeByte('R');
      out.writeInt(8);
      out.writeInt(3); // AuthenticationCleartextPassword
      in.skipNBytes(1);
      return new String(in.readNBytes(in.readInt() - 5), StandardCharsets.UTF_8);
    }
  }
}
