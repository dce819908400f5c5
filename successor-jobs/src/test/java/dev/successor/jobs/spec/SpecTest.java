package dev.successor.jobs.spec;

import static dev.successor.jobs.Samples.SPEC;
import static dev.successor.jobs.Samples.SPEC_TEXT;
import static dev.successor.jobs.Samples.assertExplained;
import static dev.successor.jobs.Samples.assertFails;
import static dev.successor.jobs.Samples.json;
import static dev.successor.jobs.Samples.showing;
import static dev.successor.jobs.Samples.spec;
import static dev.successor.jobs.Samples.with;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.jobs.format.Hashes;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecTest {
  @Test
  void lateSupplierLosesAndATieGoesToTheLowestNameInAscii() {
    assertThat(SPEC.comparison())
        .isEqualTo(
            json(
                """
                {"maxDeliveryDays": 7, "recommendedSupplier": "Yew Works", "purchaseExecuted": false,
                 "quotes": [{"supplier": "Slow Mill", "totalCents": 900, "eligible": false},
                            {"supplier": "ash works", "totalCents": 1050, "eligible": true},
                            {"supplier": "Yew Works", "totalCents": 1050, "eligible": true}]}
                """));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Slow Mill            | </script>                      | quote 1: supplier must be
          Slow Mill            | Yew Works                      | quote 3: supplier Yew Works is listed
          10, "unitCents": 105 | 11, "unitCents": 105           | quote 3: quantity must be the same
          "unitCents": 90      | "unitCents": 0.90              | unitCents must be an integer
          "unitCents": 90      | "unitCents": "90"              | quote 1: unitCents must be an integer
          "unitCents": 90      | "unitCents": 1000000001        | unitCents must be from 0
          "synthetic"          | "public"                       | input_rights must be synthetic
          "quotes"             | "html": "", "quotes"           | unknown field
          "quotes"             | "allowed_urls": [], "quotes"   | unknown field
          "quotes"             | "max_turns": 31, "quotes"      | max_turns must be from 1 to 30
          "quotes"             | "max_seconds": null, "quotes"  | max_seconds must be an integer
          "quotes"             | "maxDeliveryDays": 7, "quotes" | Duplicate
          """)
  void refusalNamesItsCause(String right, String wrong, String cause) {
    assertExplained(ErrorCode.INVALID_INPUT, () -> spec(SPEC_TEXT.replace(right, wrong)))
        .hasMessageContaining(cause);
  }

  @Test
  void limitsAreSixteenSuppliersAndSixtyFourThousandBytes() {
    String full = SPEC_TEXT + " ".repeat(64_000 - SPEC_TEXT.length());

    assertThat(spec(full).comparison()).isEqualTo(SPEC.comparison());
    assertThat(spec(withSuppliers(16)).comparison().objects("quotes"))
        .hasSize(16)
        .allSatisfy(row -> assertThat(row.integer("totalCents")).isEqualTo(1_000_001_000_000_000L));
    assertFails(ErrorCode.INVALID_INPUT, () -> spec(full + " ")).hasMessageContaining("64,000");
    assertFails(ErrorCode.INVALID_INPUT, () -> spec(withSuppliers(17))).hasMessageContaining("16");
  }

  @Test
  void exactBytesAreHashedSoAByteOrderMarkIsRefused() {
    Spec windows = spec(SPEC_TEXT.replace("\n", "\r\n"));

    assertThat(windows.comparison()).isEqualTo(SPEC.comparison());
    assertThat(windows.hash()).isNotEqualTo(SPEC.hash());
    assertFails(ErrorCode.INVALID_INPUT, () -> spec("\uFEFF" + SPEC_TEXT))
        .hasMessageContaining("byte order mark");
    assertFails(ErrorCode.INVALID_INPUT, () -> Spec.parse(SPEC_TEXT.getBytes(UTF_16)))
        .hasMessageContaining("byte order mark");
  }

  @Test
  void taskReachesNothingAndKeepsTheSpecsLimits() {
    Task task = spec(with(json(SPEC_TEXT), "max_actions", 4).toString()).task();

    assertThat(task.allowedUrls()).isEmpty();
    assertThat(task.maxActions()).isEqualTo(4);
    assertThat(task.html().orElseThrow()).contains("\"limits\":[1,7,365]");
  }

  @Test
  void pageIsTheOneThatEarlierExportsWereMadeOn() {
    assertThat(Hashes.sha256(SPEC.task().toJson()))
        .isEqualTo("b7a5a96e47252c0c430c25ad878235a841cf522488dbcc5582069967fcf1d80f");
  }

  @Test
  void reviewerSaysWhatIsWrong() {
    JsonObject right = SPEC.comparison();

    assertRefused(showing(with(right, "maxDeliveryDays", 1)), "maxDeliveryDays 1, but the job");
    assertRefused(showing(with(right, "recommendedSupplier", "ash works")), "recommendedSupplier");
    assertRefused(showing(with(right, "quotes", List.of())), "in quotes");
    assertRefused(showing(with(right, "note", null)), "in its fields");
    assertRefused(showing("{"), "not JSON");
    assertRefused(showing(right) + "\n" + showing(right), "exactly one");
    assertRefused(right.toString(), "exactly one");
    assertRefused(" ".repeat(64_000) + showing(right), "64,000");
  }

  private static void assertRefused(String text, String cause) {
    assertFails(ErrorCode.INVALID_INPUT, () -> Reviewer.accept(SPEC, text))
        .hasMessageContaining(cause);
  }

  private static String withSuppliers(int count) {
    List<JsonObject> quotes =
        IntStream.range(0, count)
            .mapToObj(i -> new Quote("S" + i, 1_000_000, 1_000_000_000, 1_000_000_000, 1).toJson())
            .toList();
    return with(json(SPEC_TEXT), "quotes", quotes).toString();
  }
}
