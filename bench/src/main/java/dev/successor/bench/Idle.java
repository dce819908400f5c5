package dev.successor.bench;

import dev.successor.Successor;
import dev.successor.api.Outcome;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;
import dev.successor.testkit.ScriptedSupplier;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** The CPU that this JVM and the container use while a model thinks. The engine must be local. */
final class Idle {
  private static final int SAMPLE_MILLIS = 10_000;
  private static final double LIMIT_PERCENT = 5;

  private Idle() {}

  static void measure(Rig rig, Report report) throws Exception {
    for (BenchPage page : List.of(BenchPage.FORM, BenchPage.SPINNER)) {
      var model = new ThinkingModel();
      try (Successor successor = rig.successor(Rig.container())) {
        var prepared = successor.prepare(Rig.task(page), Rig.options().supplier(model).build());
        CompletableFuture<Outcome> run =
            CompletableFuture.supplyAsync(() -> successor.runUnattended(prepared, rig.newPath()));
        CompletableFuture.anyOf(model.thinking, run).join();
        Rig.check(!run.isDone(), "the run ended before the model was asked");

        double percent = percentOfCore(containerOf(successor));
        model.answer.countDown();
        Rig.check(run.join().error().isEmpty(), "the run failed");
        String measure = "CPU while the model thinks, on " + page.description;
        if (page == BenchPage.FORM) {
          report.row(
              measure,
              ofCore(percent),
              "",
              "",
              report.verdict("under 5%", percent < LIMIT_PERCENT));
        } else {
          double theirs = percentInPlaywright(page);
          report.row(
              measure,
              ofCore(percent),
              ofCore(theirs) + ", Playwright",
              Report.decimal(percent / theirs),
              report.verdict("at most 1", percent <= theirs));
        }
      }
    }
  }

  /** Measures Playwright's driver and browser, which are this JVM's only children. */
  private static double percentInPlaywright(BenchPage page) throws InterruptedException {
    try (var tab = new PlaywrightTab(page)) {
      tab.press();
      tab.screenshot();
      return percentOfCore(ProcessHandle.current());
    }
  }

  private static String ofCore(double percent) {
    return Report.decimal(percent) + "% of a core";
  }

  private static ProcessHandle containerOf(Successor successor) throws Exception {
    String runId = successor.list(1).get(0).runId();
    String name = successor.show(runId).toJson().object("environment").string("container");
    String pid = Rig.run(List.of("docker", "inspect", "--format", "{{.State.Pid}}", name));
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }

  private static double percentOfCore(ProcessHandle browser) throws InterruptedException {
    List<ProcessHandle> processes =
        Stream.concat(Stream.of(ProcessHandle.current(), browser), browser.descendants())
            .distinct()
            .toList();
    long start = System.nanoTime();
    Duration before = cpuTime(processes);
    Thread.sleep(SAMPLE_MILLIS);
    return 100.0 * cpuTime(processes).minus(before).toNanos() / (System.nanoTime() - start);
  }

  private static Duration cpuTime(List<ProcessHandle> processes) {
    return processes.stream()
        .map(process -> process.info().totalCpuDuration().orElseThrow())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** A test double that presses the button once, then thinks until it is told to finish. */
  private static final class ThinkingModel implements ComputerSupplier, Conversation {
    final CompletableFuture<Boolean> thinking = new CompletableFuture<>();
    final CountDownLatch answer = new CountDownLatch(1);

    @Override
    public SupplierIdentity identity() {
      return ScriptedSupplier.of(Advice.done("Pressed")).identity();
    }

    @Override
    public Conversation open(Briefing briefing) {
      return this;
    }

    @Override
    public Advice advise(Turn turn) throws InterruptedException {
      if (turn.results().isEmpty()) {
        return Advice.act(List.of(BenchPage.PRESS));
      }
      thinking.complete(true);
      answer.await();
      return Advice.done("Pressed");
    }

    @Override
    public long tokenBound(Turn turn) {
      return 0;
    }
  }
}
