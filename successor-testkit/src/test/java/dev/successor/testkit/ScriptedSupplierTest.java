package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.Task;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScriptedSupplierTest extends ComputerSupplierContract {
  @Override
  protected ComputerSupplier supplier(List<List<Action>> batches, String summary) {
    return ScriptedSupplier.of(
        Stream.concat(batches.stream().map(Advice::act), Stream.of(Advice.done(summary))).toList());
  }

  @Test
  void startsAfreshInEachConversationAndFailsPastItsEnd() throws InterruptedException {
    Task task = Task.inline("Look.", "<p>").rights(InputRights.SYNTHETIC, "CC0-1.0").build();
    var briefing = Briefing.of(task, ActionPolicy.STRICT, List.of(Action.Type.WAIT));
    byte[] png = HexFormat.of().parseHex("89504e470d0a1a0a");
    Turn turn = Turn.of(Observation.builder(png).build(), List.of());
    var supplier = ScriptedSupplier.of(Advice.done("Seen."));

    Conversation first = supplier.open(briefing);
    assertThat(first.advise(turn).text()).isEqualTo("Seen.");
    assertThat(first.advise(turn).kind()).isEqualTo(Advice.Kind.FAILED);
    assertThat(supplier.open(briefing).advise(turn).text()).isEqualTo("Seen.");

    assertThat(supplier.turns()).containsExactly(turn, turn, turn);
    assertThat(supplier.briefings()).containsExactly(briefing, briefing);
  }
}
