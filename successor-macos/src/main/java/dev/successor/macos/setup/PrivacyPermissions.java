package dev.successor.macos.setup;

import dev.successor.api.JsonObject;
import dev.successor.macos.host.Machine;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import org.sqlite.SQLiteConfig;

/** The helper's macOS permissions, as the system's own database has them. */
final class PrivacyPermissions {
  private static final String HELPER = "com.openai.sky.CUAService";
  private static final int GRANTED = 2;

  private enum Permission {
    ACCESSIBILITY("kTCCServiceAccessibility", "Accessibility"),
    SCREEN_RECORDING("kTCCServiceScreenCapture", "Screen Recording");

    private final String service;
    private final String label;

    Permission(String service, String label) {
      this.service = service;
      this.label = label;
    }

    String field() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private PrivacyPermissions() {}

  static CheckReport check(Machine machine) {
    Path file = machine.root().resolve("Library/Application Support/com.apple.TCC/TCC.db");
    CheckReport report = CheckReport.of(JsonObject.builder().put("database", file.toString()));
    var settings = new SQLiteConfig();
    settings.setReadOnly(true);
    try (Connection database = settings.createConnection("jdbc:sqlite:" + file.toUri())) {
      for (Permission permission : Permission.values()) {
        boolean granted = isGranted(database, permission);
        report = report.with(permission.field(), granted ? "granted" : "not_granted");
        if (!granted) {
          report =
              report.withProblem(
                  "the helper lacks "
                      + permission.label
                      + "; grant it in System Settings, Privacy & Security");
        }
      }
      return report;
    } catch (SQLException e) {
      for (Permission permission : Permission.values()) {
        report = report.with(permission.field(), "unknown");
      }
      return report.withProblem(
          "the helper's permissions cannot be confirmed, because "
              + file
              + " cannot be read; this terminal may need Full Disk Access");
    }
  }

  private static boolean isGranted(Connection database, Permission permission) throws SQLException {
    try (PreparedStatement query =
        database.prepareStatement(
            "SELECT count(*), sum(auth_value = ?) FROM access WHERE client = ? AND service = ?")) {
      query.setInt(1, GRANTED);
      query.setString(2, HELPER);
      query.setString(3, permission.service);
      try (ResultSet rows = query.executeQuery()) {
        return rows.next() && rows.getInt(1) > 0 && rows.getInt(1) == rows.getInt(2);
      }
    }
  }
}
