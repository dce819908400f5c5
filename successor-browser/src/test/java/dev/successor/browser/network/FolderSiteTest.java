package dev.successor.browser.network;

import static dev.successor.browser.network.Requests.assertRefused;
import static dev.successor.browser.network.Requests.get;
import static dev.successor.browser.network.Requests.request;
import static dev.successor.browser.network.Requests.text;
import static dev.successor.browser.network.Requests.web;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Site;
import dev.successor.internal.Sha256;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderSiteTest {
  private static final String APP = "https://app.test";
  private static final String NAVIGATION = "Accept: text/html,*/*";

  private final TrafficLog traffic = new TrafficLog();
  @TempDir private Path parent;
  private Path folder;
  private Router router;

  @BeforeEach
  void build() throws IOException {
    folder = parent.resolve("dist");
    write("index.html", "home");
    write("guide/index.html", "guide");
    write(".env", "private");
    write(".git/config", "private");
    write("../private.txt", "private");
    write("../dist-old/index.html", "private");
    Files.createSymbolicLink(folder.resolve("out"), parent);
    Files.createSymbolicLink(folder.resolve("old"), parent.resolve("dist-old"));
    Files.createSymbolicLink(folder.resolve("leak.html"), parent.resolve("private.txt"));
    Files.createSymbolicLink(folder.resolve("env.txt"), folder.resolve(".env"));
    Files.createSymbolicLink(folder.resolve("latest"), folder.resolve("guide"));
    router =
        new Router(
            web(
                traffic,
                Site.folder(APP, folder),
                Site.folder("https://admin.test", folder),
                Site.publicReadOnly("https://docs.test")));
  }

  @Test
  void servesAFileAndRecordsItsHash() throws InterruptedException {
    assertThat(text(router.serve(get(APP + "/?v=1")))).isEqualTo("home");
    assertThat(traffic.lines)
        .containsExactly("read GET " + APP + "/?v=1 200 4 " + Sha256.of("home"));
  }

  @ParameterizedTest
  @CsvSource({
    "a b+c%.txt, /a%20b+c%25.txt",
    "about.html, /about",
    "guide/start/index.html, /guide/start/",
    "guide/page.html, /latest/page.html",
    ".well-known/security.txt, /.well-known/security.txt"
  })
  void findsFilesAsAStaticHostWould(String file, String path) throws Exception {
    write(file, "found");

    assertThat(text(router.serve(get(APP + path)))).isEqualTo("found");
  }

  @ParameterizedTest
  @CsvSource({
    "main.mjs, text/javascript; charset=utf-8",
    "main.JS, text/javascript; charset=utf-8",
    "style.css, text/css; charset=utf-8",
    "core.wasm, application/wasm",
    "font.woff2, font/woff2",
    "logo.svg, image/svg+xml",
    "html, application/octet-stream"
  })
  void namesTheMediaType(String file, String type) throws Exception {
    write(file, "content");

    PageResponse response = router.serve(request("HEAD", APP + "/" + file, ""));

    assertThat(response.header("Content-Type")).hasValue(type);
    assertThat(response.body().size()).isZero();
  }

  @Test
  void addsAFoldersSlashWithoutLeavingTheOrigin() throws InterruptedException {
    PageResponse response = router.serve(get(APP + "//guide?page=2"));

    assertThat(response.status()).isEqualTo(301);
    assertThat(response.header("Location")).hasValue(APP + "//guide/?page=2");
  }

  @Test
  void aSinglePageAppGetsItsIndexForRoutesButNotForMissingFiles() throws InterruptedException {
    assertThat(text(router.serve(get(APP + "/todos/7", NAVIGATION)))).isEqualTo("home");
    assertThat(router.serve(get(APP + "/gone.html", NAVIGATION)).status()).isEqualTo(404);
    assertThat(router.serve(get(APP + "/api/todos", "Accept: */*")).status()).isEqualTo(404);
    assertThat(traffic.lines).allMatch(line -> line.startsWith("read"));
  }

  @Test
  void aSiteWithItsOwn404PageGetsThatAndNeverAListing() throws Exception {
    write("404.html", "lost");
    write("assets/main.js", "code");

    PageResponse response = router.serve(get(APP + "/assets/", NAVIGATION));

    assertThat(response.status()).isEqualTo(404);
    assertThat(text(response)).isEqualTo("lost");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/../private.txt",
        "/%2e%2E/private.txt",
        "/..%2fprivate.txt",
        "/guide%2f..%2f..%2fprivate.txt",
        "/..%5cprivate.txt",
        "/out/private.txt",
        "/old/",
        "/old",
        "/leak.html",
        "/leak"
      })
  void thereIsNoWayOut(String path) throws InterruptedException {
    assertRefused(router.serve(get(APP + path)), 403, "out of the site's folder");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/.env", "/%2eenv", "/.git/config", "/env.txt", "/.absent"})
  void dotFilesAreNotServedUnderAnyName(String path) throws InterruptedException {
    assertRefused(router.serve(get(APP + path)), 403, "start with a dot");
  }

  @Test
  void noMixOfAwkwardSegmentsReachesAPrivateFileOrThrows() throws InterruptedException {
    List<String> pieces =
        List.of(
            "/ / / / . .. %2e %2f %5c %00 % %ff %252e out old dist latest leak .env env.txt"
                .concat(" private.txt index.html guide")
                .split(" "));
    var random = new Random(7);
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < 3000; i++) {
      String path =
          random
              .ints(random.nextInt(7), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      seen.add(text(router.serve(get(APP + "/" + path))));
    }
    assertThat(seen).containsExactlyInAnyOrder("", "home", "guide");
  }

  @Test
  void isReadOnly() throws InterruptedException {
    assertRefused(router.serve(request("PUT", APP + "/index.html", "x")), 403, "only GET and HEAD");
  }

  @Test
  void refusesAFileOverTheLimit() throws Exception {
    try (var sparse = new RandomAccessFile(folder.resolve("film.mp4").toFile(), "rw")) {
      sparse.setLength(64_000_001);
    }

    assertRefused(router.serve(get(APP + "/film.mp4")), 403, "limit of 64,000,000 bytes");
  }

  @Test
  void onlyTheHostsOwnPagesMayReadItFromAnotherOrigin() throws InterruptedException {
    String header = "Access-Control-Allow-Origin";

    assertThat(router.serve(get(APP + "/", "Origin: https://admin.test")).header(header))
        .hasValue("https://admin.test");
    assertThat(router.serve(get(APP + "/", "Origin: https://docs.test")).header(header)).isEmpty();
  }

  private void write(String name, String content) throws IOException {
    Path file = folder.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
  }
}
