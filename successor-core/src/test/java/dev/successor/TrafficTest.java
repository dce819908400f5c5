package dev.successor;

import static dev.successor.Rig.CLICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.spi.Traffic;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class TrafficTest extends RiggedTest {
  @Test
  void everyReadAndRefusalIsInTheRecord() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.read("GET", "https://docs.test/a", 200, 12, "a".repeat(64));
          traffic.refused("POST", "https://docs.test/b", "it is a write");
          return seen;
        };

    Outcome outcome = rig.run(Rig.task(), Rig.act(CLICK), Rig.DONE);

    assertThat(outcome.refusedUrls()).containsExactly("https://docs.test/b");
    assertThat(Rig.events(outcome, "traffic").get(0).objects("requests"))
        .extracting(JsonObject::toString)
        .containsExactly(
            "{\"bytes\":12,\"method\":\"GET\",\"sha256\":\""
                + "a".repeat(64)
                + "\",\"status\":200,\"url\":\"https://docs.test/a\"}",
            "{\"method\":\"POST\",\"refusal\":\"it is a write\",\"url\":\"https://docs.test/b\"}");
  }

  @Test
  void floodOfRefusalsIsCountedPastItsLimit() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          for (int i = 0; i < 10_050; i++) {
            traffic.refused("GET", "https://docs.test/" + i, "not listed");
          }
          return seen;
        };

    List<JsonObject> events = Rig.events(rig.run(Rig.task(), Rig.act(CLICK), Rig.DONE), "traffic");

    assertThat(events.stream().mapToInt(event -> event.objects("requests").size()).sum())
        .isEqualTo(10_000);
    assertThat(events.stream().mapToLong(event -> event.integer("more_refusals")).sum())
        .isEqualTo(50);
  }

  @Test
  void writeIsInTheJournalBeforeItIsForwardedAndNoneFollowsAStop() {
    try (Session session = rig.open(Rig.webTask(), rig.withSite())) {
      rig.computer.afterAction =
          (action, seen, traffic) -> {
            long before = revision(session);
            Traffic.Write write = traffic.reserve("POST", Rig.ORIGIN + "/save", 9);
            assertThat(revision(session)).isEqualTo(before + 1);
            write.ended(OptionalInt.of(303));
            rig.successor.stop(session.runId());
            Rig.assertFails(
                ErrorCode.STOPPED, () -> traffic.reserve("POST", Rig.ORIGIN + "/again", 9));
            return seen;
          };

      assertThat(session.act(CLICK).reason()).isEmpty();

      Outcome outcome = session.outcome().orElseThrow();
      assertThat(Rig.events(outcome, "write_reserved"))
          .singleElement()
          .returns(9L, event -> event.integer("bytes"));
      assertThat(Rig.events(outcome, "write_ended"))
          .singleElement()
          .returns(303L, event -> event.integer("status"));
      assertThat(outcome.refusedUrls()).containsExactly(Rig.ORIGIN + "/again");
    }
  }

  private long revision(Session session) {
    return rig.successor.show(session.runId()).toJson().integer("revision");
  }
}
