package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.core.json.JsonRecords.NullIfEmpty;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Usage;
import java.util.List;
import java.util.Optional;

/** How an effect ended, as it is recorded. Like a {@link RunEvent}, it is stored format. */
public sealed interface Result {
  /** Returns what this shows of the effect. */
  Settlement settlement();

  /** The model answered. The decision is a decider's. */
  record Answered(
      Optional<String> advice,
      @NullIfEmpty Optional<Tokens> usage,
      @NullIfEmpty Optional<String> requestId,
      Optional<JsonObject> decision)
      implements Result {
    @Override
    public Settlement settlement() {
      return Settlement.COMPLETED;
    }
  }

  /** No answer came, in a run that went on. */
  record Lost(String reason) implements Result {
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
  }
}
