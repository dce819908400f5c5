package dev.successor.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual's Java compiled, by having it quote the examples, and its links whole. */
class ManualTest {
  private static final Path README = Path.of("..", "README.md");
  private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(filesUnder(Path.of("..", "docs"), ".md"));
    pages.add(README);
    pages.add(README.resolveSibling("CONTRIBUTING.md"));
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyJavaBlockQuotesAnExample(Path page) throws IOException {
    List<String> sources = new ArrayList<>();
    for (Path source : filesUnder(Path.of(""), ".java")) {
      sources.add(withoutLayout(Files.readString(source)));
    }

    assertThat(matches(JAVA_BLOCK, page))
        .filteredOn(
            block -> sources.stream().noneMatch(source -> source.contains(withoutLayout(block))))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFile(Path page) throws IOException {
    assertThat(matches(LOCAL_LINK, page))
        .allSatisfy(link -> assertThat(page.resolveSibling(link)).exists());
  }

  @Test
  void readmeShowsSomeJava() throws IOException {
    assertThat(matches(JAVA_BLOCK, README)).isNotEmpty();
  }

  private static List<String> matches(Pattern pattern, Path page) throws IOException {
    return pattern.matcher(Files.readString(page)).results().map(found -> found.group(1)).toList();
  }

  private static String withoutLayout(String code) {
    return code.replaceAll("\\s+", "");
  }

  private static List<Path> filesUnder(Path folder, String suffix) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> path.toString().endsWith(suffix)).sorted().toList();
    }
  }
}
