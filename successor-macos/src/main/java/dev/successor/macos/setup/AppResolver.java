package dev.successor.macos.setup;

import com.dd.plist.NSDictionary;
import com.dd.plist.NSString;
import com.dd.plist.PropertyListParser;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.macos.audit.BundleId;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import dev.successor.macos.host.SmallFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds installed apps, and launches none. */
public record AppResolver(Machine machine) {
  private static final String APPLICATIONS = "kMDItemContentType == 'com.apple.application-bundle'";

  /** Resolves a path, a bundle ID or a display name. */
  public App resolve(String typed) {
    String input = Require.nonBlank("the app", typed, 1024).strip();
    Require.that(Text.oneLine(input).equals(input), "the app's name has a control character");
    if (input.contains("/") || (input.endsWith(".app") && Files.isDirectory(Path.of(input)))) {
      Path path =
          input.startsWith("~/") ? machine.home().resolve(input.substring(2)) : Path.of(input);
      return read(path.toAbsolutePath().normalize(), input, "path");
    }
    String name = input.replaceFirst("\\.app$", "");
    // "Mail.app" and "zoom.us" are spelled like IDs, so an unknown ID is also tried as a name.
    boolean mayBeId = BundleId.isValid(input);
    return (mayBeId
            ? first("kMDItemCFBundleIdentifier == " + quote(input), input, "bundle-id")
            : Optional.<App>empty())
        .or(() -> named("kMDItemDisplayName", name, input))
        .or(() -> named("kMDItemFSName", name + ".app", input))
        .or(
            () ->
                Optional.of(new App(input, input, input, Optional.empty(), "bundle-id"))
                    .filter(unused -> BundleId.isValid(name)))
        .orElseThrow(
            () ->
                new SuccessorException(
                    ErrorCode.NOT_FOUND,
                    "no app is called "
                        + Text.quote(input)
                        + (machine.isMac() ? "" : " (" + Machine.NOT_A_MAC + ")")
                        + "; give its bundle ID or the path of its .app"));
  }

  /** Lists the bundles that a person would call their apps, or nothing if Spotlight is silent. */
  Optional<List<Path>> installed() {
    List<Path> folders =
        List.of(
            machine.root().resolve("Applications"),
            machine.root().resolve("System/Applications"),
            machine.root().resolve("System/Applications/Utilities"),
            machine.home().resolve("Applications"));
    Stream<Path> finder =
        Stream.of(machine.root().resolve("System/Library/CoreServices/Finder.app"));
    return spotlight(APPLICATIONS)
        .filter(found -> !found.isEmpty())
        .map(
            found ->
                found.stream()
                    .filter(app -> folders.stream().anyMatch(folder -> isShownIn(folder, app))))
        .map(found -> Stream.concat(found, finder.filter(Files::isDirectory)).distinct().toList());
  }

  /** Reads a bundle's {@code Info.plist}, which may be XML or binary. */
  App read(Path bundle, String input, String how) {
    Require.that(
        bundle.toString().endsWith(".app") && Files.isDirectory(bundle),
        bundle + " is not an .app folder");
    Path file = bundle.resolve("Contents/Info.plist");
    Object plist;
    try {
      plist = PropertyListParser.parse(SmallFiles.read(file, 0, SmallFiles.SETTINGS));
    } catch (IOException e) {
      throw Require.invalid(file + ": " + FileErrors.reason(e));
    } catch (Exception malformed) {
      throw Require.invalid(file + " is not a property list");
    }
    String id =
        field(plist, "CFBundleIdentifier")
            .filter(BundleId::isValid)
            .orElseThrow(() -> Require.invalid(file + " has no valid CFBundleIdentifier"));
    String name =
        field(plist, "CFBundleDisplayName")
            .or(() -> field(plist, "CFBundleName"))
            .orElse(String.valueOf(bundle.getFileName()).replaceFirst("\\.app$", ""));
    return new App(
        input, id, Text.oneLine(Text.bounded(name, 200)), Optional.of(bundle.toString()), how);
  }

  private Optional<App> named(String attribute, String name, String input) {
    return first(
        APPLICATIONS + " && " + attribute + " == " + quote(name) + "c", input, "display-name");
  }

  private Optional<App> first(String query, String input, String how) {
    for (Path bundle : spotlight(query).orElse(List.of())) {
      try {
        return Optional.of(read(bundle, input, how));
      } catch (SuccessorException expected) {
        // Spotlight remembers apps that have been moved or broken since.
      }
    }
    return Optional.empty();
  }

  private Optional<List<Path>> spotlight(String query) {
    Comparator<Path> preference =
        Comparator.comparing((Path app) -> !app.startsWith(machine.root().resolve("System")))
            .thenComparing(app -> !app.startsWith(machine.root().resolve("Applications")))
            .thenComparing(Comparator.naturalOrder());
    return machine
        .run("/usr/bin/mdfind", query)
        .filter(Shell.Output::succeeded)
        .map(
            found ->
                found
                    .stdout()
                    .lines()
                    .filter(line -> line.endsWith(".app"))
                    .map(Path::of)
                    .sorted(preference)
                    .toList());
  }

  private static boolean isShownIn(Path folder, Path app) {
    if (!app.startsWith(folder)) {
      return false;
    }
    Path below = folder.relativize(app);
    return below.getNameCount() == 1
        || (below.getNameCount() == 2 && !below.getName(0).toString().endsWith(".app"));
  }

  private static Optional<String> field(Object plist, String key) {
    return plist instanceof NSDictionary fields && fields.get(key) instanceof NSString value
        ? Optional.of(value.getContent().strip()).filter(text -> !text.isEmpty())
        : Optional.empty();
  }

  private static String quote(String value) {
    return "'" + value.replaceAll("[\\\\'\"*?]", "\\\\$0") + "'";
  }
}
