package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs scripts/setup against a scripted docker command, for the paths that need a registry. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs Bash")
class SetupScriptTest {
  private static final String DOCKERFILE =
      "successor-docker/src/main/resources/dev/successor/docker/Dockerfile";
  private static final String SCRIPTED_DOCKER =
      """
      #!/bin/sh
      cd "$(dirname "$0")"
      echo "$*" >>calls
      case $* in
        version) test -e engine ;;
        pull*) echo pulling; test -e registry && touch base ;;
        *debian*RepoDigests*) echo debian@sha256:ba5e ;;
        image*debian*) test -e base ;;
        build*) echo building; echo "$*" >>built ;;
        image*) grep -qsF -- "--tag $5 " built && echo sha256:1d ;;
      esac
      """;
  private static final String EXPORTS = "export SUCCESSOR_COMPUTER_IMAGE=sha256:1d\n";

  @TempDir Path root;

  private record Result(int status, String stdout, String stderr) {}

  @BeforeEach
  void copyScript() throws IOException {
    for (String file : new String[] {"scripts/setup", DOCKERFILE}) {
      Files.createDirectories(root.resolve(file).getParent());
      Files.copy(Path.of("..", file), root.resolve(file));
    }
    Path docker = Files.writeString(root.resolve("docker"), SCRIPTED_DOCKER);
    assertThat(docker.toFile().setExecutable(true)).isTrue();
  }

  @Test
  void buildsFromThePulledDigestAndAgainOnlyWhenTheDockerfileChanges() throws Exception {
    provide("engine", "registry");

    assertThat(setup().stdout()).isEqualTo(EXPORTS);
    assertThat(setup()).isEqualTo(new Result(0, EXPORTS, ""));
    assertThat(Files.readAllLines(root.resolve("built")))
        .singleElement()
        .asString()
        .contains("BASE_IMAGE=debian@sha256:ba5e", "--network default");

    Files.writeString(root.resolve(DOCKERFILE), "FROM scratch");
    assertThat(setup().stdout()).isEqualTo(EXPORTS);
    assertThat(Files.readAllLines(root.resolve("built"))).hasSize(2);
  }

  @Test
  void hostNetworkIsUsedWhenAskedFor() throws Exception {
    provide("engine", "registry");

    assertThat(setup("--host-network").stdout()).isEqualTo(EXPORTS);
    assertThat(root.resolve("built")).content().contains("--network host");
  }

  @Test
  void withNoRegistryUsesTheBaseThatTheEngineHolds() throws Exception {
    provide("engine", "base");

    assertThat(setup().stdout()).isEqualTo(EXPORTS);
  }

  @Test
  void withNoRegistryAndNoBaseSaysWhatToDo() throws Exception {
    provide("engine");

    assertRefused(setup(), "docker load");
  }

  @Test
  void withNoEngineOnlySaysWhatToInstall() throws Exception {
    assertRefused(setup(), "no Docker engine answers");
    assertThat(root.resolve("calls")).hasContent("version");
  }

  private static void assertRefused(Result result, String advice) {
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.stderr()).contains(advice, "--install");
  }

  private void provide(String... things) throws IOException {
    for (String thing : things) {
      Files.createFile(root.resolve(thing));
    }
  }

  private Result setup(String... flags) throws IOException, InterruptedException {
    Path stderr = root.resolve("stderr");
    var builder = new ProcessBuilder("bash", root.resolve("scripts/setup").toString());
    builder.command().addAll(List.of(flags));
    builder.environment().merge("PATH", root.toString(), (path, first) -> first + ":" + path);
    builder.environment().put("DOCKER_HOST", "unix://" + root.resolve("scripted.sock"));
    Process process = builder.redirectError(stderr.toFile()).start();
    String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), stdout, Files.readString(stderr));
  }
}
