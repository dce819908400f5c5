package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.prune.Pruner;
import dev.successor.internal.Require;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The removal of old runs' screenshots, reports and other evidence from their folders. Immutable.
 *
 * <p>Only a settled run is pruned: one that has ended, is not quarantined, owes its authority
 * nothing, and has no effect of unknown outcome or has been reconciled. Its folder keeps the signed
 * receipt, its downloads, its typed result and any file that the run did not write. The journal is
 * not changed, so the run is still listed and its permit stays spent.
 */
public final class Pruning {
  private final SignedJournal journal;
  private final Path home;
  private final Duration age;
  private final Optional<Path> packs;

  Pruning(SignedJournal journal, Path home, Duration age, Optional<Path> packs) {
    Require.that(!age.isNegative(), "the age must not be negative");
    this.journal = journal;
    this.home = home;
    this.age = age;
    this.packs = packs;
  }

  /**
   * Returns this pruning first {@linkplain Packs packing} each run as {@code RUN_ID.zip} in a
   * folder. A run whose pack does not verify is kept.
   */
  public Pruning packingInto(Path folder) {
    return new Pruning(journal, home, age, Optional.of(folder));
  }

  /** Tells what {@link #run} would try to do, and changes nothing. */
  public Result preview() {
    return new Result(new Pruner(journal, home, packs, /* isPreview= */ true).prune(age));
  }

  /** Prunes, which cannot be undone. */
  public Result run() {
    return new Result(new Pruner(journal, home, packs, /* isPreview= */ false).prune(age));
  }

  /** What became of the runs that were old enough. */
  public static final class Result {
    private final Pruner.Tally tally;

    private Result(Pruner.Tally tally) {
      this.tally = tally;
    }

    /** Returns the IDs of the runs that were pruned, newest first. */
    public List<String> pruned() {
      return List.copyOf(tally.bytesByPrunedRun().keySet());
    }

    /** Returns the size of the files that were removed. */
    public long bytes() {
      return tally.bytesByPrunedRun().values().stream().mapToLong(each -> each).sum();
    }

    /** Returns, by run ID, why each of the others was kept, worded for a person. */
    public Map<String, String> kept() {
      return Collections.unmodifiableMap(tally.reasonByKeptRun());
    }

    /** Returns the result as the command line prints it. */
    public JsonObject toJson() {
      JsonObject.Builder kept = JsonObject.builder();
      kept().forEach(kept::put);
      return JsonObject.builder()
          .put("pruned", pruned())
          .put("bytes", bytes())
          .put("kept", kept.build())
          .build();
    }
  }
}
