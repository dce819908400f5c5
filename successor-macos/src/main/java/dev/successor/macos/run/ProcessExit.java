package dev.successor.macos.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.macos.audit.Conclusion;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * How a harness's process ended.
 *
 * @param code its exit code, if it started and ended
 * @param halt why we ended it, or could not start it
 * @param startedAt when it was started
 * @param elapsed how long it took
 * @param output what it printed during this launch
 * @param stderrTail the end of what it printed on its standard error
 */
public record ProcessExit(
    OptionalInt code,
    Optional<SuccessorException> halt,
    Instant startedAt,
    Duration elapsed,
    String output,
    String stderrTail) {
  /** Returns the verdict that the ending alone decides, if it does. */
  public Optional<Conclusion> problem(Optional<String> detail) {
    if (halt.isPresent()) {
      boolean byOperator = Set.of(ErrorCode.STOPPED, ErrorCode.PAUSED).contains(halt.get().code());
      return halt.map(SuccessorException::getMessage)
          .map(byOperator ? Conclusion::blocked : Conclusion::failed);
    }
    if (code.equals(OptionalInt.of(0))) {
      return Optional.empty();
    }
    String why = output.isBlank() ? stderrTail : detail.orElse(stderrTail);
    return Optional.of(
        Conclusion.failed("the harness exited with " + code.orElse(-1) + ": " + why));
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("exit_code", code.isPresent() ? code.getAsInt() : null)
        .put(
            "timed_out",
            halt.filter(cause -> cause.code() == ErrorCode.DEADLINE_PASSED).isPresent())
        .put("elapsed_s", elapsed.toSeconds())
        .build();
  }
}
