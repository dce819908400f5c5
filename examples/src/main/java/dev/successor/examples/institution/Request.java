package dev.successor.examples.institution;

import dev.successor.ActionGateway;
import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.spi.Effect;
import java.util.Optional;

/**
 * One action, in the terms that the institution grants. Each uses one of {@code computer_actions}.
 *
 * @param action what sort of action it is
 * @param target the permit of its session
 * @param contextDigest what binds exactly this action to that permit
 */
record Request(Action.Type action, Permit target, String contextDigest) {
  /** Returns what a host asks for. */
  static Request of(ActionGateway gateway) {
    return new Request(gateway.action().type(), gateway.target(), gateway.contextDigest());
  }

  /** Returns what a session is really about to do, if that is an action at all. */
  static Optional<Request> of(Effect effect) {
    return effect
        .action()
        .map(
            action ->
                new Request(action.type(), effect.permit(), effect.contextDigest().orElseThrow()));
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("tool", "computer-browser")
        .put("action", action)
        .put("target", target.toString())
        .put("context_digest", contextDigest)
        .build();
  }
}
