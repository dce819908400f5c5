package dev.successor.core.permit;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.LentFile;
import dev.successor.api.SuccessorException;
import dev.successor.core.state.StateFiles;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.DownloadStore;
import dev.successor.spi.OfferedFile;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The files that a host lends to a web task.
 *
 * @param files what may be uploaded, in the order of their names
 * @param keepsDownloads whether the run's folder has room for downloads
 * @param state the sign-in that is loaded or saved
 */
public record Loans(List<LentFile> files, boolean keepsDownloads, StateFiles state) {
  /** The most downloads of one run. */
  public static final int MAX_DOWNLOADS = 1000;

  /** The most that one run's downloads may hold together. */
  public static final long MAX_DOWNLOADED_BYTES = 4_000_000_000L;

  /** Sorts the files. */
  public Loans {
    files = files.stream().sorted(Comparator.comparing(LentFile::name)).toList();
  }

  /** Refuses a run whose files are no longer what its permit binds. */
  public void requireUnchanged() {
    for (LentFile file : files) {
      if (!LentFile.of(file.name(), file.path()).sha256().equals(file.sha256())) {
        throw new SuccessorException(
            ErrorCode.PERMIT_MISMATCH,
            "file " + file.name() + " has changed since it was lent; lend it and prepare again");
      }
    }
    state.requireSavable();
  }

  /** Returns a computer's request with these loans, and with a store if downloads are kept. */
  public ComputerRequest lendIn(ComputerRequest request, DownloadStore store) {
    ComputerRequest lent = state.loaded().map(request::withState).orElse(request).withFiles(files);
    return keepsDownloads ? lent.withDownloads(store) : lent;
  }

  /** Returns the types of action that these loans add to a run. */
  Set<Action.Type> actionTypes() {
    Set<Action.Type> types = EnumSet.noneOf(Action.Type.class);
    if (!files.isEmpty()) {
      types.add(Action.Type.UPLOAD);
    }
    if (keepsDownloads) {
      types.add(Action.Type.READ_DOWNLOAD);
    }
    return types;
  }

  /** Returns the manifest's fields, of which a run with no loans has none. */
  JsonObject toJson() {
    JsonObject.Builder json = JsonObject.builder();
    if (!files.isEmpty()) {
      json.put("files", files.stream().map(Loans::describe).toList());
    }
    if (keepsDownloads) {
      json.put(
          "downloads",
          JsonObject.builder()
              .put("max_files", MAX_DOWNLOADS)
              .put("max_file_bytes", OfferedFile.MAX_BYTES)
              .put("max_total_bytes", MAX_DOWNLOADED_BYTES)
              .build());
    }
    state.sha256().ifPresent(hash -> json.put("loaded_state_sha256", hash));
    if (state.saves()) {
      json.put("saves_state", true);
    }
    return json.build();
  }

  private static JsonObject describe(LentFile file) {
    return JsonObject.builder()
        .put("name", file.name())
        .put("file_name", file.fileName())
        .put("bytes", file.size())
        .put("sha256", file.sha256())
        .build();
  }
}
