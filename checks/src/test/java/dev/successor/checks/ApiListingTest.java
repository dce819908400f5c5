package dev.successor.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.cli.CommandListing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the public API to the listings in {@code api/}, so that no change to it goes unseen. */
class ApiListingTest {
  private static final String REWRITE =
      "mvn test -pl checks -am -Dtest=ApiListingTest -Dapi.rewrite";
  private static final Path FOLDER = Pom.ROOT.folder().resolve("api");
  private static final Map<String, String> LISTINGS = new TreeMap<>();

  @BeforeAll
  static void list() throws IOException {
    Library.all().forEach(library -> LISTINGS.put(library + ".txt", JavaListing.of(library)));
    LISTINGS.put(Library.CLI + ".txt", CommandListing.ofSuccessor());
    LISTINGS.put("mcp.txt", ToolListing.ofSuccessor());
    if (Boolean.getBoolean("api.rewrite")) {
      Files.createDirectories(FOLDER);
      for (var listing : LISTINGS.entrySet()) {
        Files.writeString(FOLDER.resolve(listing.getKey()), listing.getValue());
      }
    }
  }

  static Stream<String> files() {
    return LISTINGS.keySet().stream();
  }

  @ParameterizedTest
  @MethodSource("files")
  void apiIsAsListed(String file) {
    assertThat(FOLDER.resolve(file))
        .as("A listed line may never go or change. To list additions, run: %s", REWRITE)
        .hasContent(LISTINGS.get(file));
  }

  @Test
  void noListedLibraryIsGone() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .filteredOn(name -> name.endsWith(".txt"))
          .isSubsetOf(LISTINGS.keySet());
    }
  }
}
