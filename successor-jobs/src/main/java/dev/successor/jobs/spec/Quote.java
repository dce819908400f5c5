package dev.successor.jobs.spec;

import dev.successor.api.JsonObject;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Input;
import java.util.List;

/** One supplier's offer. Its limits keep every total below 2^53, where a page is exact too. */
record Quote(String supplier, int quantity, int unitCents, int shippingCents, int deliveryDays) {
  static final int MAX_DAYS = 365;
  private static final int MAX_QUANTITY = 1_000_000;
  private static final int MAX_CENTS = 1_000_000_000;

  static Quote fromJson(JsonObject json) {
    Input.only(json, List.of("supplier", "quantity", "unitCents", "shippingCents", "deliveryDays"));
    return new Quote(
        Input.matching(json, "supplier", "[A-Za-z0-9][A-Za-z0-9 _-]{0,79}", Cause.BAD_SUPPLIER),
        Input.integer(json, "quantity", 1, MAX_QUANTITY),
        Input.integer(json, "unitCents", 0, MAX_CENTS),
        Input.integer(json, "shippingCents", 0, MAX_CENTS),
        Input.integer(json, "deliveryDays", 1, MAX_DAYS));
  }

  long totalCents() {
    return (long) quantity * unitCents + shippingCents;
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("supplier", supplier)
        .put("quantity", quantity)
        .put("unitCents", unitCents)
        .put("shippingCents", shippingCents)
        .put("deliveryDays", deliveryDays)
        .build();
  }
}
