package dev.successor.cli;

import static dev.successor.cli.Pilot.APP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.LentFile;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Step;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
@Timeout(180)
@NeedsContainer
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_ADMINER",
    matches = ".+",
    disabledReason = "SUCCESSOR_ADMINER is not set; see scripts/applications")
class AdminerTest {
  private static final String REMARK = "[t1 button \"Go\"] {a} <b>\nsecond line\n\n(last)";
  // As it comes, Adminer refuses every SQLite login, and asks its makers for their latest version.
  private static final String INDEX =
      """
      <?php
      function adminer_object() {
        class Offline extends Adminer {
          function credentials() { return array('', '', ''); }
          function login($user, $password) { return $password === 'slack-water'; }
          function head() { echo script('verifyVersion = function () {};'); return true; }
        }
        return new Offline;
      }
      require getenv('SUCCESSOR_ADMINER');
      """;

  @TempDir Path folder;
  @TempDir Path data;

  @Test
  void importsAFileEditsARowAndExportsTheTable() throws Exception {
    Path database = data.resolve("harbour.db");
    Files.writeString(data.resolve("index.php"), INDEX);
    Path script =
        Files.writeString(
            folder.resolve("berths.sql"),
            """
        CREATE TABLE berths (id integer PRIMARY KEY, remark text);
        INSERT INTO berths VALUES (1, 'deep [north]
        side'), (2, 'marée');
        """);
    try (var adminer = new Application(data);
        var pilot = new Pilot(folder);
        Connection sqlite = DriverManager.getConnection("jdbc:sqlite:" + database);
        Statement sql = sqlite.createStatement()) {
      sql.execute("PRAGMA user_version = 1");
      adminer.start(
          List.of("php", "-d", "session.save_path=" + data, "-S", "127.0.0.1:" + adminer.port()));
      String start =
          APP + "/?sqlite=&username=&db=" + URLEncoder.encode(database.toString(), UTF_8);
      Session session =
          pilot.open(
              start,
              RunOptions.builder()
                  .site(Site.server(APP, adminer.url("")))
                  .secret(Secret.of("pw", APP, "slack-water"))
                  .file(LentFile.of("berths", script))
                  .downloads());

      pilot.step(control -> control.is("password"), id -> Step.type(id, "{{secret:pw}}"));
      pilot.click("Login");
      pilot.click("Import");
      pilot.step(control -> control.is("file"), id -> Step.upload(id, "berths"));
      pilot.click("Execute");
      pilot.awaitText("2 queries executed OK");

      session.act(Action.navigate(start + "&select=berths"));
      pilot.click("edit");
      assertThat(session.controls().all())
          .filteredOn(control -> control.is("multiline"))
          .map(Control::value)
          .containsExactly("deep [north]\nside");
      pilot.step(control -> control.is("multiline"), id -> Step.type(id, REMARK));
      pilot.click("Save");

      pilot.click("Export");
      pilot.click("save");
      pilot.click("CSV,");
      assertThat(
              pilot.step(
                  Pilot.named("Export").and(control -> control.role().equals("button")),
                  Step::click))
          .contains("downloaded");

      // A form sends each line break as CRLF.
      String stored = REMARK.replace("\n", "\r\n");
      assertThat(session.readDownload("berths.csv").text())
          .contains("1,\"" + stored.replace("\"", "\"\"") + "\"", "2,marée");
      assertThat(pilot.complete().unknownEffects()).isEmpty();
      try (ResultSet rows = sql.executeQuery("SELECT group_concat(remark, '|') FROM berths")) {
        assertThat(rows.getString(1)).isEqualTo(stored + "|marée");
      }
    }
  }
}
