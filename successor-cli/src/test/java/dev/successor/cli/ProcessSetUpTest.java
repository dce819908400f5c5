package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What shows only in a JVM of the command's own. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's locales")
@Timeout(120)
class ProcessSetUpTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"LC_ALL, C", "LANG, xx_XX.UTF-8"})
  void scriptKeepsAccentsInALocaleThatHasNone(String variable, String locale) throws Exception {
    // The script is real. Its build does nothing, and its java runs the classes under test.
    Path script =
        executable("scripts/successor", Files.readString(Path.of("../scripts/successor")));
    executable("scripts/build", "#!/bin/sh\n");
    executable(
        "bin/java",
        """
        #!/bin/sh
        while [ "$1" != -jar ]; do shift; done; shift 2
        exec "$REAL_JAVA" -XX:TieredStopAtLevel=1 dev.successor.cli.Main "$@"
        """);
    var shell =
        new ProcessBuilder(
            "sh",
            "-c",
            "\"$0\" --home \"$HOME/$(printf 'caf\\303\\251')\" pause; rm -r \"$HOME\"/caf*",
            script.toString());
    shell.environment().keySet().removeIf(name -> name.startsWith("LC_") || name.equals("LANG"));
    shell.environment().put(variable, locale);
    shell.environment().put("HOME", folder.toString());
    shell.environment().put("JAVA_HOME", folder.toString());
    shell.environment().put("REAL_JAVA", System.getProperty("java.home") + "/bin/java");
    shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));

    assertThat(output(shell)).contains("/café is new", "\"paused\": true");
  }

  @Test
  void sqliteNeedsNoTemporaryFolderAndADamagedCopyIsReplaced() throws Exception {
    List<String> command = new Operator(folder.resolve("home")).command("list");
    command.add(1, "-Dorg.sqlite.tmpdir=" + folder.resolve("absent"));
    var list = new ProcessBuilder(command);
    list.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());

    assertThat(output(list)).contains("\"runs\"");
    Path library = onlyFileIn(folder.resolve("cache"));
    Files.writeString(library, "cut short");

    assertThat(output(list)).contains("\"runs\"");
    assertThat(onlyFileIn(folder.resolve("cache"))).isEqualTo(library);
  }

  @Test
  void cacheThatCannotBeMadeStopsNothing() throws Exception {
    var list = new ProcessBuilder(new Operator(folder.resolve("home")).command("list"));
    list.environment().put("XDG_CACHE_HOME", Files.createFile(folder.resolve("file")).toString());

    assertThat(output(list)).contains("\"runs\"");
  }

  private static Path onlyFileIn(Path cache) throws IOException {
    try (Stream<Path> all = Files.walk(cache)) {
      List<Path> files = all.filter(Files::isRegularFile).toList();
      assertThat(files).hasSize(1);
      return files.get(0);
    }
  }

  private Path executable(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    return file;
  }

  private static String output(ProcessBuilder builder) throws Exception {
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
