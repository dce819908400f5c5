package dev.successor.examples.institution;

import dev.successor.api.JsonObject;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.SignatureException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Allows only the actions that were dispatched under a live grant and within budget. Thread-safe.
 *
 * <p>Its books are in memory. A real one keeps them in its database, where they outlive a crash.
 */
final class Institution implements Authority {
  /** Where a dispatched action stands. All but a released one count against the budgets. */
  enum State {
    RESERVED,
    EXECUTING,
    COMPLETED,
    UNCERTAIN,
    RELEASED
  }

  private record Booking(Grant.Signed signed, State state) {
    Grant grant() {
      return signed.grant();
    }
  }

  private final PublicKey issuer;
  private final int budget;
  private final InstantSource clock;
  private final Map<String, Grant.Signed> grants = new LinkedHashMap<>();
  private final Set<String> revoked = new HashSet<>();
  private final Map<String, Booking> books = new HashMap<>();

  /** Trusts one issuer, whose grants together may spend up to a budget of actions. */
  Institution(PublicKey issuer, int budget, InstantSource clock) {
    this.issuer = issuer;
    this.budget = budget;
    this.clock = clock;
  }

  /** Takes in a grant. The first under each ID stands. */
  synchronized void admit(Grant.Signed signed) throws GeneralSecurityException {
    if (!signed.isBy(issuer)) {
      throw new SignatureException("the issuer did not sign grant " + signed.grant().id());
    }
    grants.putIfAbsent(signed.grant().id(), signed);
  }

  synchronized void revoke(String grantId) {
    revoked.add(grantId);
  }

  /** Reserves an action under one grant that covers it whole. Asking again changes nothing. */
  synchronized Verdict dispatch(String actionId, Request request) {
    Booking earlier = books.get(actionId);
    if (earlier != null) {
      return earlier.grant().covers().equals(request)
          ? Verdict.allow()
          : Verdict.deny(actionId + " already names another action");
    }
    if (spent(grant -> true) >= budget) {
      return Verdict.deny("the institution's budget is spent");
    }
    for (Grant.Signed signed : grants.values()) {
      Grant grant = signed.grant();
      if (grant.covers().equals(request)
          && standing(signed).isAllowed()
          && spent(grant::equals) < grant.uses()) {
        books.put(actionId, new Booking(signed, State.RESERVED));
        return Verdict.allow();
      }
    }
    return Verdict.deny("no live grant with a use left covers it");
  }

  synchronized Optional<State> stateOf(String actionId) {
    return Optional.ofNullable(books.get(actionId)).map(Booking::state);
  }

  @Override
  public JsonObject identity() {
    return JsonObject.builder()
        .put("institution", "example")
        .put("issuer", HexFormat.of().formatHex(issuer.getEncoded()))
        .build();
  }

  @Override
  public synchronized Verdict authorize(Effect effect) {
    Booking booking = books.get(effect.id());
    if (booking == null || booking.state() != State.RESERVED) {
      return Verdict.deny("nothing is reserved under this ID");
    }
    Verdict verdict =
        Request.of(effect).equals(Optional.of(booking.grant().covers()))
            ? standing(booking.signed())
            : Verdict.deny("this is not the action that was dispatched");
    move(effect.id(), verdict.isAllowed() ? State.EXECUTING : State.RELEASED);
    return verdict;
  }

  @Override
  public synchronized Verdict confirm(Effect effect) {
    Booking booking = books.get(effect.id());
    return booking == null ? Verdict.deny("nothing is reserved") : standing(booking.signed());
  }

  @Override
  public synchronized void settle(String effectId, Settlement settlement) {
    move(
        effectId,
        switch (settlement) {
          case COMPLETED -> State.COMPLETED;
          case NOT_RUN -> State.RELEASED;
          case UNKNOWN -> State.UNCERTAIN;
        });
  }

  private Verdict standing(Grant.Signed signed) {
    Grant grant = signed.grant();
    Verdict verdict = Verdict.allow();
    if (revoked.contains(grant.id())) {
      verdict = Verdict.deny("grant " + grant.id() + " was revoked");
    } else if (!clock.instant().isBefore(grant.validUntil())) {
      verdict = Verdict.deny("grant " + grant.id() + " has expired");
    }
    return verdict.withEvidence(signed.toJson());
  }

  private long spent(Predicate<Grant> under) {
    return books.values().stream()
        .filter(booking -> booking.state() != State.RELEASED && under.test(booking.grant()))
        .count();
  }

  // Recovery may speak of an effect twice, or of one that was never heard of.
  private void move(String actionId, State next) {
    books.computeIfPresent(
        actionId,
        (id, booking) ->
            booking.state() == State.RESERVED || booking.state() == State.EXECUTING
                ? new Booking(booking.signed(), next)
                : booking);
  }
}
