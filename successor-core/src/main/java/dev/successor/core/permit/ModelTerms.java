package dev.successor.core.permit;

import dev.successor.api.JsonObject;
import dev.successor.api.Price;
import dev.successor.core.result.ResultSchema;
import dev.successor.internal.Dollars;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * What a host chose about a run's calls to its model.
 *
 * @param retries how many times one failed call may be tried again
 * @param maxCost in dollars
 */
public record ModelTerms(
    int retries,
    Optional<Price> price,
    Optional<BigDecimal> maxCost,
    Optional<ResultSchema> result) {
  /** No retry, no price and a result in words. */
  public static final ModelTerms NONE =
      new ModelTerms(0, Optional.empty(), Optional.empty(), Optional.empty());

  /** Refuses a cap that could not be enforced. */
  public ModelTerms {
    Require.that(
        maxCost.isEmpty() || price.isPresent(),
        "a cap on cost needs the model's price (--price, or price); none is built in");
  }

  /** Returns the fields that a manifest and a receipt gain, which by default are none. */
  public JsonObject toJson() {
    JsonObject.Builder json = JsonObject.builder();
    if (retries > 0) {
      json.put("retries", retries);
    }
    price.ifPresent(rates -> json.put("price", rates.toJson()));
    maxCost.ifPresent(most -> json.put("max_cost", Dollars.text(most)));
    result.ifPresent(schema -> json.put("result_schema_sha256", Sha256.of(schema.text())));
    return json.build();
  }
}
