package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Step;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Scrolling step by step brings every control out from under every bar. */
@ControlsInChrome.Enabled
class ScrollingControlsTest extends ControlsInChrome {
  @Test
  void noRowIsSkippedBetweenAPagesBars() throws Exception {
    show(
        "<div style='height: 60px'></div><div style='position: sticky; top: 0; height: 240px; background: tan'></div>"
            + "<div style='position: fixed; inset: auto 0 0; height: 260px; background: tan'></div>"
            + repeat(30, n -> "<button class=row>b" + n + "</button>")
            + "<div style='height: 260px'></div>");

    assertThat(reachedBy(Controls::scrollDown)).hasSize(30);
    assertThat(reachedBy(Controls::scrollUp)).hasSize(30);
  }

  @Test
  void noColumnIsSkippedBesideAFrozenOne() throws Exception {
    show(
        "<div aria-label=Sheet style='width: 600px; overflow: auto'><table><tr>"
            + "<th style='position: sticky; left: 0; min-width: 400px; background: tan'>Ship"
            + repeat(16, n -> "<td><button style='width: 60px'>b" + n + "</button>")
            + "</table></div>");
    assertThat(computer.controls().toText())
        .contains("[more to the right: scroll_right]")
        .doesNotContain("scroll_left", "scroll_down");

    assertThat(
            reachedBy(
                page ->
                    page.named("Sheet").stream()
                        .filter(pane -> pane.is("moreRight"))
                        .findFirst()
                        .map(pane -> pane.scroll(Step.Operation.SCROLL_RIGHT))))
        .hasSize(16);
    assertThat(computer.controls().toText()).contains("scroll_left").doesNotContain("scroll_right");
    assertThat(reachedBy(Controls::scrollLeft)).hasSize(16);
  }

  @Test
  void aPageThatRunsFromRightToLeftHasMoreToTheLeft() throws Exception {
    show(
        "<body dir=rtl><div style='white-space: nowrap'>"
            + repeat(8, n -> "<button style='width: 300px'>b" + n + "</button>"));

    assertThat(computer.controls().scrollRight()).isEmpty();
    assertThat(computer.read().text()).contains("b8");
    assertThat(reachedBy(Controls::scrollLeft)).hasSize(8);
  }

  /** Scrolls to the end, and returns the names of the buttons that could be clicked on the way. */
  private Set<String> reachedBy(Function<Controls, Optional<Action>> scroll) throws Exception {
    Set<String> reached = new HashSet<>();
    for (int steps = 0; steps < 20; steps++) {
      Controls page = computer.controls();
      page.all().stream()
          .filter(it -> it.kind() == Control.Kind.CLICK && it.coveredBy().isEmpty())
          .forEach(it -> reached.add(it.name()));
      if (scroll.apply(page).isEmpty()) {
        return reached;
      }
      act(scroll.apply(page).get());
    }
    throw new AssertionError("scrolling came to no end");
  }
}
