package dev.successor.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.successor.Json;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.format.Explanation;
import dev.successor.jobs.spec.Spec;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What the tests of every package start from. */
public final class Samples {
  public static final String SPEC_TEXT =
      """
      {"schema": "agialpha.supplier-browser-spec.v1", "market": "agijobsv0-jobregistry-v2",
       "executor": "alpha-supplier-browser-v1", "input_rights": "synthetic", "maxDeliveryDays": 7,
       "quotes": [
        {"supplier": "Slow Mill", "quantity": 10, "unitCents": 90, "shippingCents": 0, "deliveryDays": 8},
        {"supplier": "ash works", "quantity": 10, "unitCents": 100, "shippingCents": 50, "deliveryDays": 7},
        {"supplier": "Yew Works", "quantity": 10, "unitCents": 105, "shippingCents": 0, "deliveryDays": 2}]}
      """;
  public static final Spec SPEC = spec(SPEC_TEXT);

  private Samples() {}

  public static Spec spec(String text) {
    return Spec.parse(text.getBytes(UTF_8));
  }

  public static JsonObject json(String text) {
    return Json.parse(text.getBytes(UTF_8));
  }

  /** Returns the text of a page that shows a comparison. */
  public static String showing(Object comparison) {
    return "Result\nBEGIN_SUPPLIER_COMPARISON_V1\n" + comparison + "\nEND_SUPPLIER_COMPARISON_V1";
  }

  /** Returns an object with one value set, at a path of names with dots between them. */
  public static JsonObject with(JsonObject json, String path, Object value) {
    String[] names = path.split("\\.", 2);
    return json.toBuilder()
        .put(names[0], names.length == 1 ? value : with(json.object(names[0]), names[1], value))
        .build();
  }

  public static AbstractThrowableAssert<?, SuccessorException> assertFails(
      ErrorCode code, ThrowingCallable call) {
    SuccessorException thrown = catchThrowableOfType(SuccessorException.class, call);
    assertThat(thrown).isNotNull();
    assertThat(thrown.code()).as(thrown.getMessage()).isEqualTo(code);
    return assertThat(thrown);
  }

  /**
   * Does the same for a refusal that an operator can meet, and so must be able to read in French.
   */
  public static AbstractThrowableAssert<?, SuccessorException> assertExplained(
      ErrorCode code, ThrowingCallable call) {
    return assertFails(code, call).hasCauseInstanceOf(Explanation.class);
  }
}
