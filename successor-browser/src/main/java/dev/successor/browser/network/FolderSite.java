package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.successor.api.Origin;
import dev.successor.internal.Require;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The files of one folder, found as a static web host would find them. */
final class FolderSite implements Source {
  private static final String INDEX = "index.html";

  private final Path root;
  private final Allowance allowance;

  FolderSite(Origin origin, Path folder, Allowance allowance) {
    String fault = "the site " + origin + " needs a readable folder, but " + folder + " is not one";
    Require.that(Files.isDirectory(folder) && Files.isExecutable(folder), fault);
    try {
      this.root = folder.toRealPath();
    } catch (IOException e) {
      throw Require.invalid(fault);
    }
    this.allowance = allowance;
  }

  @Override
  public PageResponse answer(PageRequest request, Url url) throws Refusal {
    Source.requireRead(request, "a folder site");
    allowance.admit();
    try {
      return find(request, url, decode(url.path()));
    } catch (InvalidPathException e) {
      throw Refusal.forbidden("the path is not one that a file here could have");
    } catch (IOException e) {
      throw Refusal.failed("the file could not be read; check its permissions");
    }
  }

  private PageResponse find(PageRequest request, Url url, Path path) throws IOException, Refusal {
    boolean asFolder = url.path().endsWith("/");
    String name = String.valueOf(path.getFileName());
    List<Path> candidates =
        asFolder
            ? List.of(path.resolve(INDEX))
            : List.of(path, path.resolveSibling(name + ".html"));
    for (Path candidate : candidates) {
      if (isFile(candidate)) {
        return read(request, 200, candidate);
      }
    }
    if (!asFolder && isFile(path.resolve(INDEX))) {
      // Without the slash, the index's relative links would start from the folder above.
      var withSlash = new Url(url.origin(), url.path() + "/", url.query());
      return PageResponse.empty(301, new Header("Location", withSlash.toString()));
    }
    boolean isRoute = request.accepts("text/html") && !name.contains(".");
    return missing(request, isRoute);
  }

  // A build with no page for missing paths is taken for a single-page app, which routes itself.
  private PageResponse missing(PageRequest request, boolean isRoute) throws IOException, Refusal {
    Path notFound = Path.of("404.html");
    if (isFile(notFound)) {
      return read(request, 404, notFound);
    }
    if (isRoute && isFile(Path.of(INDEX))) {
      return read(request, 200, Path.of(INDEX));
    }
    return PageResponse.empty(404, new Header("Content-Type", "text/plain"));
  }

  private PageResponse read(PageRequest request, int status, Path path)
      throws IOException, Refusal {
    var type = new Header("Content-Type", MediaTypes.of(String.valueOf(path.getFileName())));
    if (request.method().equals("HEAD")) {
      return PageResponse.empty(status, type);
    }
    Path file = confine(path);
    Allowance room = allowance.forAnswerTo(request);
    room.check(Files.size(file));
    try (InputStream content = Files.newInputStream(file, NOFOLLOW_LINKS)) {
      Body body = room.read(content);
      room.charge(body.size());
      return PageResponse.of(status, List.of(type), body);
    }
  }

  // Regular files only: opening a pipe or a device could block for ever.
  private boolean isFile(Path path) throws IOException, Refusal {
    return Files.exists(root.resolve(path)) && Files.isRegularFile(confine(path));
  }

  /** Returns where a path really is, which must be somewhere that could be asked for by name. */
  private Path confine(Path path) throws IOException, Refusal {
    Path real = root.resolve(path).toRealPath();
    if (!real.startsWith(root)) {
      throw leavesFolder();
    }
    for (Path name : root.relativize(real)) {
      checkName(name.toString());
    }
    return real;
  }

  private static Path decode(String urlPath) throws Refusal {
    Path path = Path.of("");
    for (String segment : urlPath.split("/", -1)) {
      String name =
          unescape(segment)
              .orElseThrow(() -> Refusal.forbidden("the path has a malformed percent escape"));
      checkName(name);
      path = path.resolve(name);
    }
    if (path.getRoot() != null) { // a Windows drive
      throw leavesFolder();
    }
    return path;
  }

  private static Optional<String> unescape(String segment) {
    try {
      return Optional.of(URLDecoder.decode(segment.replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static void checkName(String name) throws Refusal {
    if (name.equals("..") || name.contains("/") || name.contains("\\")) {
      throw leavesFolder();
    }
    if (name.startsWith(".") && !name.equals(".well-known")) {
      throw Refusal.forbidden("files and folders whose names start with a dot are not served");
    }
  }

  private static Refusal leavesFolder() {
    return Refusal.forbidden("the path leads out of the site's folder");
  }
}
