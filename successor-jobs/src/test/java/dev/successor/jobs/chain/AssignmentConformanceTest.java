package dev.successor.jobs.chain;

import static dev.successor.jobs.Samples.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.jobs.Vectors;
import dev.successor.jobs.chain.AssignmentCheck.Purpose;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Replays the Python implementation's exchanges with a node. */
@Vectors.Needed
class AssignmentConformanceTest {
  @TestFactory
  Stream<DynamicTest> assignments() {
    return Vectors.cases("assignments.json", AssignmentConformanceTest::replay);
  }

  private static void replay(JsonObject vector) {
    List<JsonObject> transcript = vector.objects("rpc");
    List<JsonObject> asked = new CopyOnWriteArrayList<>();
    var profile = new MarketProfile(vector.object("jobs_profile"));
    Claim claim =
        Claim.parse(
            vector.string("job_id"),
            vector.string("worker"),
            vector.string("assignment_tx"),
            vector.string("spec_hash"));
    try (StubNode stub =
        StubNode.answering(
            request -> {
              asked.add(request);
              return transcript.get(asked.size() - 1).value("result");
            })) {
      var check = new AssignmentCheck(profile, claim, new Node(stub.url(), Duration.ofMinutes(1)));
      if (vector.has("rejected")) {
        assertFails(ErrorCode.CONFLICT, () -> check.observe(Purpose.WORK));
      } else {
        assertThat(check.observe(Purpose.WORK).json()).isEqualTo(vector.object("observation"));
      }
    }
    assertThat(questions(asked)).isEqualTo(questions(transcript));
  }

  private static List<String> questions(List<JsonObject> calls) {
    return calls.stream().map(call -> call.string("method") + call.value("params")).toList();
  }
}
