package dev.successor.core.record;

import dev.successor.api.TokenUsage;
import dev.successor.core.record.Result.Tokens;
import dev.successor.spi.Authority.Settlement;
import java.util.List;

/** The reported tokens of some effects. */
record TokenSum(
    int calls,
    int unreportedCalls,
    long input,
    long cacheRead,
    long cacheWrite,
    long output,
    long total)
    implements TokenUsage {

  static TokenSum of(List<RecordedEffect> effects) {
    List<RecordedEffect> calls =
        effects.stream()
            .filter(each -> each.intent() instanceof Intent.Call)
            .filter(each -> each.settlement() != Settlement.NOT_RUN)
            .toList();
    List<Tokens> reported = calls.stream().flatMap(call -> call.tokens().stream()).toList();
    return new TokenSum(
        calls.size(),
        calls.size() - reported.size(),
        reported.stream().mapToLong(Tokens::input).sum(),
        reported.stream().mapToLong(Tokens::cacheRead).sum(),
        reported.stream().mapToLong(Tokens::cacheWrite).sum(),
        reported.stream().mapToLong(Tokens::output).sum(),
        reported.stream().mapToLong(Tokens::total).sum());
  }
}
