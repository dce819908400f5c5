package dev.successor.provider.responses;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.Task;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;
import dev.successor.testkit.ScriptedProvider;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.List;

/** Tasks, turns and replies for the tests of this supplier. */
final class Fixtures {
  static final String GOAL = "Save the report.";
  static final String URL = "https://app.test/";
  static final Action CLICK = Action.click(10, 20);

  static final Briefing WEB =
      Briefing.of(
          Task.web(GOAL, URL).rights(InputRights.SYNTHETIC, "CC0-1.0").maxTurns(500).build(),
          ActionPolicy.STANDARD,
          EnumSet.allOf(Action.Type.class));

  static final Briefing STRICT_INLINE =
      Briefing.of(
          Task.inline(GOAL, "<p>markup</p>").rights(InputRights.SYNTHETIC, "CC0-1.0").build(),
          ActionPolicy.STRICT,
          EnumSet.range(Action.Type.MOVE, Action.Type.SCREENSHOT));

  private Fixtures() {}

  static ResponsesSupplier supplier(ScriptedProvider provider) {
    return ResponsesSupplier.model("gpt-6.1-sol").withBaseUrl(provider.baseUrl());
  }

  /** Returns a page whose screenshot has a given size and differs from that of any other number. */
  static Observation page(int number, int bytes) {
    byte[] png = ByteBuffer.allocate(bytes).putLong(0x89504e470d0a1a0aL).putInt(number).array();
    return Observation.builder(png).url(URL).text("Quarterly totals").build();
  }

  static Turn after(Action... batch) {
    return after(page(0, 12), List.of(batch));
  }

  static Turn after(Observation page, List<Action> batch) {
    return Turn.of(
        page, batch.stream().map(it -> ActionResult.observed(it, null, page, true)).toList());
  }

  static String response(String items) {
    return response("\"status\":\"completed\"", items);
  }

  static String response(String fields, String items) {
    return """
        {%s,"output":[%s],"usage":{"input_tokens":5000,"output_tokens":70,"total_tokens":5070,
         "input_tokens_details":{"cached_tokens":4000,"cache_write_tokens":900}}}"""
        .formatted(fields, items);
  }

  static String call(String id, String fields) {
    return """
        {"type":"computer_call","id":"cu_%1$s","call_id":"%1$s","status":"completed",%2$s}"""
        .formatted(id, fields);
  }

  static JsonNode json(String text) {
    return Wire.parse(text).orElseThrow();
  }

  static JsonNode lastBody(ScriptedProvider provider) {
    return json(provider.requests().get(provider.requests().size() - 1).body());
  }
}
