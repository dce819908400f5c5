package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.core.json.JsonRecords.NullIfEmpty;
import dev.successor.spi.Authority.Settlement;
import java.util.List;
import java.util.Optional;

/**
 * What a run's stream can say. A component's name is its stored field's, so neither may change. A
 * word to which later releases may add, such as a kind or a state, is a string.
 */
public sealed interface RunEvent {
  /** An event that is no part of an effect. Only the gate writes those that are. */
  sealed interface Fact extends RunEvent
      permits Result.Observed,
          BatchRefused,
          BatchCut,
          SubtaskEnded,
          Traffic,
          SocketUsed,
          Completed,
          StateSaved,
          Audited {}

  /** The run exists. The record holds the fields of its receipt that never change. */
  record Started(
      JsonObject record,
      String title,
      String guard,
      String keyId,
      long maxSeconds,
      @NullIfEmpty Optional<String> attempt,
      @NullIfEmpty Optional<JsonObject> authority,
      @NullIfEmpty Optional<JsonObject> handoff)
      implements RunEvent {
    /** Returns the image of the run's computer. */
    public String image() {
      return record.object("environment").string("image");
    }
  }

  /** The run never started and now never can. Always alone. */
  record Voided() implements RunEvent {}

  /** The authority is about to be asked about an effect. The first release wrote no intent. */
  record Asked(String effect, String kind, Optional<Intent> intent) implements RunEvent {}

  /** The authority denied an effect. */
  record Denied(String effect, String kind, Intent intent, String reason, JsonObject evidence)
      implements RunEvent {}

  /** An effect is about to happen. The evidence is the authority's, if the run has one. */
  record Reserved(String effect, Intent intent, Optional<JsonObject> evidence)
      implements RunEvent {}

  /** An effect has ended. */
  record Finished(String effect, Result result) implements RunEvent {}

  /** The authority has heard how an effect ended. */
  record Settled(String effect, Settlement settlement) implements RunEvent {}

  /** None of a batch will run. */
  record BatchRefused(int turn, String reason) implements Fact {}

  /** The rest of a batch will not run. */
  record BatchCut(int turn, int skipped, String reason) implements Fact {}

  /** A subtask stopped, with its expectations checked. */
  record SubtaskEnded(
      Optional<String> goal,
      String stop,
      String reason,
      List<String> expectations,
      boolean held,
      boolean heldAtStart,
      int decisionRequests,
      int steps)
      implements Fact {}

  /** The page's reads and refusals since the last such event. */
  record Traffic(List<Fetch> requests, long moreRefusals) implements Fact {}

  /**
   * All that has crossed a WebSocket so far. Each takes the place of the one before.
   *
   * @param socket the ID of the effect that opened it
   */
  record SocketUsed(String socket, Messages sent, Messages received, Optional<Integer> closeCode)
      implements Fact {}

  /** The messages that went one way on a socket, and their running hash unless that is withheld. */
  record Messages(long count, long bytes, Optional<String> sha256) {}

  /** The driver claimed that the goal is met. The receipt repeats these fields. */
  record Completed(
      String completionClaim,
      String observedTextSha256,
      long observedTextBytes,
      Optional<List<Noted>> notes,
      Optional<String> resultSha256)
      implements Fact {}

  /** The browser's state was written to the host's file. */
  record StateSaved(int cookies, int origins) implements Fact {}

  /** A harness has ended, with a verdict in a form of its own. */
  record Audited(JsonObject audit) implements Fact {}

  /** An operator asked the run to stop. The only event that may be unsigned. */
  record StopRequested() implements RunEvent {}

  /**
   * The run is over. The receipt repeats these fields, and recovery may add a later end. The first
   * release wrote none from {@code pending} on.
   */
  record Ended(
      String state,
      Optional<String> cleanup,
      long elapsedMilliseconds,
      Optional<String> error,
      Optional<String> errorMessage,
      Optional<String> reconciliation,
      @NullIfEmpty Optional<String> pending,
      Optional<List<JsonObject>> unknownEffects,
      Optional<Integer> moreUnknownEffects,
      Optional<List<Integer>> unsentActions)
      implements RunEvent {}

  /** An event from a later release, which is kept and otherwise skipped. */
  record Unknown(String type) implements RunEvent {}

  /** A request that was answered, with the body's size and hash, or else was refused. */
  record Fetch(
      String method,
      String url,
      Optional<Integer> status,
      Optional<Long> bytes,
      Optional<String> sha256,
      Optional<String> refusal) {}

  /** Something that a screenshot does not show. */
  record Noted(String kind, String text) {}
}
