package dev.successor.core.report;

import dev.successor.api.JsonObject;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What the top of the report needs to know of all the events, taken in a first pass. */
final class Survey {
  private final Map<String, Moment> unknown = new LinkedHashMap<>();
  private final Set<String> withdrawn = new HashSet<>();
  private long reads;
  private long writes;
  private long refusedRequests;
  private long refusals;

  private Survey() {}

  static Survey of(RunFolder folder) {
    var survey = new Survey();
    folder.replay(survey::add);
    return survey;
  }

  private void add(Moment moment) {
    JsonObject data = moment.data();
    switch (moment.type()) {
      case TURN_RESERVED, ACTION_RESERVED -> unknown.put(moment.effect(), moment);
      case WRITE_RESERVED -> {
        unknown.put(moment.effect(), moment);
        writes++;
      }
      case TURN_ANSWERED, OBSERVED -> data.optionalString("effect").ifPresent(unknown::remove);
      case WRITE_ENDED -> {
        if (data.has("status")) {
          unknown.remove(moment.effect());
        }
      }
      case WITHDRAWN -> {
        unknown.remove(moment.effect());
        withdrawn.add(moment.effect());
      }
      case TRAFFIC -> {
        reads += Requests.reads(data);
        refusedRequests += Requests.refusals(data);
      }
      case BATCH_REFUSED, BATCH_CUT -> refusals++;
      default -> {}
    }
  }

  /** Returns the reservation of each effect that may or may not have happened. */
  Collection<Moment> unknownEffects() {
    return unknown.values();
  }

  boolean isUnknown(Moment reservation) {
    return unknown.containsKey(reservation.effect());
  }

  boolean isWithdrawn(Moment reservation) {
    return withdrawn.contains(reservation.effect());
  }

  long reads() {
    return reads;
  }

  long writes() {
    return writes;
  }

  long refusedRequests() {
    return refusedRequests;
  }

  /** Returns how many batches were refused or cut short. */
  long refusedBatches() {
    return refusals;
  }
}
