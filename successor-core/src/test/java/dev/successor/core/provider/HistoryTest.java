package dev.successor.core.provider;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class HistoryTest {
  private static final Cost LIMIT = new Cost(12, 900, 600);

  private record Step(int number, Cost cost) implements History.Step {}

  @Property(tries = 200, seed = "7")
  void appendsUntilALimitIsPassedAndThenKeepsTheNewestThird(
      @ForAll @Size(max = 80) List<@IntRange(max = 1000) Integer> sizes) {
    History<Step> history = History.within(LIMIT);
    List<Step> all = new ArrayList<>();
    List<Step> dropped = new ArrayList<>();
    for (int size : sizes) {
      var step = new Step(all.size(), new Cost(1, size, size % 200));
      all.add(step);
      History<Step> next = history.plus(step);
      dropped.addAll(next.droppedFrom(history));

      if (history.cost().plus(step.cost()).fitsIn(LIMIT)) {
        assertThat(next.droppedFrom(history)).isEmpty();
      } else if (next.steps().size() > 1) {
        assertThat(next.cost().fitsIn(LIMIT.dividedBy(3))).isTrue();
      }
      assertThat(next.steps()).endsWith(step).isEqualTo(all.subList(dropped.size(), all.size()));
      assertThat(next.cost())
          .isEqualTo(next.steps().stream().map(Step::cost).reduce(Cost.NONE, Cost::plus));
      history = next;
    }
    assertThat(dropped).isEqualTo(all.subList(0, dropped.size()));
  }
}
