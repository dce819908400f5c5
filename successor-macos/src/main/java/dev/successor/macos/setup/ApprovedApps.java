package dev.successor.macos.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.macos.audit.BundleId;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.SmallFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The helper's list of apps that a headless run may use. No ordinary run writes it. */
public record ApprovedApps(Machine machine) {
  private static final String KEY = "approvedBundleIdentifiers";

  /** The file as it was at one moment. */
  static final class Listing {
    private final Path file;
    private final byte[] bytes;
    private final JsonNode json;
    private final Optional<String> error;

    private Listing(Path file, byte[] bytes, Optional<String> unreadable) {
      this.file = file;
      this.bytes = bytes;
      json = ForeignJson.parse(ForeignJson.decode(bytes));
      boolean known =
          json.path(KEY).isArray()
              && ForeignJson.elements(json.path(KEY)).allMatch(JsonNode::isTextual);
      error =
          unreadable.or(
              () ->
                  known
                      ? Optional.empty()
                      : Optional.of("it is not a JSON object with a list of strings in " + KEY));
    }

    Optional<String> error() {
      return error;
    }

    List<String> ids() {
      return error.isPresent()
          ? List.of()
          : ForeignJson.elements(json.path(KEY))
              .map(id -> Text.bounded(id.asText(), 1000))
              .toList();
    }

    List<String> otherKeys() {
      return json.properties().stream()
          .map(field -> ForeignJson.excerpt(field.getKey()))
          .filter(key -> !key.equals(KEY))
          .toList();
    }

    CheckReport summary() {
      CheckReport report =
          CheckReport.of(
              JsonObject.builder()
                  .put("path", file.toString())
                  .put("exists", Files.exists(file))
                  .put("ids", ids())
                  .put("error", error.orElse(null)));
      return error
          .map(why -> report.withProblem("the approval file " + file + " cannot be used: " + why))
          .orElse(report);
    }
  }

  Listing read() {
    Path file =
        machine
            .home()
            .resolve("Library/Group Containers/2DC432GLL2.com.openai.sky.CUAService")
            .resolve("Library/Application Support/Software/ComputerUseAppApprovals.json");
    try {
      return new Listing(file, SmallFiles.read(file, 0, SmallFiles.SETTINGS), Optional.empty());
    } catch (IOException e) {
      return new Listing(file, new byte[0], Optional.of(FileErrors.reason(e)));
    }
  }

  /** Shows the file. */
  public CheckReport inspect() {
    Listing listing = read();
    boolean any = listing.bytes.length > 0;
    return listing
        .summary()
        .with("sha256", any ? Sha256.of(listing.bytes) : null)
        .with(
            "mtime",
            any ? Instant.ofEpochMilli(listing.file.toFile().lastModified()).toString() : null)
        .with("other_keys", listing.otherKeys())
        .with("raw", any ? Text.bounded(ForeignJson.decode(listing.bytes), 100_000) : null);
  }

  /** Compares the installed apps with the file, and writes nothing. */
  public CheckReport plan() {
    Listing listing = read();
    var apps = new AppResolver(machine);
    Optional<List<Path>> bundles = apps.installed();
    Map<String, App> installed = new TreeMap<>();
    List<JsonObject> skipped = new ArrayList<>();
    for (Path bundle : bundles.orElse(List.of())) {
      try {
        App app = apps.read(bundle, bundle.toString(), "path");
        Require.that(
            installed.putIfAbsent(app.bundleId(), app) == null,
            "another app has the ID " + app.bundleId());
      } catch (SuccessorException e) {
        skipped.add(
            JsonObject.builder().put("path", bundle.toString()).put("why", e.getMessage()).build());
      }
    }
    Set<String> approved = new TreeSet<>(listing.ids());
    List<App> unapproved =
        installed.values().stream().filter(app -> !approved.contains(app.bundleId())).toList();
    JsonObject fields =
        JsonObject.builder()
            .put("approval_file", listing.file.toString())
            .put("approval_file_error", listing.error.orElse(null))
            .put("installed", installed.size())
            .put("skipped", skipped)
            .put("approved_installed", approved.stream().filter(installed::containsKey).toList())
            .put(
                "approved_not_installed",
                approved.stream().filter(id -> !installed.containsKey(id)).toList())
            .put("unapproved", unapproved.stream().map(ApprovedApps::row).toList())
            .put(
                "add_command",
                unapproved.isEmpty()
                    ? null
                    : addCommand(unapproved.stream().map(App::bundleId).toList()))
            .build();
    var report = new CheckReport(fields, listing.summary().problems());
    return bundles.isPresent()
        ? report
        : report.withProblem(
            machine.isMac()
                ? "Spotlight lists no apps; is its index switched off?"
                : Machine.NOT_A_MAC);
  }

  /** Appends exact IDs, having first kept a copy. Every other key stays as it is. */
  public CheckReport add(List<String> typedIds) {
    Require.inRange("the number of bundle IDs", typedIds.size(), 1, 2000);
    List<String> ids = typedIds.stream().map(BundleId::require).distinct().toList();
    Listing before = read();
    Require.that(before.error.isEmpty(), String.join("", before.summary().problems()));
    List<String> known = before.ids();
    List<String> added = ids.stream().filter(id -> !known.contains(id)).toList();
    Optional<Path> backup = added.isEmpty() ? Optional.empty() : Optional.of(write(before, added));
    Listing after = read();
    return CheckReport.of(
        JsonObject.builder()
            .put("path", before.file.toString())
            .put("backup", backup.map(Path::toString).orElse(null))
            .put("added", added)
            .put("already_present", ids.stream().filter(known::contains).toList())
            .put("before", known)
            .put("after", after.ids())
            .put("other_keys_preserved", after.otherKeys())
            .put("sha256_before", Sha256.of(before.bytes))
            .put("sha256_after", Sha256.of(after.bytes)));
  }

  private Path write(Listing before, List<String> added) {
    JsonNode changed = before.json.deepCopy();
    added.forEach(((ObjectNode) changed).withArray("/" + KEY)::add);
    try {
      Path file = before.file.toRealPath();
      Path backup = backUp(file, before.bytes);
      var permissions = Files.getPosixFilePermissions(file);
      PrivateFiles.replace(
          file,
          out -> {
            out.write((changed.toPrettyString() + "\n").getBytes(UTF_8));
            if (!Arrays.equals(read().bytes, before.bytes)) {
              throw new IOException("something else changed it meanwhile; try again");
            }
          });
      Files.setPosixFilePermissions(file, permissions);
      return backup;
    } catch (IOException e) {
      throw FileErrors.cannot("write", before.file, e);
    }
  }

  private Path backUp(Path file, byte[] bytes) throws IOException {
    String name = file.getFileName() + ".bak-" + machine.stamp();
    for (int n = 1; ; n++) {
      Path backup = file.resolveSibling(n == 1 ? name : name + "-" + n);
      try {
        PrivateFiles.create(backup, bytes);
        return backup;
      } catch (FileAlreadyExistsException expected) {
        // An earlier backup is never overwritten.
      }
    }
  }

  static String addCommand(List<String> ids) {
    return "successor mac approvals add --bundle-id "
        + String.join(" --bundle-id ", ids)
        + " --yes";
  }

  private static JsonObject row(App app) {
    return JsonObject.builder()
        .put("name", app.displayName())
        .put("bundle_id", app.bundleId())
        .put("path", app.path().orElse(null))
        .build();
  }
}
