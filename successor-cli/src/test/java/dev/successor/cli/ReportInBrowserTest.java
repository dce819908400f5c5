package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.Outcome;
import dev.successor.api.Site;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.browser.LocalChrome;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens the report of a real run on a hostile page, through a browser that records all requests.
 */
@Timeout(180)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_CHROME",
    matches = ".+",
    disabledReason = "SUCCESSOR_CHROME does not name an installed Chrome")
class ReportInBrowserTest {
  private static final String MARKUP =
      "\"'></title></pre></svg><img src=//leak.test/ onerror=alert(1)><script>alert(2)</script>";
  private static final int GREEN = 0x00a000;
  private static final int MARK = 0xe0115f;
  private static final String PAGE =
      """
      <body style="margin:0;background:#00a000">
      <input aria-label='%1$s' style="position:fixed;left:236px;top:556px;width:40px;height:40px;opacity:0"
             onclick="fetch('https://unlisted.test/<b>')">
      <p style="color:#00a000">page text %1$s</p>
      """
          .formatted(MARKUP.replace("<", "&lt;").replace("'", "&#39;"));

  @TempDir static Path folder;
  private static Successor successor;
  private static String report;

  @BeforeAll
  static void run() throws IOException {
    successor =
        Successor.builder()
            .home(folder.resolve("home"))
            .actuator(LocalChrome.at(Path.of(System.getenv("SUCCESSOR_CHROME"))))
            .build();
    Task task = Task.inline("goal " + MARKUP, PAGE).rights(InputRights.SYNTHETIC, MARKUP).build();
    try (Session session =
        successor.openUnattended(successor.prepare(task), folder.resolve("run"))) {
      session.act(List.of(Action.click(256, 576), Action.type("typed " + MARKUP)));
      report =
          Files.readString(session.complete("claim " + MARKUP).folder().resolve("report.html"));
    }
  }

  @AfterAll
  static void close() {
    successor.close();
  }

  @Test
  void isInertAndAsksForNothingEvenWithoutItsContentSecurityPolicy() throws IOException {
    UnaryOperator<String> unguarded = page -> page.replace("Content-Security-Policy", "x");
    try (Session reader = open("inert", unguarded)) {
      Observation seen = reader.observe();
      Outcome outcome = reader.complete("read");

      assertThat(seen.text()).contains("goal " + MARKUP, "claim " + MARKUP, "Not isolated");
      assertThat(seen.notes()).isEmpty();
      assertThat(outcome.refusedUrls()).isEmpty();
      assertThat(outcome.folder().resolve("events.jsonl")).content().containsOnlyOnce("\"method\"");
    }
    assertThat(report).doesNotContain("<script", "<img");
  }

  @Test
  void itsPolicyWouldStopMarkupThatGotThrough() throws IOException {
    try (Session reader = open("guarded", page -> page.replace("<main>", "<main>" + MARKUP))) {
      assertThat(reader.observe().notes()).isEmpty();
      assertThat(reader.complete("read").refusedUrls()).isEmpty();
    }
  }

  @Test
  void isUsableByKeyboardAndDrawsTheClickWhereItLanded() throws IOException {
    try (Session reader = open("keyboard", UnaryOperator.identity())) {
      assertThat(tab(reader, 3)).containsExactly("Attention", "Result", "Timeline");
      reader.act(Action.keypress("ENTER"));
      assertThat(reader.observe().url()).endsWith("#timeline");
      assertThat(reader.observe().text()).contains("Click on textbox " + MARKUP);

      // The click was a quarter across and three quarters down, in the picture on the left.
      BufferedImage view = ImageIO.read(new ByteArrayInputStream(reader.observe().png()));
      int[] across = span(0, view.getWidth() / 2, x -> has(view, GREEN, x, x + 1, 0, 768));
      int[] down = span(0, 768, y -> has(view, GREEN, across[0], across[1], y, y + 1));
      int x = across[0] + (across[1] - across[0]) / 4;
      int y = down[0] + (across[1] - across[0]) * 9 / 16;
      assertThat(has(view, MARK, x - 2, x + 3, y - 2, y + 3)).isTrue();
      assertThat(has(view, MARK, x + 40, view.getWidth(), 0, 768)).isFalse();
    }
  }

  /** Serves the report alone, with none of its folder. */
  private static Session open(String name, UnaryOperator<String> change) throws IOException {
    Path site = Files.createDirectory(folder.resolve(name));
    Files.writeString(site.resolve("index.html"), change.apply(report));
    Task task =
        Task.web(name, "https://report.test/")
            .rights(InputRights.SYNTHETIC, "Ours")
            .maxTurns(30)
            .build();
    RunOptions options =
        RunOptions.builder().site(Site.folder("https://report.test", site)).build();
    return successor.openUnattended(
        successor.prepare(task, options), folder.resolve(name + "-run"));
  }

  /** Presses Tab some times, and returns the name of what had the focus after each. */
  private static List<String> tab(Session reader, int times) {
    List<String> stops = new ArrayList<>();
    for (int i = 0; i < times; i++) {
      reader.act(Action.keypress("TAB"));
      stops.add(reader.act(Action.keypress("ESC")).target().map(Target::name).orElse("").strip());
    }
    return stops;
  }

  private static int[] span(int from, int to, IntPredicate matches) {
    int first = IntStream.range(from, to).filter(matches).findFirst().orElseThrow();
    return new int[] {first, IntStream.range(first, to).takeWhile(matches).max().orElseThrow() + 1};
  }

  private static boolean has(BufferedImage view, int color, int x0, int x1, int y0, int y1) {
    return IntStream.range(x0, x1)
        .anyMatch(
            x -> IntStream.range(y0, y1).anyMatch(y -> (view.getRGB(x, y) & 0xffffff) == color));
  }
}
