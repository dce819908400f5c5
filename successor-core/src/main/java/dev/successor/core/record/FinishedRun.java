package dev.successor.core.record;

import dev.successor.api.Download;
import dev.successor.api.Note;
import dev.successor.api.Outcome;
import dev.successor.core.result.RecordShape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The last record of a run, with what its folder holds. */
public final class FinishedRun extends Snapshot implements Outcome {
  private final Path folder;
  private final Optional<String> visibleText;
  private final Optional<String> result;
  private final List<String> refusedUrls;
  private final List<Download> downloads;

  private final List<Note> notes = new ArrayList<>();
  private final Optional<Throwable> cause;

  /** Takes the record from the fold of a run that has ended. */
  public FinishedRun(
      RunFold fold,
      Path folder,
      Optional<String> visibleText,
      Optional<String> result,
      Optional<Throwable> cause) {
    super(fold);
    this.folder = folder;
    this.visibleText = visibleText;
    this.result = result;
    this.refusedUrls = fold.activity().refusedUrls();
    this.cause = cause;
    this.downloads = fold.activity().downloads(folder);
    for (RunEvent.Noted note : fold.notes()) {
      known(note.kind(), Note.Kind.values())
          .ifPresent(kind -> notes.add(Note.of(kind, note.text())));
    }
  }

  @Override
  public List<Note> notes() {
    return List.copyOf(notes);
  }

  @Override
  public Optional<Throwable> cause() {
    return cause;
  }

  @Override
  public List<Download> downloads() {
    return downloads;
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

  @Override
  public Optional<String> result() {
    return result;
  }

  @Override
  public <T extends Record> Optional<T> result(Class<T> type) {
    return result.map(json -> RecordShape.read(type, json));
  }
}
