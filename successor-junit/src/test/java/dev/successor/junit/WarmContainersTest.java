package dev.successor.junit;

import static dev.successor.junit.PageAssert.assertThat;
import static dev.successor.junit.SuccessorExtension.APP_ORIGIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.successor.Session;
import dev.successor.api.InputRights;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

@NeedsContainer
@Timeout(180)
class WarmContainersTest {
  private static final AtomicReference<Path> REPORTS = new AtomicReference<>();

  /** A user's tests, two of which must be under way at once. The last one fails. */
  static class Probe {
    private static final CyclicBarrier PAIR = new CyclicBarrier(2);

    @RegisterExtension
    final SuccessorExtension extension =
        SuccessorExtension.inContainer()
            .withPage("<label>Berth <input></label>")
            .withReportsIn(REPORTS.get());

    @RepeatedTest(4)
    void hasAPageOfItsOwn(TestPage page, RepetitionInfo repetition) throws Exception {
      String berth = "B" + repetition.getCurrentRepetition();
      assertThat(page).hasValue("Berth", "");
      page.fill("Berth", berth);
      PAIR.await(60, SECONDS);

      assertThat(page).hasValue("Berth", berth);
      assertThat(berth).isNotEqualTo("B4");
    }
  }

  @Test
  void parallelSuiteLeavesNoContainerAndOnlyTheFailedTestsRun(@TempDir Path reports)
      throws Exception {
    REPORTS.set(reports);
    List<String> before = containersOfThisProcess();

    EngineExecutionResults results =
        EngineTestKit.engine("junit-jupiter")
            .configurationParameters(
                Map.of(
                    "junit.jupiter.execution.parallel.enabled", "true",
                    "junit.jupiter.execution.parallel.mode.default", "concurrent",
                    "junit.jupiter.execution.parallel.config.strategy", "fixed",
                    "junit.jupiter.execution.parallel.config.fixed.parallelism", "4"))
            .selectors(selectClass(Probe.class))
            .execute();

    results.testEvents().assertStatistics(tests -> tests.succeeded(3).failed(1));
    results.containerEvents().assertStatistics(containers -> containers.failed(0));
    assertThat(containersOfThisProcess()).isSubsetOf(before);
    assertThat(reports.toFile().listFiles())
        .singleElement()
        .satisfies(kept -> assertThat(kept.toPath().resolve("run-1/report.html")).exists());
  }

  @Nested
  class Viewports {
    @TempDir Path app;

    @RegisterExtension final SuccessorExtension extension = SuccessorExtension.inContainer();

    @ParameterizedTest
    @CsvSource({"400, 700", "1600, 1000"})
    void spareTakesTheSizeThatItsRunAsksFor(int width, int height, TestHost host) throws Exception {
      Files.writeString(
          app.resolve("index.html"),
          "<script>document.write(innerWidth, 'x', innerHeight)</script>");
      Task task =
          Task.web("Look.", APP_ORIGIN + "/")
              .rights(InputRights.SYNTHETIC, "Made for tests")
              .viewport(new Viewport(width, height))
              .build();

      try (Session session = host.open(task, host.options().site(Site.folder(APP_ORIGIN, app)))) {
        assertThat(TestPage.of(session)).shows(width + "x" + height);
      }
    }
  }

  private static List<String> containersOfThisProcess() throws IOException, InterruptedException {
    Process docker =
        new ProcessBuilder("docker", "ps", "--all", "--format", "{{.ID}} {{.Labels}}").start();
    String listing = new String(docker.getInputStream().readAllBytes(), UTF_8);
    assertThat(docker.waitFor()).isZero();
    String owner = "/" + ProcessHandle.current().pid() + "/";
    return listing.lines().filter(it -> it.contains(owner)).map(it -> it.split(" ", 2)[0]).toList();
  }
}
