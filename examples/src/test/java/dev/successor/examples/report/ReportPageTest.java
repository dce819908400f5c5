package dev.successor.examples.report;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.examples.visitor.Visitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the report of a real run as a reviewer does. Its pictures are left in {@code target}. */
@Timeout(600)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "needs a Docker engine and SUCCESSOR_COMPUTER_IMAGE")
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_CHROME",
    matches = ".+",
    disabledReason = Visitor.NEEDS_CHROME)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_FIREFOX",
    matches = ".+",
    disabledReason = Visitor.NEEDS_FIREFOX)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_AXE",
    matches = ".+",
    disabledReason = Visitor.NEEDS_AXE)
class ReportPageTest {
  private static final Path PICTURES = Path.of("target", "report");

  // For each place that shows the Arabic sentence, whether its first word is right of its last.
  private static final String READS_FROM_THE_RIGHT =
      """
      [...document.querySelectorAll('body *')].filter(e => e.checkVisibility()).flatMap(e => [...e.childNodes])
        .filter(node => node.data?.includes('%s'))
        .map(node => {
          const [first, last] = [node.data.indexOf('PDF') - 2, node.data.indexOf('PDF') + 4].map(at => {
            const letter = new Range();
            letter.setStart(node, at);
            letter.setEnd(node, at + 1);
            return letter.getBoundingClientRect();
          });
          return first.left > last.left || first.bottom < last.bottom - 5;
        })"""
          .formatted(TroubledRun.ARABIC);

  private static final String AS_ON_PAPER =
      """
      [...document.styleSheets[0].cssRules].filter(rule => rule.media).forEach(({ media }) =>
        media.mediaText = media.mediaText === 'print' ? 'all' : 'not all')""";

  private static Path report;

  @BeforeAll
  static void run(@TempDir Path folder) throws IOException {
    report = TroubledRun.in(folder);
    Files.copy(report, Files.createDirectories(PICTURES).resolve("report.html"), REPLACE_EXISTING);
  }

  @ParameterizedTest
  @ValueSource(strings = {"chromium", "firefox"})
  void tellsTheTruthOnADesktopOnAPhoneAndOnPaper(String browser, @TempDir Path profile)
      throws Exception {
    try (Visitor reviewer =
        browser.equals("firefox") ? Visitor.inFirefox(profile) : Visitor.inChromium(profile)) {
      reviewer.open(report.toUri());
      reviewer.photograph(PICTURES.resolve(browser + "-desktop.png"));
      readsTheTop(reviewer);
      readsTheTimeline(reviewer);
      reviewer.audit();
      reviewer.requireFit();

      reviewer.resize(Visitor.PHONE);
      reviewer.photograph(PICTURES.resolve(browser + "-phone.png"));
      reviewer.requireFit();
      reviewer.audit();
      reviewer.tabTo("#result .fold input").space();
      reviewer.sees("#result pre", "Pay rent");
      reviewer.tabTo("#scene-0 input").space();
      reviewer.until("document.querySelector('#scene-0 svg').clientWidth > 1000");
      reviewer.until("document.documentElement.scrollWidth <= innerWidth");

      reviewer.resize(Visitor.DESKTOP);
      assertThat(text(reviewer, "main")).doesNotContain("GET https://shop.test/: 200");
      reviewer.evaluate(AS_ON_PAPER);
      assertThat(text(reviewer, "main"))
          .contains("GET https://shop.test/: 200", "behavior_version");
      assertThat(reviewer.evaluate(READS_FROM_THE_RIGHT))
          .hasSizeGreaterThanOrEqualTo(4)
          .allMatch(place -> place.asBoolean());
      assertThat(reviewer.takeFaults()).isEmpty();
    }
  }

  private static void readsTheTop(Visitor reviewer) throws Exception {
    assertThat(reviewer.evaluate("document.title").asText())
        .contains("Sync the shop", "Name the city.");
    assertThat(text(reviewer, "header"))
        .contains(
            "Name the city., expecting control \"City\" with the value \"Oslo\": Held",
            "with problems",
            "successor verify");
    assertThat(text(reviewer, "#attention"))
        .containsSubsequence(
            "Step 2 POST https://shop.test/drop: Sent, outcome unknown",
            "Writes that failed (1) Step 1 POST https://shop.test/c: The site answered 503",
            "Secrets that screenshots may show (1) Step 8",
            "Step 4 Declined by clerk, so not sent: click on button \"Pay water\"",
            "Actions that were not sent (1) Step 7 Type {{secret:bank}}",
            "GET https://ads.test/pixel",
            "Step 3 Approved by clerk: click on button \"Pay rent\"",
            "Dialogs",
            "successor reconcile");
    assertThat(text(reviewer, "#writes"))
        .contains(
            "/a The site answered 200",
            "/b The site answered 200",
            "/c The site answered 503",
            "/drop Sent, outcome unknown");
    assertThat(text(reviewer, "#files"))
        .contains(
            "Kept as downloads/prices.csv", "Upload note.txt", "The page was given note.txt (");
    assertThat(text(reviewer, "#result"))
        .containsIgnoringCase(
            "Actions not sent 2 (1 denied or held back) Reads 2 Writes sent 4 Refused requests 1");
    assertThat(
            reviewer.evaluate(
                "[...document.links].filter(a => !document.querySelector(a.hash)).map(a => a.hash)"))
        .isEmpty();
  }

  private static void readsTheTimeline(Visitor reviewer) throws Exception {
    assertThat(text(reviewer, "#timeline"))
        .contains("Type aliceTabbobEnter", "Click on button Pay water Not sent")
        .doesNotContainIgnoringCase("write refused");
    assertThat(text(reviewer, ".index")).contains("Step 17");
  }

  private static String text(Visitor reviewer, String selector) throws Exception {
    return reviewer
        .evaluate("document.querySelector('" + selector + "').innerText")
        .asText()
        .replaceAll("\\s+", " ");
  }
}
