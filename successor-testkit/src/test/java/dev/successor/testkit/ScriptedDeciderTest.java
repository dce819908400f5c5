package dev.successor.testkit;

import dev.successor.spi.Decider;
import java.util.List;

class ScriptedDeciderTest extends DeciderContract {
  @Override
  protected Decider decider(List<String> choices) {
    ScriptedDecider.Builder script = ScriptedDecider.builder();
    choices.forEach(script::choose);
    return script.build();
  }
}
