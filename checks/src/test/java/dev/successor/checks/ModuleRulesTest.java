package dev.successor.checks;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may depend on what, as docs/architecture.md states it. */
class ModuleRulesTest {
  private static final String JACKSON = "com.fasterxml.jackson.core";
  private static final String BOUNCY_CASTLE = "org.bouncycastle";
  private static final String SLF4J = "org.slf4j";
  private static final Rule PROVIDER = new Rule("core", JACKSON);

  private static final Map<String, Rule> RULES =
      Map.ofEntries(
          entry("api", new Rule("", "org.jspecify")),
          entry(
              "core",
              new Rule("api", JACKSON, BOUNCY_CASTLE, SLF4J, "com.networknt", "org.xerial")),
          entry("browser", new Rule("api", JACKSON, "org.apache.httpcomponents.core5", SLF4J)),
          entry(
              "docker",
              new Rule("browser", "com.github.docker-java", JACKSON, BOUNCY_CASTLE, SLF4J)),
          entry("kubernetes", new Rule("browser", "io.fabric8", JACKSON, BOUNCY_CASTLE)),
          entry("provider-responses", PROVIDER),
          entry("provider-visionjson", PROVIDER),
          entry("provider-anthropic", PROVIDER),
          entry("provider-gemini", PROVIDER),
          entry("provider-chat", PROVIDER),
          entry(
              "macos",
              new Rule(
                  "core", JACKSON, "com.fasterxml.jackson.dataformat", "com.googlecode.plist")),
          entry("opentelemetry", new Rule("core", "io.opentelemetry")),
          entry("testkit", new Rule("api", BOUNCY_CASTLE, "org.junit.jupiter", "org.assertj")),
          entry("junit", new Rule("core|docker|testkit", "org.junit.jupiter", "org.assertj")),
          entry("jobs", new Rule("core|docker|provider-.*", BOUNCY_CASTLE, SLF4J)));

  /**
   * What a library may pass on to its host.
   *
   * @param buildsOn a pattern for the names of our own modules
   * @param outside the groups of everyone else's
   */
  private record Rule(String buildsOn, List<String> outside) {
    Rule(String buildsOn, String... outside) {
      this(buildsOn, List.of(outside));
    }
  }

  static List<Library> libraries() {
    return Library.all();
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void libraryBringsOnlyWhatItsRuleAllows(Library library) {
    Rule rule = RULES.get(library.artifact().replace("successor-", ""));
    assertThat(rule).as("the rule for %s", library).isNotNull();
    var pom = new Pom(library.folder());
    String brought = "dependencies/dependency[not(scope='test' or scope='provided')]";

    assertThat(pom.select(brought + "[groupId='dev.successor']/artifactId"))
        .allSatisfy(name -> assertThat(name).matches("successor-(" + rule.buildsOn() + ")"));
    assertThat(pom.select(brought + "[groupId!='dev.successor']/groupId"))
        .isSubsetOf(rule.outside());
    assertThat(pom.select(brought + "[groupId='org.slf4j']/artifactId")).isSubsetOf("slf4j-api");
  }

  @Test
  void bomListsEveryLibraryAndNothingElse() {
    assertThat(Pom.ROOT.select("dependencyManagement//dependency/artifactId"))
        .as("the BOM; outside versions belong in parent/pom.xml")
        .containsExactlyInAnyOrderElementsOf(
            Library.all().stream().map(Library::artifact).toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
        "org/slf4j/impl/StaticLoggerBinder.class",
        "META-INF/services/org.apache.logging.log4j.spi.Provider",
        "org/apache/log4j/Logger.class",
        "org/apache/commons/logging/LogFactory.class",
        "META-INF/services/java.lang.System$LoggerFinder"
      })
  void noLibraryBringsALoggingBackend(String sign) {
    // This class path holds every library with all that it brings, or loading its types fails.
    assertThat(Library.all()).allSatisfy(it -> assertThat(it.exportedTypes()).isNotEmpty());

    assertThat(getClass().getClassLoader().resources(sign)).isEmpty();
  }
}
