package dev.successor.jobs.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.Json;
import dev.successor.api.JsonObject;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.format.Input;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Judges the text that a page showed by arithmetic alone. It never reads the model's claim. */
public final class Reviewer {
  private static final int MAX_TEXT_BYTES = 64_000;
  private static final String BEGIN = "BEGIN_SUPPLIER_COMPARISON_V1";
  private static final String END = "END_SUPPLIER_COMPARISON_V1";
  private static final Pattern LINE_BREAK = Pattern.compile("\\R|[\\x1c-\\x1e]");
  private static final String RECOMMENDATION =
      """
      %s Nothing was bought.

      This is laboratory evidence about synthetic quotes (level 1). It does not qualify a host's \
      isolation (level 2) or commission a live provider (level 3), and it approves neither \
      production nor settlement.
      """;

  private Reviewer() {}

  /** Returns the comparison that a page's text holds, right or wrong, or refuses the text. */
  public static JsonObject observed(String visibleText) {
    Input.require(
        visibleText.getBytes(UTF_8).length <= MAX_TEXT_BYTES,
        "the page's text is larger than 64,000 bytes");
    List<String> lines = List.of(LINE_BREAK.split(visibleText, -1));
    Input.require(
        Collections.frequency(lines, BEGIN) == 1
            && Collections.frequency(lines, END) == 1
            && lines.indexOf(BEGIN) < lines.indexOf(END),
        "the page does not show exactly one comparison");
    String json = String.join("\n", lines.subList(lines.indexOf(BEGIN) + 1, lines.indexOf(END)));
    return Input.within("the page's comparison", () -> Json.parse(json.strip().getBytes(UTF_8)));
  }

  /** Returns the delivery for a page that shows the right comparison, and refuses any other. */
  public static JsonObject accept(Spec spec, String visibleText) {
    JsonObject observed = observed(visibleText);
    JsonObject expected = spec.comparison();
    if (!observed.equals(expected)) {
      throw Input.invalid(difference(observed, expected));
    }
    String verdict =
        spec.winner()
            .map(supplier -> "Recommended supplier: " + supplier + ".")
            .orElse("No supplier delivers in time.");
    JsonObject acceptance =
        JsonObject.builder()
            .put("accepted", true)
            .put("reviewer", "Successor's recomputation of totals, eligibility and ties")
            .put("settlementApproved", false)
            .put("productionApproved", false)
            .build();
    return JsonObject.builder()
        .put(
            "artifacts",
            List.of(
                file("comparison.json", "application/json", expected + "\n"),
                file("recommendation.md", "text/markdown", RECOMMENDATION.formatted(verdict))))
        .put("acceptance", acceptance)
        .build();
  }

  /** Refuses a delivery unless it is the one for this text, in whoever's words. */
  public static void confirm(Spec spec, String visibleText, JsonObject delivery) {
    JsonObject own = accept(spec, visibleText);
    List<JsonObject> files = delivery.objects("artifacts");
    Input.require(files.size() == 2, "the delivery must hold a comparison and a recommendation");
    String advice = files.get(1).string("content");
    JsonObject reworded =
        own.toBuilder()
            .put(
                "artifacts",
                List.of(
                    own.objects("artifacts").get(0),
                    file("recommendation.md", "text/markdown", advice)))
            .put(
                "acceptance",
                own.object("acceptance").toBuilder()
                    .put("reviewer", delivery.object("acceptance").string("reviewer"))
                    .build())
            .build();
    Input.require(
        delivery.equals(reworded) && spec.winner().map(advice::contains).orElse(true),
        "the delivery is not the one that the spec's arithmetic gives");
  }

  private static String difference(JsonObject observed, JsonObject expected) {
    if (observed.value("maxDeliveryDays") instanceof Long shown
        && shown != expected.integer("maxDeliveryDays")) {
      return "the page compared with maxDeliveryDays %s, but the job commissioned %s"
          .formatted(shown, expected.integer("maxDeliveryDays"));
    }
    return "the page's comparison differs from the recomputed one in "
        + expected.names().stream()
            .filter(name -> !Objects.equals(observed.value(name), expected.value(name)))
            .findFirst()
            .orElse("its fields");
  }

  private static JsonObject file(String name, String mediaType, String content) {
    return JsonObject.builder()
        .put("name", name)
        .put("mediaType", mediaType)
        .put("content", content)
        .put("sha256", Hashes.sha256(content))
        .build();
  }
}
