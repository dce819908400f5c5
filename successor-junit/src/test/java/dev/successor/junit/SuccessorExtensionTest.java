package dev.successor.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Actuator;
import dev.successor.testkit.FakeActuator;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

class SuccessorExtensionTest {
  /** The extension of the next {@link Probe} to run. */
  private static final ThreadLocal<SuccessorExtension> PROBED = new ThreadLocal<>();

  @TempDir Path reports;

  /** A user's tests, which the tests below run and judge. */
  static class Probe {
    @RegisterExtension final SuccessorExtension extension = PROBED.get();

    @Test
    void passes(Session session) {
      assertThat(session.act(Action.type("hello")).observation().text()).isEqualTo("hello");
    }

    @Test
    void fails(Session session) {
      assertThat(session.act(Action.type("hello")).observation().text()).isEqualTo("goodbye");
    }
  }

  /** Shows that one test's methods share a session, with nothing configured. */
  @ExtendWith(SuccessorExtension.class)
  static class PlainProbe {
    @BeforeEach
    void start(Session session) {
      session.act(Action.type("one "));
    }

    @Test
    void passes(Session session) {
      assertThat(session.act(Action.type("two")).observation().text()).isEqualTo("one two");
    }
  }

  private TestExecutionResult run(SuccessorExtension extension, String method) {
    PROBED.set(extension.withReportsIn(reports));
    return run(Probe.class, method);
  }

  private static TestExecutionResult run(Class<?> probe, String method) {
    return EngineTestKit.engine("junit-jupiter")
        .selectors(selectMethod(probe, method, Session.class))
        .execute()
        .testEvents()
        .finished()
        .list()
        .get(0)
        .getRequiredPayload(TestExecutionResult.class);
  }

  private static Actuator noEngine() {
    throw new SuccessorException(ErrorCode.COMPUTER_UNAVAILABLE, "no engine answers");
  }

  @Test
  void passingTestLeavesNoComputerAndNoFiles() {
    FakeActuator computer = FakeActuator.create();

    TestExecutionResult result = run(SuccessorExtension.on(() -> computer), "passes");

    assertThat(result.getThrowable()).isEmpty();
    assertThat(computer.performed()).containsExactly(Action.type("hello"));
    assertThat(computer.allGone()).isTrue();
    assertThat(reports).isEmptyDirectory();
  }

  @Test
  void failingTestKeepsItsReportAndPointsToIt() throws IOException {
    Throwable failure = run(SuccessorExtension.withDoubles(), "fails").getThrowable().orElseThrow();

    try (Stream<Path> kept = Files.walk(reports)) {
      List<Path> pages = kept.filter(path -> path.endsWith("report.html")).toList();
      assertThat(pages).singleElement().asString().contains("Probe.fails-");
      assertThat(pages.get(0))
          .content(UTF_8)
          .contains("Follow the steps of Probe.fails", "the session was closed");
      assertThat(failure).hasMessageContaining("goodbye");
      assertThat(failure.getSuppressed())
          .singleElement()
          .asString()
          .contains(pages.get(0).toUri().toString());
    }
  }

  @Test
  void missingEngineFailsATestUnlessItOptedIntoSkipping() {
    var failing = SuccessorExtension.on(SuccessorExtensionTest::noEngine);
    var skipping =
        SuccessorExtension.on(() -> WarmContainers.orSkipping(SuccessorExtensionTest::noEngine));

    TestExecutionResult failed = run(failing, "passes");
    TestExecutionResult skipped = run(skipping, "passes");

    assertThat(failed.getStatus()).isEqualTo(TestExecutionResult.Status.FAILED);
    assertThat(skipped.getStatus()).isEqualTo(TestExecutionResult.Status.ABORTED);
    assertThat(Stream.of(failed, skipped))
        .allSatisfy(
            it ->
                assertThat(it.getThrowable().orElseThrow())
                    .hasMessageContaining("no engine answers")
                    .hasNoSuppressedExceptions());
    assertThat(reports).isEmptyDirectory();
  }

  @Test
  void worksByAnnotationAndSharesOneSessionWithinATest() {
    assertThat(run(PlainProbe.class, "passes").getThrowable()).isEmpty();
  }

  @Test
  @ExtendWith(SuccessorExtension.class)
  void sameTaskCanRunTwiceAndItsReceiptsNameTheDoubles(TestHost host) {
    ScriptedSupplier script = ScriptedSupplier.builder().fill("Notes", "hello").done("Typed.");

    host.run("Type.", script);
    Outcome again = host.run("Type.", script);

    OutcomeAssert.assertThat(again).shows("hello").verifiesUnder(host.successor().publicKey());
    assertThat(again.toJson().strings("test_doubles"))
        .containsExactlyInAnyOrder("actuator", "journal", "signer", "supplier");
  }
}
