package dev.successor.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The cluster of {@code scripts/cluster}, as its administrator sees it through kubectl. */
public final class LocalCluster {
  public static final String IMAGE = System.getenv("SUCCESSOR_POD_IMAGE");
  public static final String NAMESPACE = "successor";

  private static final String KUBECONFIG = System.getenv("KUBECONFIG");
  private static Path hostKubeconfig;

  private LocalCluster() {}

  /** The tests add admission policies, so they must never meet a cluster that someone works in. */
  static boolean isNamed() throws IOException {
    return IMAGE != null
        && KUBECONFIG != null
        && Files.isRegularFile(Path.of(KUBECONFIG))
        && Files.readString(Path.of(KUBECONFIG)).contains("current-context: successor-local\n");
  }

  /** Returns a browser with no more rights than the shipped role gives. */
  static KubernetesBrowser browser() {
    return KubernetesBrowser.of(NAMESPACE, IMAGE).withKubeconfig(hostKubeconfig());
  }

  public static synchronized Path hostKubeconfig() {
    if (hostKubeconfig == null) {
      hostKubeconfig = kubeconfig(server(), token("successor-host"));
    }
    return hostKubeconfig;
  }

  public static String token(String account) {
    return kubectl("create", "token", account).strip();
  }

  public static URI server() {
    return URI.create(kubectl("config", "view", "--output=jsonpath={..server}"));
  }

  public static Path authority() {
    return Path.of(KUBECONFIG).resolveSibling("apiserver.crt");
  }

  public static Path kubeconfig(URI server, String token) {
    try {
      Path file = Files.createTempFile("successor-kubeconfig", null);
      file.toFile().deleteOnExit();
      return Files.writeString(
          file,
          """
          current-context: test
          contexts: [{name: test, context: {cluster: local, user: host}}]
          clusters: [{name: local, cluster: {server: "%s", certificate-authority: "%s"}}]
          users: [{name: host, user: {token: "%s"}}]
          """
              .formatted(server, authority(), token));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a pod, or a missing node if there is none of that name. */
  public static JsonNode pod(String name) {
    try {
      return ApiServer.parse(kubectl("get", "pod", name, "--ignore-not-found", "--output=json"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until a pod's node has reported that all in it has ended by itself. */
  public static void awaitEnd(String name) {
    kubectl("wait", "--timeout=90s", "--for=jsonpath={.status.phase}=Succeeded", "pod/" + name);
  }

  static void awaitAbsence(String name) throws InterruptedException {
    await("the pod is deleted", () -> pod(name).isMissingNode());
  }

  static void await(String what, BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as(what).isPositive();
      Thread.sleep(200);
    }
  }

  static void apply(String manifests) {
    run(manifests, List.of("apply", "--filename=-"));
  }

  public static String kubectl(String... arguments) {
    return run("", List.of(arguments));
  }

  private static String run(String input, List<String> arguments) {
    var command = new ProcessBuilder("kubectl").redirectErrorStream(true);
    command.command().addAll(arguments);
    try {
      Process kubectl = command.start();
      try (var stdin = kubectl.getOutputStream()) {
        stdin.write(input.getBytes(UTF_8));
      }
      String output = new String(kubectl.getInputStream().readAllBytes(), UTF_8);
      assertThat(kubectl.onExit().join().exitValue()).as(output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
