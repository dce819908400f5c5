package dev.successor.spi;

import dev.successor.api.Answer;
import dev.successor.api.CallFailure;
import dev.successor.internal.Text;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link Decider}'s reply to one inquiry. It is only advice: the session decides what runs. */
public final class Answers {
  private final Map<String, Answer> byQuestion;
  private final @Nullable String failure;
  private final @Nullable CallFailure callFailure;
  private final @Nullable Usage usage;
  private final @Nullable String requestId;

  private Answers(
      Map<String, Answer> byQuestion,
      @Nullable String failure,
      @Nullable CallFailure callFailure,
      @Nullable Usage usage,
      @Nullable String requestId) {
    this.byQuestion = Map.copyOf(byQuestion);
    this.failure = failure;
    this.callFailure = callFailure;
    this.usage = usage;
    this.requestId = requestId;
  }

  /** Returns answers by their questions' keys. Questions that do not matter may be left out. */
  public static Answers of(Map<String, Answer> byQuestion) {
    return new Answers(byQuestion, null, null, null, null);
  }

  /** Says why the model's reply holds no answers. Unlike an exception, this can carry usage. */
  public static Answers failed(String reason) {
    return new Answers(Map.of(), Text.bounded(reason, 4000), null, null, null);
  }

  /** Is like {@link #failed(String)}, and says whether the call may be tried again. */
  public static Answers failed(String reason, CallFailure failure) {
    return new Answers(
        Map.of(), Text.bounded(reason, 4000), failure, null, failure.requestId().orElse(null));
  }

  /** Returns these answers with the usage that was reported. Without it, usage is unknown. */
  public Answers withUsage(Usage usage) {
    return new Answers(byQuestion, failure, callFailure, usage, requestId);
  }

  /** Returns these answers with the provider's ID for the request, cut to 200 characters. */
  public Answers withRequestId(String requestId) {
    return new Answers(byQuestion, failure, callFailure, usage, Text.bounded(requestId, 200));
  }

  /** Returns each answer by its question's key. */
  public Map<String, Answer> byQuestion() {
    return byQuestion;
  }

  /** Returns why there are no answers, if that is so. */
  public Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /** Returns what is known about a call that failed, if its decider said. */
  public Optional<CallFailure> callFailure() {
    return Optional.ofNullable(callFailure);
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
    return failure == null ? byQuestion.toString() : "failed: " + failure;
  }
}
