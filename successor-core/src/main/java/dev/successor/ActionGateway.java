package dev.successor;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Permit;
import dev.successor.core.permit.Commitment;
import dev.successor.spi.Effect;
import java.util.Map;

/**
 * One action in one session, in the terms that an institution grants: a digest, a target and a
 * unit. The gateway grants nothing itself. The session's {@link dev.successor.spi.Authority} sees
 * these same terms in the {@link Effect}, and compares them with what it granted under that ID.
 */
public final class ActionGateway {
  private final Session session;
  private final Action action;

  ActionGateway(Session session, Action action) {
    this.session = session;
    this.action = action;
  }

  /** Returns the action. */
  public Action action() {
    return action;
  }

  /** Returns the session's permit, which is what a grant targets. */
  public Permit target() {
    return session.permit();
  }

  /** Returns the {@code computer-action} digest, which any other action or permit would change. */
  public String contextDigest() {
    return Commitment.ofAction(target(), action);
  }

  /** Returns what executing uses: one of {@code computer_actions}. */
  public Map<String, Integer> resources() {
    return Map.of(Effect.Kind.ACTION.unit(), 1);
  }

  /**
   * Does the action as one turn, if the authority allows it.
   *
   * @param actionId the institution's ID for this request: 1 to 96 ASCII letters, digits, hyphens
   *     and underscores. It is spent whatever the result, and never runs again in any session of
   *     this journal.
   */
  public ActionResult execute(String actionId) {
    return session.run.actOnce(actionId, action);
  }
}
