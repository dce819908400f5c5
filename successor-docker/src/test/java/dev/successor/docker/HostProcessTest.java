package dev.successor.docker;

import static dev.successor.docker.RealEngine.await;
import static dev.successor.docker.RealEngine.exists;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.internal.Sha256;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class HostProcessTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path dockerConfig;

  @Test
  void identityLoadsNothingThatTalksToAnEngine() throws Exception {
    String identify = HostProcess.Identify.class.getName();

    assertThat(output(java("-verbose:class", "-cp", CLASS_PATH, identify, DockerBrowserTest.IMAGE)))
        .contains(DockerBrowser.class.getName(), DockerBrowserTest.IMAGE)
        .doesNotContain("com.github.dockerjava", "org.apache.hc", "ObjectMapper");
  }

  @Test
  void givenAddressOutranksDockerHostWhichOutranksTheCurrentContext() throws Exception {
    Path meta = dockerConfig.resolve("contexts/meta/" + Sha256.of("desktop"));
    Files.writeString(
        Files.createDirectories(meta).resolve("meta.json"),
        "{\"Name\":\"desktop\",\"Endpoints\":{\"docker\":{\"Host\":\"unix:///context\"}}}");
    Files.writeString(dockerConfig.resolve("config.json"), "{\"currentContext\":\"desktop\"}");
    Map<String, String> host = Map.of("DOCKER_HOST", "unix:///variable");

    assertThat(resolve(Map.of())).isEqualTo("unix:///context");
    assertThat(resolve(host)).isEqualTo("unix:///variable");
    assertThat(resolve(host, "unix:///given")).isEqualTo("unix:///given");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \r\n", "\uFEFF{}", "{\"auths\":{\"a.test\":{\"auth\":\"?\"}}}"})
  void configThatNamesNoContextMeansTheDefaultSocket(String config) throws Exception {
    Files.writeString(dockerConfig.resolve("config.json"), config);

    assertThat(resolve(Map.of())).matches("(unix|npipe):.*docker.*");
  }

  @Test
  void brokenConfigMattersOnlyWhenNeededAndIsNotQuoted() throws Exception {
    Files.writeString(dockerConfig.resolve("config.json"), "{\"auth\": hunter2}");

    assertThat(resolve(Map.of(), "unix:///given")).isEqualTo("unix:///given");
    assertThat(resolve(Map.of()))
        .contains("config.json is not valid JSON")
        .doesNotContain("hunter2");
  }

  @Test
  void contextWithCertificatesIsNeverUsedInPlainText() throws Exception {
    String id = Sha256.of("remote");
    Files.createFile(dockerConfig.resolve("config.json"));
    Files.createDirectories(dockerConfig.resolve("contexts/tls/" + id + "/docker"));
    Files.writeString(
        Files.createDirectories(dockerConfig.resolve("contexts/meta/" + id)).resolve("meta.json"),
        "{\"Endpoints\":{\"docker\":{\"Host\":\"tcp://engine.test:2376\"}}}");

    assertThat(resolve(Map.of("DOCKER_CONTEXT", "remote")))
        .contains("COMPUTER_UNAVAILABLE", "ca.pem");
  }

  @Test
  void missingContextDoesNotFallBackToTheDefaultSocket() throws Exception {
    assertThat(resolve(Map.of("DOCKER_CONTEXT", "deleted")))
        .contains("COMPUTER_UNAVAILABLE", "no context named deleted");
  }

  @Test
  void missingCertificatesDoNotFallBackToPlainText() throws Exception {
    Map<String, String> tls =
        Map.of("DOCKER_TLS_VERIFY", "1", "DOCKER_CERT_PATH", dockerConfig.toString());

    assertThat(resolve(tls, "tcp://engine.test:2376")).contains("COMPUTER_UNAVAILABLE", "ca.pem");
  }

  @Test
  @NeedsContainer
  void containerOfAKilledHostVanishesUnaided() throws Exception {
    Process host =
        java("-cp", CLASS_PATH, HostProcess.Hold.class.getName(), RealEngine.IMAGE).start();
    String name;
    try {
      name = host.inputReader(UTF_8).lines().skip(1).findFirst().orElseThrow();
      assertThat(exists(name)).isTrue();
    } finally {
      host.toHandle().destroyForcibly();
    }

    assertThat(host.waitFor()).isEqualTo(128 + 9);
    await("the container is gone", () -> !exists(name));
  }

  @Test
  @NeedsContainer
  void hostOnTheModulePathRunsAComputerAndExits() throws Exception {
    String modules =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(CLASS_PATH)
            .filter(entry -> !entry.endsWith("test-classes") && !entry.endsWith("-tests.jar"))
            .collect(joining(File.pathSeparator));
    Process host =
        java(
                "--module-path=" + modules,
                "--patch-module=dev.successor.docker=target/test-classes",
                "--module=dev.successor.docker/" + HostProcess.Hold.class.getName(),
                RealEngine.IMAGE)
            .start();
    host.getOutputStream().close();

    try (BufferedReader lines = host.inputReader(UTF_8)) {
      assertThat(lines.readLine()).isEqualTo("module dev.successor.docker");
      assertThat(host.waitFor()).isZero();
    }
  }

  private String resolve(Map<String, String> variables, String... given) throws Exception {
    ProcessBuilder host = java("-cp", CLASS_PATH, HostProcess.Resolve.class.getName());
    host.command().addAll(List.of(given));
    host.environment().keySet().removeIf(name -> name.startsWith("DOCKER_"));
    host.environment().put("DOCKER_CONFIG", dockerConfig.toString());
    host.environment().putAll(variables);
    return output(host);
  }

  static ProcessBuilder java(String... arguments) {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Dslf4j.internal.verbosity=ERROR");
    builder.command().addAll(List.of(arguments));
    return builder.redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  private static String output(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isZero();
    return output.strip();
  }
}
