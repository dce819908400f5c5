package dev.successor.docker;

import static dev.successor.api.ErrorCode.COMPUTER_UNAVAILABLE;
import static dev.successor.api.ErrorCode.IMAGE_MISSING;
import static dev.successor.docker.Failures.assertFails;
import static dev.successor.docker.Images.Network.DEFAULT;
import static dev.successor.docker.Images.Network.HOST;
import static dev.successor.docker.RealEngine.docker;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.docker.EngineClient.Reply;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class ImagesTest {
  private static final Recipe RECIPE = recipe("USER 1000");
  private static final String PULL = "POST /images/create";
  private static final String BUILD = "POST /build";
  private static final String BASE = "GET /images/debian:bookworm-slim/json";
  private static final String BASE_DIGEST = "debian@sha256:" + "b".repeat(64);

  private final List<String> progress = new CopyOnWriteArrayList<>();
  private final Map<String, Reply> script = new ConcurrentHashMap<>();

  @Test
  void tagHoldsWhatCksumPrints() {
    // printf 123456789 | cksum
    assertThat(new Recipe("123456789".getBytes(UTF_8)).tag())
        .isEqualTo("successor-computer:930766865-9");
  }

  @Test
  @NeedsContainer
  void imageThatTheSetupScriptBuiltIsFoundWithoutABuild() {
    assertThat(DockerBrowser.findOrBuild(progress::add).identity().image())
        .isEqualTo(RealEngine.IMAGE);
    assertThat(progress).isEmpty();
  }

  @Test
  @NeedsContainer
  void twoCallersShareOneBuild() throws Exception {
    String mark = UUID.randomUUID().toString();
    Recipe recipe = recipe("RUN echo " + mark + " >&2");

    var other = CompletableFuture.supplyAsync(() -> onRealEngine().findOrBuild(recipe));
    String id = onRealEngine().findOrBuild(recipe);
    try {
      assertThat(other.get()).isEqualTo(id);
      assertThat(docker("image", "inspect", "--format", "{{.Id}}", recipe.tag())).isEqualTo(id);
      assertThat(progress).contains(mark).filteredOn(it -> it.startsWith("building")).hasSize(1);
    } finally {
      docker("rmi", recipe.tag());
    }
  }

  @Test
  @NeedsContainer
  void failedStepIsNamedWithItsLastWords() {
    assertFails(
            IMAGE_MISSING, () -> onRealEngine().findOrBuild(recipe("RUN echo no mirror; exit 7")))
        .hasMessageContainingAll("code: 7", "last output was: no mirror", "--host-network");
  }

  @Test
  void baseIsPulledOnlyWhereThereIsNoneAndIsNamedByItsDigest() throws IOException {
    try (var engine = new ScriptedEngine(this::pullAndBuild)) {
      assertThat(new Images(engine.address(), DEFAULT, progress::add).findOrBuild(RECIPE))
          .isEqualTo(DockerBrowserTest.IMAGE);

      assertThat(engine.calls).containsSubsequence(PULL, BUILD);
      assertThat(engine.queries.get(engine.calls.indexOf(BUILD)))
          .contains(BASE_DIGEST)
          .doesNotContain("networkmode");
    }
  }

  @Test
  void hostNetworkIsUsedWhenAskedFor() throws IOException {
    try (var engine = new ScriptedEngine(this::pullAndBuild)) {
      new Images(engine.address(), HOST, progress::add).findOrBuild(RECIPE);

      assertThat(engine.queries.get(engine.calls.indexOf(BUILD))).contains("networkmode=host");
    }
  }

  @Test
  void baseMadeFromPackagesIsUsedWithoutAPull() throws IOException {
    script.put("GET /images/successor-base:bookworm/json", new Reply(200, "{\"RepoDigests\":[]}"));
    try (var engine = new ScriptedEngine(this::pullAndBuild)) {
      new Images(engine.address(), DEFAULT, progress::add).findOrBuild(RECIPE);

      assertThat(engine.calls).doesNotContain(PULL);
      assertThat(progress).first().asString().endsWith("from successor-base:bookworm");
    }
  }

  @Test
  void pullThatFailsAtOnceOrHalfwaySaysHowToSupplyTheBase() throws IOException {
    for (Reply refusal :
        List.of(
            new Reply(500, "{\"message\":\"no route\"}"),
            new Reply(200, "{\"status\":\"Pulling\"}\r\n{\"error\":\"no route\"}\r\n"))) {
      script.put(PULL, refusal);
      try (var engine = new ScriptedEngine(this::scripted)) {
        assertFails(
                IMAGE_MISSING,
                () -> new Images(engine.address(), DEFAULT, line -> {}).findOrBuild(RECIPE))
            .hasMessageContainingAll("no route", "docker load");
        assertThat(engine.calls).doesNotContain(BUILD);
      }
    }
  }

  @Test
  void interruptEndsTheBuildAndIsKept() throws IOException {
    try (var engine = new ScriptedEngine(this::pullAndBuild)) {
      var images =
          new Images(engine.address(), DEFAULT, line -> Thread.currentThread().interrupt());

      assertFails(IMAGE_MISSING, () -> images.findOrBuild(RECIPE))
          .hasMessageContaining("interrupted");
      assertThat(Thread.interrupted()).isTrue();
      assertThat(engine.calls).doesNotContain(BUILD);
    }
  }

  @Test
  void noEngineIsNotTakenForNoImage(@TempDir Path folder) {
    var nowhere = new EngineAddress(URI.create("unix://" + folder.resolve("none.sock")), null);

    assertFails(
        COMPUTER_UNAVAILABLE, () -> new Images(nowhere, DEFAULT, line -> {}).findOrBuild(RECIPE));
  }

  private Images onRealEngine() {
    return new Images(EngineAddress.resolve(null), DEFAULT, progress::add);
  }

  private Reply pullAndBuild(String call) {
    switch (call) {
      case PULL -> script.put(BASE, new Reply(200, "{\"RepoDigests\":[\"" + BASE_DIGEST + "\"]}"));
      case BUILD ->
          script.put(
              "GET /images/" + RECIPE.tag() + "/json",
              new Reply(200, "{\"Id\":\"" + DockerBrowserTest.IMAGE + "\"}"));
      default -> {
        return scripted(call);
      }
    }
    return new Reply(200, "{\"stream\":\"done\\n\"}\r\n");
  }

  private Reply scripted(String call) {
    return script.getOrDefault(call, new Reply(404, "{}"));
  }

  private static Recipe recipe(String step) {
    return new Recipe(("ARG BASE_IMAGE\nFROM ${BASE_IMAGE}\n" + step + "\n").getBytes(UTF_8));
  }
}
