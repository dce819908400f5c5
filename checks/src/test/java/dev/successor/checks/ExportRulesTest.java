package dev.successor.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What keeps the exported API able to grow without breaking a host. */
class ExportRulesTest {
  private static final Set<String> FOR_TESTS = Set.of("successor-testkit", "successor-junit");
  private static final List<Class<?>> EXPORTED =
      Library.all().stream().flatMap(library -> library.exportedTypes().stream()).toList();

  static List<Library> libraries() {
    return Library.all();
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void signaturesMentionOnlyTheJdkAndExportedTypes(Library library) {
    String outside =
        FOR_TESTS.contains(library.artifact())
            ? "(javax?|org\\.junit|org\\.assertj)\\..*"
            : library.artifact().equals("successor-opentelemetry")
                ? "io\\.opentelemetry\\.api\\.OpenTelemetry|javax?\\..*"
                : "javax?\\..*";

    assertThat(library.exportedTypes())
        .isNotEmpty()
        .allSatisfy(
            type ->
                assertThat(Signatures.mentionedBy(type))
                    .filteredOn(
                        used -> !EXPORTED.contains(used) && !used.getName().matches(outside))
                    .isEmpty());
  }

  /** A host's exhaustive switch would break when a subtype was added. */
  @Test
  void noExportedTypeIsSealed() {
    assertThat(EXPORTED).filteredOn(type -> type.isSealed() && !type.isEnum()).isEmpty();
  }

  /**
   * Runs doclint over the exported packages. Of what it can find missing, only a whole comment
   * counts: a sentence often says more than a tag for each parameter would.
   */
  @Test
  void everythingExportedHasWellFormedJavadoc() throws IOException {
    List<Path> sources =
        Library.all().stream()
            .flatMap(it -> it.exportedPackages().stream().flatMap(p -> it.sourcesOf(p).stream()))
            .toList();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var found = new DiagnosticCollector<JavaFileObject>();
    List<String> options = List.of("-proc:none", "-Xdoclint:all/protected", "-Xmaxwarns", "100000");
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      Iterable<? extends JavaFileObject> units = files.getJavaFileObjectsFromPaths(sources);
      ((JavacTask) javac.getTask(null, files, found, options, null, units)).analyze();

      assertThat(found.getDiagnostics())
          .filteredOn(it -> it.getSource() != null) // The rest are about other people's jars.
          .filteredOn(it -> !it.getMessage(Locale.ROOT).matches("no @(param|return|throws).*"))
          .isEmpty();
    }
  }
}
