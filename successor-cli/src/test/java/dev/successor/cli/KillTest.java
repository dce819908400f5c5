package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a host at each journal write and at seeded random moments; {@link Crash} says what must
 * hold. The properties {@code successor.kills} and {@code successor.seed} ask for more, or others.
 */
@Tag("long")
@NeedsContainer
class KillTest {
  private static final int KILLS = Integer.getInteger("successor.kills", 30);
  private static final long SEED = Long.getLong("successor.seed", 1);

  private final ExecutorService workers = Executors.newFixedThreadPool(2);
  private final Map<String, Integer> findings = new ConcurrentSkipListMap<>();
  private final List<DynamicTest> kills = new ArrayList<>();

  @TempDir Path folder;

  @TestFactory
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  List<DynamicTest> killedHostLeavesATrueRecord() throws Exception {
    int steps;
    Duration setUp;
    Duration run;
    try (var unhurt = new Crash(folder.resolve("unhurt"), DoomedHost.NO_STEP)) {
      long start = System.nanoTime();
      unhurt.awaitFirstWrite();
      setUp = Duration.ofNanos(System.nanoTime() - start);
      steps = unhurt.awaitHalt();
      run = Duration.ofNanos(System.nanoTime() - start).minus(setUp);
      assertThat(unhurt.seen()).containsExactly(2, 1, 1);
    }

    // Just before a write, the most has happened that the journal does not yet hold.
    boolean bothSides = KILLS >= 2 * steps;
    for (int step = 0; step < steps; step++) {
      if (bothSides || step % 2 == 0 || step == steps - 1) {
        killAt(step);
      }
    }
    var random = new Random(SEED);
    while (kills.size() < KILLS) {
      boolean early = kills.size() % 10 == 0;
      killAfter(random.nextInt(1000), early ? setUp : run, early);
    }
    return kills;
  }

  @AfterEach
  void printFindings() {
    workers.shutdownNow();
    findings.forEach((finding, count) -> System.out.println(count + " kills: " + finding));
  }

  private void killAt(int step) {
    Path own = folder.resolve("kill-" + kills.size());
    add(
        (step % 2 == 0 ? "before" : "after") + " write " + step / 2,
        () -> {
          try (var crash = new Crash(own, step)) {
            crash.awaitFirstWrite();
            assertThat(crash.awaitHalt()).isEqualTo(step);
            crash.assertNotRecoverableWhileAlive();
            return crash.killAndCheck();
          }
        });
  }

  private void killAfter(int thousandths, Duration whole, boolean inSetUp) {
    Path own = folder.resolve("kill-" + kills.size());
    add(
        "at "
            + thousandths
            + "/1000 of "
            + (inSetUp ? "setting up" : "a run")
            + ", by seed "
            + SEED,
        () -> {
          try (var crash = new Crash(own, DoomedHost.NO_STEP)) {
            if (!inSetUp) {
              crash.awaitFirstWrite();
            }
            // This picks the moment. What is checked must hold whichever it turns out to be.
            Thread.sleep(whole.toMillis() * thousandths / 1000);
            return crash.killAndCheck();
          }
        });
  }

  private void add(String name, Callable<String> kill) {
    Future<String> finding = workers.submit(kill);
    kills.add(
        dynamicTest(name, () -> findings.merge(finding.get(5, TimeUnit.MINUTES), 1, Integer::sum)));
  }
}
