package dev.successor.core.record;

import dev.successor.api.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The last record of a run, with what its folder holds. */
public final class FinishedRun extends Snapshot implements Outcome {
  private final Path folder;
  private final Optional<String> visibleText;
  private final List<String> refusedUrls;

  /** Takes the record from the fold of a run that has ended. */
  public FinishedRun(RunFold fold, Path folder, Optional<String> visibleText) {
    super(fold.started(), fold.record().toJson());
    this.folder = folder;
    this.visibleText = visibleText;
    this.refusedUrls = fold.refusedUrls();
  }

  @Override
  public Path folder() {
    return folder;
  }

  @Override
  public Optional<String> visibleText() {
    return visibleText;
  }

  @Override
  public List<String> refusedUrls() {
    return refusedUrls;
  }
}
