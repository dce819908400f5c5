package dev.successor.core.run;

import dev.successor.api.Progress;
import dev.successor.internal.Text;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Tells the host's listener of a run's steps. A listener that fails does not fail the run. */
final class Announcer {
  private record Step(String runId, Kind kind, String message, Optional<Path> screenshot)
      implements Progress {
    @Override
    public String toString() {
      return message;
    }
  }

  private final String runId;
  private final Consumer<Progress> listener;

  Announcer(String runId, Consumer<Progress> listener) {
    this.runId = runId;
    this.listener = listener;
  }

  void tell(Progress.Kind kind, String message) {
    tell(kind, message, Optional.empty());
  }

  void tell(Progress.Kind kind, String message, Optional<Path> screenshot) {
    try {
      listener.accept(new Step(runId, kind, Text.oneLine(message), screenshot));
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Announcer.class).warn("The listener of run {} failed", runId, e);
    }
  }
}
