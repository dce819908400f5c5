package dev.successor.browser.pages;

import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.spi.Actuator;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/**
 * Tests of real pages in a real browser. On these pages an element of class {@code row} is a band
 * 300 by 50 pixels, so that {@link #row} can click it, and {@code log} writes a line of text.
 */
@Timeout(120)
public abstract class PageSuite {
  static final String APP = "https://app.test";
  static final String OTHER = "https://other.example";
  static final String PRELUDE =
      """
      <!doctype html>
      <style>
        body { margin: 0 }
        .row { display: block; box-sizing: border-box; width: 300px; height: 50px; margin: 0 }
        iframe { display: block; border: 0 }
        #log { position: fixed; top: 0; right: 0; width: 300px; pointer-events: none }
      </style>
      <pre id="log"></pre>
      <script>function log(...words) { document.getElementById('log').append(words.join(' ') + '\\n') }</script>
      """;

  final RecordedTraffic traffic = new RecordedTraffic();
  final TestSite app = new TestSite();
  final TestSite other = new TestSite();
  Computer computer;

  private final Deque<Runnable> cleanup = new ArrayDeque<>();

  /** Returns the actuator under test. */
  protected abstract Actuator actuator();

  @AfterEach
  final void removeComputers() {
    cleanup.forEach(Runnable::run);
    app.close();
    other.close();
  }

  /** Shows a page as an inline task. */
  Observation show(String body) throws InterruptedException {
    return open(Task.inline("Test the page", PRELUDE + body)).start();
  }

  /** Shows a page as the front page of {@link #app}. */
  Observation visit(String body, Secret... secrets) throws InterruptedException {
    app.page("/", body);
    return open(Task.web("Test the site", APP + "/"), secrets).start();
  }

  Computer open(Task.Builder builder, Secret... secrets) throws InterruptedException {
    return open(builder, request -> request.withSecrets(List.of(secrets)));
  }

  Computer open(Task.Builder builder, UnaryOperator<ComputerRequest> lend)
      throws InterruptedException {
    Task task = builder.rights(InputRights.SYNTHETIC, "CC0-1.0").build();
    var request = ComputerRequest.of(task, traffic);
    if (task.startUrl().isPresent()) {
      request =
          request.withSites(
              List.of(Site.server(APP, app.address()), Site.server(OTHER, other.address())));
    }
    Actuator actuator = actuator();
    ComputerHandle handle = actuator.allocate();
    cleanup.push(() -> actuator.ensureGone(handle));
    computer = actuator.open(handle, lend.apply(request));
    cleanup.push(computer::close);
    return computer;
  }

  /** Performs actions, and returns the view after the last. */
  Observation act(Action first, Action... more) throws InterruptedException {
    Observation view = computer.perform(first);
    for (Action action : more) {
      view = computer.perform(action);
    }
    return view;
  }

  /** Waits as a driver would until a view passes a test, and returns that view. */
  Observation waitFor(Predicate<Observation> test) throws InterruptedException {
    Observation view = act(Action.screenshot());
    while (!test.test(view)) {
      view = act(Action.waitForPage());
    }
    return view;
  }

  /** Waits for something that comes about with no action. */
  static void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(10);
    }
  }

  Target target(Action action) throws InterruptedException {
    return computer.locate(action).orElseThrow();
  }

  static Action row(int index) {
    return Action.click(20, 50 * index + 25);
  }

  static Action key(String chord) {
    return Action.keypress(chord);
  }

  static List<String> lines(Observation view) {
    return view.text().lines().filter(line -> !line.isEmpty()).toList();
  }

  static List<Note.Kind> kinds(Observation view) {
    return view.notes().stream().map(Note::kind).toList();
  }

  static String notes(Observation view) {
    return view.notes().toString();
  }

  static BufferedImage image(Observation view) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(view.png()));
  }

  static int color(Observation view, int x, int y) throws IOException {
    return image(view).getRGB(x, y) & 0xffffff;
  }
}
