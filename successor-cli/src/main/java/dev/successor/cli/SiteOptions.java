package dev.successor.cli;

import dev.successor.api.Origin;
import dev.successor.api.Site;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The flags that lend origins to a page. */
final class SiteOptions {
  @Option(
      names = "--site",
      paramLabel = "ORIGIN=DIR|URL",
      description = "Serves an origin from a folder, or from your own server. Repeatable.")
  private List<String> sites = new ArrayList<>();

  @Option(
      names = "--read-origin",
      paramLabel = "ORIGIN",
      description = "Lets the page read all of a public HTTPS origin. Repeatable.")
  private List<String> readOrigins = new ArrayList<>();

  @Option(
      names = "--allow-origin",
      paramLabel = "ORIGIN",
      description = "Forwards a loopback or public HTTPS origin, writes included. Repeatable.")
  private List<String> allowedOrigins = new ArrayList<>();

  @Option(
      names = "--site-label",
      paramLabel = "ORIGIN=NAME",
      description = "Binds a name for what is behind a lent origin in the permit. Repeatable.")
  private Map<String, String> labels = new LinkedHashMap<>();

  List<Site> sites() {
    Map<Origin, String> unused = new LinkedHashMap<>();
    labels.forEach((origin, label) -> unused.put(Origin.parse(origin), label));
    List<Site> lent =
        Stream.of(
                sites.stream().map(SiteOptions::site),
                readOrigins.stream().map(Site::publicReadOnly),
                allowedOrigins.stream().map(Site::forwarded))
            .flatMap(each -> each)
            .map(
                site ->
                    Optional.ofNullable(unused.remove(site.origin()))
                        .map(site::withLabel)
                        .orElse(site))
            .toList();
    if (!unused.isEmpty()) {
      throw Invocation.invalid("--site-label names " + unused.keySet() + ", which is not lent");
    }
    return lent;
  }

  private static Site site(String flag) {
    String[] parts = flag.split("=", 2);
    if (parts.length < 2 || parts[1].isEmpty()) {
      throw Invocation.invalid(
          "--site takes ORIGIN=DIR or ORIGIN=URL, as in https://app.test=./dist");
    }
    if (parts[1].contains("://")) {
      return Site.server(parts[0], URI.create(Origin.parse(parts[1]).toString()));
    }
    if (!Files.isDirectory(Path.of(parts[1]))) {
      throw Invocation.invalid(
          "--site for " + Origin.parse(parts[0]) + " names neither a folder nor an http(s) URL");
    }
    return Site.folder(parts[0], Path.of(parts[1]));
  }
}
