package dev.successor.core.run;

import dev.successor.api.EffectRecord;
import dev.successor.api.Outcome;
import dev.successor.api.Progress;
import dev.successor.api.RunRecord;
import dev.successor.api.SuccessorException;
import dev.successor.core.host.CallRunner;
import dev.successor.core.record.RecordedEffect;
import dev.successor.core.record.RunLog;
import dev.successor.internal.Dollars;
import dev.successor.internal.Text;
import dev.successor.spi.RunListener;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the host's listeners and its log of a run. One that fails does not fail the run. */
record Listeners(
    RunLog log, CallRunner calls, Consumer<Progress> progress, List<RunListener> listeners) {
  private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

  private record Line(String runId, Kind kind, String message, Optional<Path> screenshot)
      implements Progress {
    @Override
    public String toString() {
      return message;
    }
  }

  void tell(Progress.Kind kind, String message) {
    tell(kind, message, Optional.empty());
  }

  void tell(Progress.Kind kind, String message, Optional<Path> screenshot) {
    calls.tell(
        () -> progress.accept(new Line(log.runId(), kind, Text.oneLine(message), screenshot)));
  }

  void started(RunRecord run) {
    LOG.info("Run {} started under permit {}", run.runId(), run.permit());
    toEach(listener -> listener.runStarted(run));
    tell(Progress.Kind.STARTED, "started run " + run.runId());
  }

  void reserved(String effectId) {
    effect(effectId).ifPresent(effect -> toEach(listener -> listener.effectReserved(effect)));
  }

  void ended(String effectId) {
    effect(effectId).ifPresent(this::ended);
  }

  private void ended(EffectRecord effect) {
    LOG.debug("Run {}: {} ended as {}", effect.runId(), effect, effect.status());
    toEach(listener -> listener.effectEnded(effect));
  }

  void ended(Outcome outcome) {
    List<RecordedEffect> unknown = log.read(run -> run.activity().unknownEffects());
    unknown.stream().filter(effect -> effect.result().isEmpty()).forEach(this::ended);
    if (!unknown.isEmpty()) {
      LOG.warn("Run {} has effects that may or may not have happened: {}", log.runId(), unknown);
    }
    String line =
        "ended "
            + outcome
            + outcome
                .cost()
                .map(
                    cost ->
                        "; it cost "
                            + (outcome.usage().unreportedCalls() > 0 ? "at most $" : "$")
                            + Dollars.text(cost))
                .orElse("");
    LOG.info(
        "Run {} ended as {}; its receipt is in {}",
        log.runId(),
        describe(outcome),
        outcome.folder());
    toEach(listener -> listener.runEnded(outcome));
    tell(Progress.Kind.ENDED, line);
  }

  void lost(SuccessorException why) {
    LOG.error(
        "Run {} has no receipt yet, and must be recovered: {}", log.runId(), why.getMessage());
    toEach(listener -> listener.runLost(log.runId(), why));
  }

  private static String describe(Outcome outcome) {
    return outcome.state() + outcome.errorMessage().map(why -> ": " + Text.oneLine(why)).orElse("");
  }

  private Optional<RecordedEffect> effect(String id) {
    return log.read(run -> run.activity().effect(id));
  }

  private void toEach(Consumer<RunListener> call) {
    listeners.forEach(listener -> calls.tell(() -> call.accept(listener)));
  }
}
