package dev.successor.testkit;

import dev.successor.api.Answer;
import dev.successor.internal.Text;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A test double for a decider: it gives a fixed list of answers, one a call, over all its sessions.
 * It finds a control by the words in which it is offered, and understands nothing. Every receipt
 * that it helps to make says that a double took part. Thread-safe.
 */
public final class ScriptedDecider implements Decider {
  private static final long TOKEN_BOUND = 1000;

  private final List<Function<Inquiry, Answers>> script;
  private final List<Inquiry> inquiries = new ArrayList<>();

  private ScriptedDecider(List<Function<Inquiry, Answers>> script) {
    this.script = List.copyOf(script);
  }

  /** Starts a script. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns what it has been asked so far, oldest first. */
  public synchronized List<Inquiry> inquiries() {
    return List.copyOf(inquiries);
  }

  @Override
  public SupplierIdentity identity() {
    return SupplierIdentity.of("scripted", "scripted", "").asTestDouble();
  }

  @Override
  public Answers decide(Inquiry inquiry) {
    int call;
    synchronized (this) {
      call = inquiries.size();
      inquiries.add(inquiry);
    }
    return call < script.size()
        ? script.get(call).apply(inquiry)
        : Answers.failed("the script has no answer for call " + (call + 1));
  }

  @Override
  public long tokenBound(Inquiry inquiry) {
    return TOKEN_BOUND;
  }

  /** Collects answers in order, each with a probability of 1. Not thread-safe. */
  public static final class Builder {
    private final List<Function<Inquiry, Answers>> script = new ArrayList<>();

    private Builder() {}

    /** Clicks the control with a name. */
    public Builder click(String name) {
      return choose("click", Text.quote(name));
    }

    /** Hovers over the control with a name. */
    public Builder hover(String name) {
      return choose("hover", Text.quote(name));
    }

    /**
     * Chooses {@code click}, {@code hover}, {@code type} or {@code select}, and the one control
     * whose description holds some words, as in {@code "Save" in "Billing"}. Unless exactly one
     * does, it chooses none.
     */
    public Builder choose(String operation, String words) {
      String key = operation + "_target";
      return answer(
          inquiry -> {
            List<String> fitting =
                inquiry.questions().stream()
                    .filter(question -> question.key().equals(key))
                    .flatMap(question -> question.choices().entrySet().stream())
                    .filter(choice -> choice.getValue().contains(words))
                    .map(Map.Entry::getKey)
                    .toList();
            String target = fitting.size() == 1 ? fitting.get(0) : "none";
            return Answers.of(
                Map.of("operation", Answer.of(operation, 1), key, Answer.of(target, 1)));
          });
    }

    /** Chooses something that needs no control, such as {@code wait} or {@code review}. */
    public Builder choose(String operation) {
      return answer(inquiry -> Answers.of(Map.of("operation", Answer.of(operation, 1))));
    }

    /** Claims that the goal is met. */
    public Builder done() {
      return choose("done");
    }

    /** Answers in any other way. */
    public Builder answer(Function<Inquiry, Answers> answer) {
      script.add(answer);
      return this;
    }

    /** Returns the decider. */
    public ScriptedDecider build() {
      return new ScriptedDecider(script);
    }
  }
}
