package dev.successor.jobs.spec;

import dev.successor.Json;
import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.format.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The work that an employer commissioned, together with the exact bytes that it committed. */
public final class Spec {
  /** The one market whose jobs these are. */
  public static final String MARKET = "agijobsv0-jobregistry-v2";

  private static final int MAX_BYTES = 64_000;
  private static final int MAX_QUOTES = 16;
  private static final List<String> FIELDS =
      List.of(
          "schema",
          "market",
          "executor",
          "input_rights",
          "maxDeliveryDays",
          "quotes",
          "max_turns",
          "max_actions",
          "max_seconds");

  private final byte[] bytes;
  private final int maxDeliveryDays;
  private final List<Quote> quotes;
  private final Task task;

  private Spec(byte[] bytes, JsonObject json) {
    Input.oneOf(json, "schema", "agialpha.supplier-browser-spec.v1");
    Input.only(json, FIELDS);
    Input.oneOf(json, "market", MARKET);
    Input.oneOf(json, "executor", "alpha-supplier-browser-v1");
    Input.oneOf(json, "input_rights", "synthetic");
    this.bytes = bytes;
    this.maxDeliveryDays = Input.integer(json, "maxDeliveryDays", 1, Quote.MAX_DAYS);
    this.quotes = quotes(Cause.NOT_LIST.naming(() -> json.objects("quotes"), "quotes"));
    this.task = ComparisonPage.task(maxDeliveryDays, quotes, json);
  }

  /** Reads a file. */
  public static Spec read(Path file) {
    return Input.file(file, MAX_BYTES, Spec::parse);
  }

  /** Reads the {@code spec_base64} field of a request, a record or an artifact. */
  public static Spec in(JsonObject holder) {
    return parse(Input.base64(holder, "spec_base64"));
  }

  /** Reads a file's bytes. Since they are what is committed, nothing in them is tidied up. */
  public static Spec parse(byte[] bytes) {
    Input.requireSize(bytes, MAX_BYTES);
    // No JSON text starts with one of these bytes, and every byte order mark does.
    Cause.BYTE_ORDER_MARK.unless(
        bytes.length == 0 || !List.of(0xef, 0xfe, 0xff).contains(bytes[0] & 0xff));
    return new Spec(bytes.clone(), Input.json(bytes, Json::parse));
  }

  private static List<Quote> quotes(List<JsonObject> rows) {
    Cause.QUOTE_COUNT.unless(!rows.isEmpty() && rows.size() <= MAX_QUOTES, MAX_QUOTES, rows.size());
    List<Quote> quotes = new ArrayList<>();
    for (JsonObject row : rows) {
      quotes.add(Cause.IN_QUOTE.around(() -> quoteAfter(quotes, row), quotes.size() + 1));
    }
    return List.copyOf(quotes);
  }

  private static Quote quoteAfter(List<Quote> earlier, JsonObject row) {
    Quote quote = Quote.fromJson(row);
    for (Quote other : earlier) {
      Cause.SUPPLIER_TWICE.unless(!other.supplier().equals(quote.supplier()), quote.supplier());
      Cause.OTHER_QUANTITY.unless(other.quantity() == quote.quantity());
    }
    return quote;
  }

  /** Returns the bytes. */
  public byte[] bytes() {
    return bytes.clone();
  }

  /** Returns the bytes in base64. */
  public String base64() {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Returns the hash that the job must hold. */
  public String hash() {
    return Hashes.committed(bytes);
  }

  /** Returns what the model is asked to do, on the page that ships with this module. */
  public Task task() {
    return task;
  }

  /** Returns the cheapest supplier that is in time, with ties going to the lowest name. */
  public Optional<String> winner() {
    return quotes.stream()
        .filter(this::isInTime)
        .min(Comparator.comparingLong(Quote::totalCents).thenComparing(Quote::supplier))
        .map(Quote::supplier);
  }

  /** Returns what the page must end up showing, computed without it. */
  public JsonObject comparison() {
    return JsonObject.builder()
        .put("maxDeliveryDays", maxDeliveryDays)
        .put("quotes", quotes.stream().map(this::row).toList())
        .put("recommendedSupplier", winner().orElse(null))
        .put("purchaseExecuted", false)
        .build();
  }

  /** Returns what a person should see of this spec before admitting or approving it. */
  public JsonObject summary() {
    return JsonObject.builder()
        .put("spec_hash", hash())
        .put("bytes", bytes.length)
        .put("maxDeliveryDays", maxDeliveryDays)
        .put("quotes", quotes.stream().map(Quote::toJson).toList())
        .put("expected_comparison", comparison())
        .build();
  }

  private JsonObject row(Quote quote) {
    return JsonObject.builder()
        .put("supplier", quote.supplier())
        .put("totalCents", quote.totalCents())
        .put("eligible", isInTime(quote))
        .build();
  }

  private boolean isInTime(Quote quote) {
    return quote.deliveryDays() <= maxDeliveryDays;
  }
}
