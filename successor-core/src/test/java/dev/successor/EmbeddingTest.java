package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.ORIGIN;
import static dev.successor.Rig.act;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static dev.successor.Rig.webTask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.RunRecord;
import dev.successor.api.Site;
import dev.successor.api.TokenUsage;
import dev.successor.spi.RunListener;
import dev.successor.spi.Usage;
import dev.successor.spi.Verdict;
import dev.successor.testkit.ScriptedSupplier;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What a gateway's author plugs in: listeners, threads, context and labels. */
class EmbeddingTest extends RiggedTest {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final List<String> heard = new CopyOnWriteArrayList<>();

  @Test
  void listenerHearsEachEffectBeginAndEndOnceAndCannotFailTheRun() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.reserve("POST", ORIGIN + "/a", 0);
          return seen;
        };
    RunListener listener =
        new RunListener() {
          @Override
          public void runStarted(RunRecord run) {
            throw new IllegalStateException("a faulty listener");
          }

          @Override
          public void effectReserved(EffectRecord effect) {
            heard.add(effect.toString());
          }

          @Override
          public void effectEnded(EffectRecord effect) {
            heard.add(
                effect.kind()
                    + " "
                    + effect.status()
                    + effect.usage().map(used -> " " + used.total()).orElse(""));
          }

          @Override
          public void runEnded(Outcome outcome) {
            heard.add(outcome.state().name());
          }
        };

    Outcome outcome =
        rig.run(
            webTask(),
            rig.withSite().addRunListener(listener),
            ScriptedSupplier.of(act(CLICK).withUsage(Usage.of(7, 2, 1, 3)), DONE));

    assertThat(heard)
        .containsExactly(
            "the call to the model in turn 1",
            "PROVIDER_CALL DONE 13",
            "click in turn 1",
            "POST " + ORIGIN + "/a",
            "ACTION DONE",
            "the call to the model in turn 2",
            "PROVIDER_CALL DONE",
            "SITE_WRITE UNKNOWN",
            "REVIEW");
    assertThat(outcome.usage())
        .extracting(
            TokenUsage::calls,
            TokenUsage::unreportedCalls,
            TokenUsage::input,
            TokenUsage::cacheRead,
            TokenUsage::total)
        .containsExactly(2, 1, 7L, 2L, 13L);
  }

  @Test
  void authorityRunsOnTheHostsThreadsInTheContextOfEachCaller() {
    ExecutorService pool = Executors.newCachedThreadPool(work -> new Thread(work, "host"));
    var authority = new RiggedAuthority();
    authority.onAuthorize =
        effect -> {
          heard.add(Thread.currentThread().getName() + " " + USER.get() + " " + effect.kind());
          return Verdict.allow();
        };
    try (var host =
            new Rig(
                folder,
                builder ->
                    builder
                        .executor(pool)
                        .contextPropagator(EmbeddingTest::captureUser)
                        .authority(authority));
        Session session = host.open(webTask(), host.withSite())) {
      // A browser asks about a write from a thread that knows nothing of the host.
      host.computer.afterAction =
          (action, seen, traffic) -> {
            var page =
                new Thread(new FutureTask<>(() -> traffic.reserve("POST", ORIGIN + "/a", 0)));
            page.start();
            page.join();
            return seen;
          };
      for (String user : List.of("first", "second")) {
        USER.set(user);
        session.act(CLICK);
      }
    } finally {
      USER.remove();
      pool.shutdown();
    }

    assertThat(heard)
        .containsExactly(
            "host first ACTION",
            "host first SITE_WRITE",
            "host second ACTION",
            "host second SITE_WRITE");
  }

  @Test
  void executorThatCannotStartARunSpendsNothing() {
    ExecutorService closed = Executors.newCachedThreadPool();
    closed.shutdown();
    for (Executor executor : List.<Executor>of(Runnable::run, closed)) {
      try (var host = new Rig(folder, builder -> builder.executor(executor))) {
        assertFails(ErrorCode.INVALID_INPUT, () -> host.run(task(), DONE))
            .hasMessageContaining("executor");
      }
    }

    assertThat(rig.run(task(), DONE).isCompleted()).isTrue();
  }

  @Test
  void executorThatIsShutDownUnderARunStillLeavesAReceipt() {
    ExecutorService pool = Executors.newCachedThreadPool();
    try (var host = new Rig(folder, builder -> builder.executor(pool))) {
      Outcome outcome =
          host.run(
              task(),
              RunOptions.builder(),
              CallbackSupplier.of(
                  turn -> {
                    pool.shutdownNow();
                    return act(CLICK);
                  }));

      assertThat(host.computer.performed()).isEmpty();
      host.assertSigned(outcome);
    }
  }

  @Test
  void exceptionOfTheHostsOwnCodeIsTheCauseAndNotInTheRecord() {
    var thrown = new IllegalStateException("key marker7");

    Outcome outcome =
        rig.run(
            task(),
            RunOptions.builder(),
            CallbackSupplier.of(
                turn -> {
                  throw thrown;
                }));

    assertThat(outcome.isCompleted()).isFalse();
    assertThat(outcome.cause()).containsSame(thrown);
    assertThat(outcome.toJson().toString())
        .contains("IllegalStateException")
        .doesNotContain("marker7");
  }

  @Test
  void interruptBeforeTheStartIsAStopThatLeavesNothing() {
    Prepared prepared = rig.successor.prepare(task().build());
    Path output = rig.newOutput();

    Thread.currentThread().interrupt();
    assertFails(ErrorCode.STOPPED, () -> rig.successor.openUnattended(prepared, output));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(output).doesNotExist();
  }

  @Test
  void longSummaryIsCutAndTheRunCompleted() {
    assertThat(rig.open(task()).complete("a".repeat(9000)).claim()).contains("a".repeat(4000));
  }

  @Test
  void permitBindsASitesLabelAndNotItsPort() {
    BiFunction<Integer, String, Permit> permit =
        (port, label) -> {
          Site site = Site.server(ORIGIN, URI.create("http://127.0.0.1:" + port)).withLabel(label);
          return rig.successor
              .prepare(webTask().build(), RunOptions.builder().site(site).build())
              .permit();
        };

    assertThat(permit.apply(8001, "staging"))
        .isEqualTo(permit.apply(8002, "staging"))
        .isNotEqualTo(permit.apply(8001, "production"));
  }

  private static UnaryOperator<Runnable> captureUser() {
    String user = USER.get();
    return task ->
        () -> {
          String before = USER.get();
          USER.set(user);
          try {
            task.run();
          } finally {
            USER.set(before);
          }
        };
  }
}
