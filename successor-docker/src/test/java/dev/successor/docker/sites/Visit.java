package dev.successor.docker.sites;

import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.Actuator;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** One container on some sites, and a double for its session that allows every write. */
final class Visit implements Traffic, AutoCloseable {
  private static final Viewport SCREEN = new Viewport(1024, 1200);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  final List<String> reads = new CopyOnWriteArrayList<>();
  final List<String> writes = new CopyOnWriteArrayList<>();
  final List<String> refusals = new CopyOnWriteArrayList<>();

  private final Actuator actuator = DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
  private final ComputerHandle handle = actuator.allocate();
  private Computer computer;
  private Observation seen;

  /** Opens the root of the first site. */
  void start(Site... sites) throws InterruptedException {
    Task task =
        Task.web("Use the app", sites[0].origin() + "/")
            .rights(InputRights.SYNTHETIC, "CC0-1.0")
            .viewport(SCREEN)
            .build();
    computer = actuator.open(handle, ComputerRequest.of(task, this).withSites(List.of(sites)));
    seen = computer.start();
  }

  void perform(Action... actions) throws InterruptedException {
    for (Action action : actions) {
      seen = computer.perform(action);
    }
  }

  /** Clicks the first thing down a column of the screen whose role and name start so. */
  void click(int x, String roleAndName) throws InterruptedException {
    for (int y = 0; y < SCREEN.height(); y += 12) {
      Action click = Action.click(x, y);
      if (computer
          .locate(click)
          .filter(target -> (target.role() + " " + target.name()).startsWith(roleAndName))
          .isPresent()) {
        perform(click);
        return;
      }
    }
    throw new AssertionError("no " + roleAndName + " at x = " + x + " in:\n" + seen.text());
  }

  /** Returns the first view with some text. On a loaded machine a page may settle late. */
  Observation await(String text) throws InterruptedException {
    Predicate<Observation> shown = observation -> observation.text().contains(text);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!shown.test(seen)) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("no " + text + " in:\n" + seen.text() + "\n" + refusals);
      }
      perform(Action.waitForPage());
    }
    return seen;
  }

  @Override
  public void read(String method, String url, int status, long bytes, String sha256) {
    reads.add(method + " " + url + " " + status);
  }

  @Override
  public void refused(String method, String url, String reason) {
    refusals.add(method + " " + url + ": " + reason);
  }

  @Override
  public Write reserve(String method, String url, long bytes) {
    return status -> writes.add(method + " " + url + " " + status.orElse(0));
  }

  @Override
  public void close() {
    if (computer != null) {
      computer.close();
    }
    actuator.ensureGone(handle);
  }
}
