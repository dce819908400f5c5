package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Permit;
import dev.successor.api.Target;
import dev.successor.core.permit.Commitment;
import dev.successor.spi.Effect;
import java.util.Optional;

/** An effect as the authority sees it. */
record ProposedEffect(
    String id,
    Kind kind,
    String runId,
    Permit permit,
    Optional<Observation> observation,
    Optional<Action> action,
    Optional<Target> target,
    Optional<String> method,
    Optional<String> url)
    implements Effect {

  static ProposedEffect of(
      String id, Kind kind, String runId, Permit permit, Optional<Observation> observation) {
    return new ProposedEffect(
        id,
        kind,
        runId,
        permit,
        observation,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  ProposedEffect doing(Optional<String> givenId, Action action, Optional<Target> target) {
    return new ProposedEffect(
        givenId.orElse(id),
        kind,
        runId,
        permit,
        observation,
        Optional.of(action),
        target,
        method,
        url);
  }

  ProposedEffect requesting(String method, String url) {
    return new ProposedEffect(
        id,
        kind,
        runId,
        permit,
        observation,
        action,
        target,
        Optional.of(method),
        Optional.of(url));
  }

  @Override
  public Optional<String> contextDigest() {
    return action.map(given -> Commitment.ofAction(permit, given));
  }

  @Override
  public String toString() {
    return kind + " " + id;
  }
}
