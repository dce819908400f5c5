package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.api.Price;
import dev.successor.core.json.JsonRecords.NullIfEmpty;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Usage;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** How an effect ended, as it is recorded. Like a {@link RunEvent}, it is stored format. */
public sealed interface Result {
  /** Returns what this shows of the effect. */
  Settlement settlement();

  /**
   * The provider answered.
   *
   * @param decision a decider's
   * @param error why its reply was no answer
   * @param cost the dollars that its usage comes to, in a run that has a price
   * @param unbilled true if it is an error for which the provider is known not to charge
   */
  record Answered(
      Optional<String> advice,
      @NullIfEmpty Optional<Tokens> usage,
      @NullIfEmpty Optional<String> requestId,
      Optional<JsonObject> decision,
      Optional<String> error,
      Optional<String> cost,
      Optional<Boolean> unbilled)
      implements Result {
    /** Returns an answer of which only its tokens are known. */
    public static Answered using(Optional<Tokens> usage) {
      Optional<String> none = Optional.empty();
      return new Answered(none, usage, none, Optional.empty(), none, none, Optional.empty());
    }

    @Override
    public Settlement settlement() {
      return Settlement.COMPLETED;
    }
  }

  /** The authority allowed what a provider held back. */
  record Allowed() implements Result {
    @Override
    public Settlement settlement() {
      return Settlement.COMPLETED;
    }
  }

  /** No answer came. */
  record Lost(String reason, Optional<String> requestId) implements Result {
    @Override
    public Settlement settlement() {
      return Settlement.UNKNOWN;
    }
  }

  /** A screenshot was saved after an action. The first view is an event by itself. */
  record Observed(
      String file,
      String sha256,
      String url,
      boolean changed,
      boolean settled,
      List<RunEvent.Noted> notes,
      Optional<Boolean> sent)
      implements Result, RunEvent.Fact {
    @Override
    public Settlement settlement() {
      return sent.orElse(true) ? Settlement.COMPLETED : Settlement.NOT_RUN;
    }
  }

  /** The site answered a write or a socket's handshake, or did not. */
  record Responded(@NullIfEmpty Optional<Integer> status) implements Result {
    @Override
    public Settlement settlement() {
      return status.isPresent() ? Settlement.COMPLETED : Settlement.UNKNOWN;
    }
  }

  /** A download is whole in the run's folder. */
  record Kept(String sha256) implements Result {
    @Override
    public Settlement settlement() {
      return Settlement.COMPLETED;
    }
  }

  /** The effect was given up before it was sent. */
  record Withdrawn(String reason, Optional<JsonObject> evidence) implements Result {
    @Override
    public Settlement settlement() {
      return Settlement.NOT_RUN;
    }
  }

  /** The tokens that a provider reported for one call. */
  record Tokens(long input, long cacheRead, long cacheWrite, long output, long total) {
    /** Takes a supplier's counts. */
    public static Tokens of(Usage usage) {
      return new Tokens(
          usage.input(), usage.cacheRead(), usage.cacheWrite(), usage.output(), usage.total());
    }

    long allInput() {
      return input + cacheRead + cacheWrite;
    }

    /** A provider's total can be short of its own counts, and then the larger is believed. */
    long charged() {
      return Math.max(total, allInput() + output);
    }

    /** Returns their cost. What the total has beyond the counts is hidden reasoning, so output. */
    public BigDecimal at(Price price) {
      return price.cost(input, cacheRead, cacheWrite, charged() - allInput());
    }
  }
}
