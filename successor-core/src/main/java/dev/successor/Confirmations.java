package dev.successor;

import static java.util.Objects.requireNonNull;

import dev.successor.api.JsonObject;
import dev.successor.core.policy.Consequences;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * An authority that asks the host before an action whose real target reads as send, pay, delete or
 * the like, before each write or WebSocket to a site, and when a provider wants confirmation. It
 * allows all else, and journals each answer.
 *
 * <p>It is a safety net and no boundary. It goes by the words that the page shows, so it misses a
 * control that is unnamed, named harmlessly or named in another language; asking about writes is
 * what catches those. Immutable.
 */
public final class Confirmations implements Authority {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);
  private static final int MAX_RECORDED_QUESTION = 4000;

  /** Whoever answers for the host. It must not be the model that drives the run. */
  @FunctionalInterface
  public interface Approver {
    /**
     * Tells whether an effect may happen. It may be called on several threads at once, and is
     * interrupted when its time is up or the run is stopped. No answer, or an exception, means no.
     *
     * @param question what would happen, on one line, such as {@code click on button "Pay now"}; it
     *     names things as the page does, with only the run's named secrets hidden
     * @param effect the details, among them the real target and the latest screenshot
     */
    boolean approves(String question, Effect effect) throws InterruptedException;
  }

  /** An {@link Approver} that also says who answered, for the evidence. */
  @FunctionalInterface
  public interface NamedApprover {
    /** Answers as {@link Approver#approves} does. */
    Approval answer(String question, Effect effect) throws InterruptedException;
  }

  /** Someone's answer. The name is the host's word, of up to 200 characters. */
  public static final class Approval {
    private final boolean approved;
    private final Optional<String> approver;

    private Approval(boolean approved, Optional<String> approver) {
      this.approved = approved;
      this.approver = approver.map(name -> Require.nonBlank("the approver's name", name, 200));
    }

    /** Returns someone's yes. */
    public static Approval grantedBy(String approver) {
      return new Approval(true, Optional.of(approver));
    }

    /** Returns someone's no. */
    public static Approval declinedBy(String approver) {
      return new Approval(false, Optional.of(approver));
    }
  }

  private final NamedApprover approver;
  private final Consequences consequences;
  private final boolean asksAboutWrites;
  private final Duration timeout;

  private Confirmations(
      NamedApprover approver,
      Consequences consequences,
      boolean asksAboutWrites,
      Duration timeout) {
    this.approver = approver;
    this.consequences = consequences;
    this.asksAboutWrites = asksAboutWrites;
    this.timeout = timeout;
  }

  /** Returns the authority with the built-in words, which waits two minutes for each answer. */
  public static Confirmations asking(Approver approver) {
    requireNonNull(approver);
    return askingByName(
        (question, effect) -> new Approval(approver.approves(question, effect), Optional.empty()));
  }

  /** Returns the same authority, whose evidence also names who gave each answer. */
  public static Confirmations askingByName(NamedApprover approver) {
    return new Confirmations(
        requireNonNull(approver), Consequences.USUAL, /* asksAboutWrites= */ true, DEFAULT_TIMEOUT);
  }

  /** Returns this authority also asking about targets that have one of these words or phrases. */
  public Confirmations withWords(String... words) {
    return new Confirmations(approver, consequences.plus(List.of(words)), asksAboutWrites, timeout);
  }

  /**
   * Returns this authority allowing every write and WebSocket, for an app that posts all the time.
   */
  public Confirmations allowingAllWrites() {
    return new Confirmations(approver, consequences, /* asksAboutWrites= */ false, timeout);
  }

  /** Returns this authority waiting so long for each answer. */
  public Confirmations withTimeout(Duration timeout) {
    Require.that(timeout.compareTo(Duration.ZERO) > 0, "the timeout must be more than nothing");
    return new Confirmations(approver, consequences, asksAboutWrites, timeout);
  }

  @Override
  public JsonObject identity() {
    return JsonObject.builder()
        .put("name", "confirmations")
        .put("words_sha256", consequences.digest())
        .put("asks_about_writes", asksAboutWrites)
        .build();
  }

  @Override
  public Verdict authorize(Effect effect) throws InterruptedException {
    boolean waived = Consequences.isFromPage(effect) && !asksAboutWrites;
    Optional<String> question = waived ? Optional.empty() : consequences.of(effect);
    if (question.isEmpty()) {
      return Verdict.allow();
    }
    String shown = effect.hideSecrets(question.get());
    Approval answer = approver.answer(shown, effect);
    JsonObject.Builder evidence =
        JsonObject.builder().put("question", shortened(shown)).put("approved", answer.approved);
    answer.approver.ifPresent(name -> evidence.put("approver", name));
    return (answer.approved ? Verdict.allow() : Verdict.deny("the host did not approve: " + shown))
        .withEvidence(evidence.build());
  }

  @Override
  public Duration timeout() {
    return timeout;
  }

  // It is cut between values, since a typed password is hidden later and only if it is whole.
  private static String shortened(String question) {
    return Text.length(question) <= MAX_RECORDED_QUESTION
        ? question
        : Text.bounded(question, MAX_RECORDED_QUESTION).replaceFirst("(?s)(.*[ /?&=]).*", "$1")
            + "…";
  }
}
