package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ActionPolicy;
import dev.successor.api.InputRights;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.Task;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;

class CommitmentPropertiesTest {
  enum Bound {
    GOAL,
    HTML,
    URL,
    RIGHTS,
    LICENSE,
    TURNS,
    ACTIONS,
    SECONDS,
    REVIEW,
    MODE,
    MODEL,
    ENDPOINT,
    SUPPLIER_SETTINGS,
    IMAGE,
    ISOLATION,
    ACTUATOR_SETTINGS,
    POLICY,
    ATTEMPT
  }

  @Property(tries = 50, seed = "1")
  void changingAnyBoundFieldChangesThePermit(
      @ForAll @AlphaChars @StringLength(min = 1, max = 20) String word, @ForAll long choices) {
    Map<Bound, Integer> run = new EnumMap<>(Bound.class);
    for (Bound field : Bound.values()) {
      run.put(field, (int) (choices >>> run.size()) & 1);
    }
    Permit permit = permit(word, run);

    assertThat(permit(word, run)).isEqualTo(permit);
    for (Bound field : Bound.values()) {
      Map<Bound, Integer> changed = new EnumMap<>(run);
      changed.put(field, 1 - run.get(field));
      assertThat(permit(word, changed)).as("%s", field).isNotEqualTo(permit);
    }
  }

  private static Permit permit(String word, Map<Bound, Integer> run) {
    Task task =
        Task.inline(word + run.get(Bound.GOAL), word + run.get(Bound.HTML))
            .allowUrl("https://docs.test/" + run.get(Bound.URL))
            .rights(
                List.of(InputRights.values()).get(run.get(Bound.RIGHTS)),
                word + run.get(Bound.LICENSE))
            .maxTurns(1 + run.get(Bound.TURNS))
            .maxActions(1 + run.get(Bound.ACTIONS))
            .maxTime(Duration.ofSeconds(10L + run.get(Bound.SECONDS)))
            .reviewTime(Duration.ofMinutes(1L + run.get(Bound.REVIEW)))
            .build();
    var computer = new RiggedActuator();
    computer.identity =
        ActuatorIdentity.of(
                word + run.get(Bound.IMAGE),
                List.of(ActuatorIdentity.Isolation.values()).get(run.get(Bound.ISOLATION)),
                computer.identity.actionTypes())
            .withSettings(settings(run.get(Bound.ACTUATOR_SETTINGS)));
    SupplierIdentity model =
        SupplierIdentity.of(
                word + run.get(Bound.MODE),
                word + run.get(Bound.MODEL),
                word + run.get(Bound.ENDPOINT))
            .withSettings(settings(run.get(Bound.SUPPLIER_SETTINGS)));
    RunOptions options =
        RunOptions.builder()
            .supplier(new NamedOnly(model))
            .policy(List.of(ActionPolicy.values()).get(run.get(Bound.POLICY)))
            .attempt(word + run.get(Bound.ATTEMPT))
            .build();
    try (var successor =
        Successor.builder().home(Path.of("never-made")).actuator(computer).build()) {
      return successor.prepare(task, options).permit();
    }
  }

  private static JsonObject settings(int value) {
    return JsonObject.builder().put("option", value).build();
  }

  private record NamedOnly(SupplierIdentity identity) implements ComputerSupplier {
    @Override
    public Conversation open(Briefing briefing) {
      throw new AssertionError("preparing opens no conversation");
    }
  }
}
