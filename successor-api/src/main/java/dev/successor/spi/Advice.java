package dev.successor.spi;

import dev.successor.api.Action;
import dev.successor.api.CallFailure;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model's answer to one turn. It is only advice: the session decides what runs. Texts are cut to
 * 4,000 characters, and are recorded.
 */
public final class Advice {
  /** What the model's answer amounts to. */
  public enum Kind {
    /** A batch of actions. An empty one only spends the turn. */
    ACT,
    /** The model claims that the goal is met. */
    DONE,
    /** The model asked for something that is not an action; it counts as a refused batch. */
    MALFORMED,
    /**
     * A safety check or an unknown tool. The run ends for a person to look, unless a batch was held
     * back and the authority allows it.
     */
    REVIEW,
    /**
     * The provider answered with an error, a refusal or an unfinished reply. The run ends, unless
     * the call is tried again.
     */
    FAILED
  }

  private static final int MAX_TEXT = 4000;
  private static final int MAX_WHOLE_TEXT = 2_000_000;

  private final Kind kind;
  private final List<Action> actions;
  private final String text;
  private final @Nullable CallFailure failure;
  private final @Nullable Usage usage;
  private final @Nullable String requestId;

  private Advice(
      Kind kind,
      List<Action> actions,
      String text,
      @Nullable CallFailure failure,
      @Nullable Usage usage,
      @Nullable String requestId) {
    this.kind = kind;
    this.actions = List.copyOf(actions);
    this.text = Text.bounded(text, kind == Kind.DONE ? MAX_WHOLE_TEXT : MAX_TEXT);
    this.failure = failure;
    this.usage = usage;
    this.requestId = requestId;
  }

  /** Proposes a batch. */
  public static Advice act(List<Action> actions) {
    return new Advice(Kind.ACT, actions, "", null, null, null);
  }

  /**
   * Claims that the goal is met, with a summary that is not blank. In a run that has a {@linkplain
   * Briefing#resultSchema() result schema} the summary is the result, as JSON.
   */
  public static Advice done(String summary) {
    Advice done = saying(Kind.DONE, summary);
    Require.that(!Text.isBlank(done.text()), "a completion's summary must not be blank");
    return done;
  }

  /** Says why the model's batch could not be read, in words that will be shown to the model. */
  public static Advice malformed(String reason) {
    return saying(Kind.MALFORMED, reason);
  }

  /** Says why a person must look before anything else happens. */
  public static Advice review(String reason) {
    return saying(Kind.REVIEW, reason);
  }

  /**
   * Holds a batch back until someone with authority agrees, as a provider's safety check asks. The
   * conversation is asked again only if they have, so its next call may acknowledge the check.
   */
  public static Advice review(String reason, List<Action> held) {
    return new Advice(Kind.REVIEW, held, reason, null, null, null);
  }

  /** Says why the provider's reply is not an answer. Unlike an exception, this can carry usage. */
  public static Advice failed(String reason) {
    return saying(Kind.FAILED, reason);
  }

  /** Is like {@link #failed(String)}, and says whether the call may be tried again. */
  public static Advice failed(String reason, CallFailure failure) {
    return new Advice(
        Kind.FAILED, List.of(), reason, failure, null, failure.requestId().orElse(null));
  }

  private static Advice saying(Kind kind, String text) {
    return new Advice(kind, List.of(), text, null, null, null);
  }

  /**
   * Returns this advice with the usage that the provider reported. Without it, usage is unknown.
   */
  public Advice withUsage(Usage usage) {
    return new Advice(kind, actions, text, failure, usage, requestId);
  }

  /** Returns this advice with the provider's ID for the request, cut to 200 characters. */
  public Advice withRequestId(String requestId) {
    return new Advice(kind, actions, text, failure, usage, Text.bounded(requestId, 200));
  }

  /** Returns what the answer amounts to. */
  public Kind kind() {
    return kind;
  }

  /** Returns the batch, which is empty unless the kind is {@code ACT}. */
  public List<Action> actions() {
    return kind == Kind.ACT ? actions : List.of();
  }

  /** Returns the batch that a {@code REVIEW} holds back, if it holds one. */
  public List<Action> heldActions() {
    return kind == Kind.REVIEW ? actions : List.of();
  }

  /** Returns the summary or the reason, which is empty when the kind is {@code ACT}. */
  public String text() {
    return Text.bounded(text, MAX_TEXT);
  }

  /** Is like {@link #text}, but keeps up to 2,000,000 characters of a summary. */
  public String wholeText() {
    return text;
  }

  /** Returns what is known about a call that {@code FAILED}, if its supplier said. */
  public Optional<CallFailure> callFailure() {
    return Optional.ofNullable(failure);
  }

  /** Returns the usage, if the provider reported it. */
  public Optional<Usage> usage() {
    return Optional.ofNullable(usage);
  }

  /** Returns the provider's ID for the request, if it gave one. */
  public Optional<String> requestId() {
    return Optional.ofNullable(requestId);
  }

  @Override
  public String toString() {
    return kind + " " + (kind == Kind.ACT ? actions : Text.quote(text));
  }
}
