package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.json.JsonRecords;
import dev.successor.spi.Authority.Settlement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How a receipt spells what a run did. */
final class Receipt {
  // A receipt must stay signable, whatever a page has sent. The events have all of them.
  private static final int MAX_UNKNOWN_BYTES = 30_000;

  private Receipt() {}

  static void addLists(JsonObject.Builder receipt, Activity activity, String providerMode) {
    receipt
        .put("turns_reserved", activity.turns())
        .put("actions_reserved", activity.actions())
        .put("events", activity.reserved(Intent.Act.class).stream().map(Receipt::action).toList())
        .put("screenshots", activity.views().stream().map(Receipt::screenshot).toList());
    List<JsonObject> usage = new ArrayList<>();
    for (RecordedEffect call : activity.reserved(Intent.Call.class)) {
      JsonObject.Builder entry =
          JsonObject.builder()
              .put("attempt", usage.size() + 1)
              .put("status", call.tokens().isPresent() ? "PROVIDER_REPORTED" : "UNKNOWN")
              .put("cost", call.knownCost().orElse(null));
      // So that the entries add up to the run's cost.
      call.call()
          .costBound()
          .filter(unused -> call.knownCost().isEmpty())
          .ifPresent(bound -> entry.put("cost_bound", bound));
      call.call().retry().ifPresent(retry -> addAttempt(entry, call, retry));
      call.tokens().ifPresent(tokens -> entry.put("tokens", tokens(tokens, providerMode)));
      usage.add(entry.build());
    }
    if (!usage.isEmpty()) {
      receipt.put("provider_usage", usage);
    }
  }

  // The events hold a request's ID whatever it is. Here it must be small, or the receipt would not
  // be.
  private static void addAttempt(JsonObject.Builder entry, RecordedEffect call, int retry) {
    entry
        .put("turn", call.call().turn())
        .put("retry", retry)
        .put(
            "request_id",
            call.requestId().filter(id -> id.matches("[\\w.:/+=-]{1,128}")).orElse(null));
  }

  /** Returns as many of the unknown effects as fit. */
  static List<JsonObject> unknownEffects(Activity activity) {
    List<JsonObject> listed = new ArrayList<>();
    int bytes = 0;
    for (RecordedEffect effect : activity.unknownEffects()) {
      bytes += CanonicalJson.bytes(effect.toJson()).length;
      if (bytes > MAX_UNKNOWN_BYTES) {
        break;
      }
      listed.add(effect.toJson());
    }
    return listed;
  }

  /** Returns the places in the list of actions of those that certainly did not run. */
  static List<Integer> unsentActions(Activity activity) {
    List<RecordedEffect> actions = activity.reserved(Intent.Act.class);
    return IntStream.range(0, actions.size())
        .filter(i -> actions.get(i).settlement() == Settlement.NOT_RUN)
        .boxed()
        .toList();
  }

  /** Names the last call or action that is unknown. */
  static Optional<String> pending(Activity activity) {
    return activity.unknownEffects().stream()
        .flatMap(effect -> pendingName(effect.intent()).stream())
        .reduce((earlier, later) -> later);
  }

  static Optional<String> pendingName(Intent intent) {
    return intent instanceof Intent.Call
        ? Optional.of("provider")
        : Optional.of("action").filter(unused -> intent instanceof Intent.Act);
  }

  private static JsonObject action(RecordedEffect effect) {
    return JsonRecords.write(effect.intent()).toBuilder()
        .remove("target")
        .put("status", effect.result(Result.Observed.class).isPresent() ? "observed" : "reserved")
        .build();
  }

  private static JsonObject screenshot(Result.Observed view) {
    return JsonObject.builder().put("file", view.file()).put("sha256", view.sha256()).build();
  }

  // A receipt uses the provider's own names for its counters, whose input includes cached tokens.
  private static JsonObject tokens(Result.Tokens tokens, String providerMode) {
    boolean chat = providerMode.equals("vision-json");
    return JsonObject.builder()
        .put(chat ? "prompt_tokens" : "input_tokens", tokens.allInput())
        .put(chat ? "completion_tokens" : "output_tokens", tokens.output())
        .put("total_tokens", tokens.total())
        .build();
  }
}
