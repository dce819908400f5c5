package dev.successor.junit;

import dev.successor.api.Site;
import dev.successor.api.Task;
import java.util.Optional;
import java.util.function.Supplier;

/** What a test's browser shows at first. */
sealed interface Subject {
  /** Starts a task on it, with as many turns and actions as its kind of task may have. */
  Task.Builder task(String goal);

  default Optional<Site> app() {
    return Optional.empty();
  }

  /** Some HTML. */
  record Page(String html) implements Subject {
    @Override
    public Task.Builder task(String goal) {
      return Task.inline(goal, html).maxTurns(30).maxActions(100);
    }
  }

  /** The root of a site. */
  record App(Supplier<Site> site) implements Subject {
    @Override
    public Task.Builder task(String goal) {
      return Task.web(goal, SuccessorExtension.APP_ORIGIN + "/").maxTurns(100).maxActions(300);
    }

    @Override
    public Optional<Site> app() {
      return Optional.of(site.get());
    }
  }
}
