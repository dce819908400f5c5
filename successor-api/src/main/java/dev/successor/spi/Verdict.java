package dev.successor.spi;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.List;

/** An {@link Authority}'s answer. The run's events keep it. */
public final class Verdict {
  private static final int MAX_EVIDENCE = 16_000;

  private final boolean allowed;
  private final String reason;
  private final JsonObject evidence;

  private Verdict(boolean allowed, String reason, JsonObject evidence) {
    this.allowed = allowed;
    this.reason = reason;
    this.evidence = evidence;
  }

  /** Lets the effect happen. */
  public static Verdict allow() {
    return new Verdict(true, "", JsonObject.empty());
  }

  /** Forbids the effect. The reason, cut to 1,000 characters, is also shown to the model. */
  public static Verdict deny(String reason) {
    return new Verdict(false, Text.bounded(reason, 1000), JsonObject.empty());
  }

  /** Returns this verdict with its grounds, such as a grant, in up to 16,000 characters of JSON. */
  public Verdict withEvidence(JsonObject evidence) {
    Require.text("a verdict's evidence", evidence.toString(), 0, MAX_EVIDENCE);
    return new Verdict(allowed, reason, evidence);
  }

  /** Returns the last of several verdicts, with the evidence of each. */
  static Verdict lastOf(List<Verdict> verdicts) {
    Verdict last = verdicts.get(verdicts.size() - 1);
    List<JsonObject> all = verdicts.stream().map(Verdict::evidence).toList();
    return all.stream().allMatch(JsonObject.empty()::equals)
        ? last
        : new Verdict(last.allowed, last.reason, JsonObject.builder().put("members", all).build());
  }

  /** Tells whether the effect may happen. */
  public boolean isAllowed() {
    return allowed;
  }

  /** Returns why it may not, or nothing if it may. */
  public String reason() {
    return reason;
  }

  /** Returns the grounds. */
  public JsonObject evidence() {
    return evidence;
  }

  @Override
  public String toString() {
    return allowed ? "allowed" : "denied: " + reason;
  }
}
