package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Shows that the validator passes the Python implementation's returns, and that each rule bites.
 */
@NeedsVectors
class ReturnRulesTest {
  @ParameterizedTest
  @ValueSource(strings = {"review", "interrupted", "stopped"})
  void passesPythonsReturns(String run) throws IOException {
    assertThat(ReturnRules.brokenBy(read(run, "handoff.json"), read(run, "computer-return.json")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fields             | /extra                          | 1
          schema             | /schema                         | "other"
          authority          | /authority                      | "some"
          settlement         | /settlement                     | "paid"
          verified           | /verified                       | true
          handoff hash       | /handoffSha256                  | "0"
          context            | /executionContext               | "0"
          project hash       | /projectSha256                  | "0"
          source hash        | /sourceHash                     | "0"
          execution          | /execution/image                | "latest"
          task commitment    | /execution/provider/model       | "another"
          receipt commitment | /receipt/commitment             | "0"
          receipt context    | /receipt/execution_context      | null
          provider           | /receipt/provider/model         | "another"
          run id             | /receipt/run_id                 | "1"
          receipt authority  | /receipt/authority              | ["all"]
          billing            | /receipt/billing                | "FREE"
          state              | /receipt/state                  | "running"
          turns              | /receipt/turns_reserved         | 31
          actions            | /receipt/actions_reserved       | 101
          elapsed            | /receipt/elapsed_milliseconds   | 86400001
          envelope fields    | /signedReceipt/extra            | 1
          domain             | /signedReceipt/domain           | "other"
          principal          | /signedReceipt/principal        | ""
          signature          | /signedReceipt/signature        | "AA=="
          payload            | /signedReceipt/payload/extra    | 1
          text present       | /observedText                   | null
          text hash          | /observedText                   | "other"
          text bytes         | /receipt/observed_text_bytes    | 1
          event count        | /receipt/actions_reserved       | 4
          event fields       | /receipt/events/0/target        | "box"
          action             | /receipt/events/0/action/x      | 1024
          action             | /receipt/events/0/action/type   | "triple_click"
          action             | /receipt/events/2/action/keys   | ["CTRL","Z"]
          turn order         | /receipt/events/0/turn          | 1
          turn order         | /receipt/events/2/turn          | 3
          status             | /receipt/events/0/status        | "reserved"
          screenshot fields  | /receipt/screenshots/0/url      | "x"
          numbering          | /receipt/screenshots/1/file     | "screen-002.png"
          most screenshots   | /receipt/actions_reserved       | 2
          fewest screenshots | /receipt/screenshots            | []
          review turn        | /receipt/turns_reserved         | 0
          review observed    | /receipt/events/2/status        | "reserved"
          review last turn   | /receipt/turns_reserved         | 2
          review screenshots | /receipt/screenshots            | []
          review cleanup     | /receipt/cleanup                | "FAILED"
          review verified    | /receipt/verified               | true
          review claim       | /receipt/completion_claim       | " "
          review text        | /observedText                   | null
          """)
  void findsABrokenRule(String rule, String where, String value) throws IOException {
    JsonNode answer = read("review", "computer-return.json");
    JsonPointer pointer = JsonPointer.compile(where);
    ((ObjectNode) answer.at(pointer.head()))
        .set(pointer.last().getMatchingProperty(), ReturnRules.JSON.readTree(value));

    assertThat(ReturnRules.brokenBy(read("review", "handoff.json"), answer)).contains(rule);
  }

  @Test
  void findsTooMuch() throws IOException {
    var answer = (ObjectNode) read("review", "computer-return.json");
    var events = (ArrayNode) answer.at("/receipt/events");
    for (int i = 0; i < 4; i++) {
      events.insert(0, events.get(0));
    }
    answer.put("observedText", "x".repeat(2_000_000));

    assertThat(ReturnRules.brokenBy(read("review", "handoff.json"), answer))
        .contains("five a turn", "text length", "size");
  }

  private static JsonNode read(String run, String file) throws IOException {
    return ReturnRules.JSON.readTree(
        Path.of(System.getenv("SUCCESSOR_VECTORS"), "runs", run, file).toFile());
  }
}
