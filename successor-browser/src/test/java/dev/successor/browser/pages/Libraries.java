package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Other people's scripts, fetched with npm, for pages to load. */
final class Libraries {
  @Retention(RetentionPolicy.RUNTIME)
  @EnabledIfEnvironmentVariable(
      named = "SUCCESSOR_NPM",
      matches = ".+",
      disabledReason = "SUCCESSOR_NPM does not name the npm command with which to download scripts")
  @interface Enabled {}

  private Libraries() {}

  /** Installs packages in a folder, and returns the folder that then holds one for each. */
  static Path install(Path folder, String... packages) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(System.getenv("SUCCESSOR_NPM"), "install"));
    command.addAll(
        List.of(
            "--prefix", folder.toString(), "--ignore-scripts", "--no-audit", "--prefer-offline"));
    command.addAll(List.of(packages));
    Path log = folder.resolve("npm.log");
    Process npm =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      int exit = npm.waitFor();
      assertThat(exit).as("%s", Files.readString(log)).isZero();
    } finally {
      npm.destroy();
    }
    return folder.resolve("node_modules");
  }
}
