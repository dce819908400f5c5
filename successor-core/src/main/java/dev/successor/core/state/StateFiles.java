package dev.successor.core.state;

import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.spi.BrowserState;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The sign-in that a run starts with, as it was when the run was prepared, and where it is saved.
 */
public final class StateFiles {
  private static final BrowserState EMPTY = BrowserState.of(List.of(), List.of());
  // A short or wordy value, such as a theme's name, is ordinary text that a page may well show.
  private static final Pattern TOKEN = Pattern.compile("(?=.*\\d)[\\w%.+/=~|:-]{16,4096}+");
  private static final Pattern JSON_WEB_TOKEN =
      Pattern.compile("\\beyJ[\\w-]{8,4096}+\\.[\\w-]{8,4096}+\\.[\\w-]{8,4096}+");

  private final List<Site> sites;
  private final Optional<BrowserState> loaded;
  private final Optional<Path> destination;

  /** Reads the file to load. One that is also to be saved need not exist yet. */
  public StateFiles(Optional<Path> load, Optional<Path> save, List<Site> sites) {
    this.sites = sites;
    this.destination = save;
    this.loaded =
        load.map(file -> load.equals(save) ? split(readIfAny(file)).lent() : lentPart(file));
  }

  /** Returns what the browser starts with: the part of the file that is for the run's sites. */
  public Optional<BrowserState> loaded() {
    return loaded;
  }

  /** Returns the hash of that, which does not depend on the file's layout. */
  public Optional<String> sha256() {
    return loaded.map(state -> Sha256.of(StateJson.write(state)));
  }

  /** Tells whether the state is to be saved. */
  public boolean saves() {
    return destination.isPresent();
  }

  /** Returns the loaded values that look like credentials. */
  public Stream<String> exposeTokens() {
    BrowserState state = loaded.orElse(EMPTY);
    return Stream.concat(
        state.exposeCookies().stream()
            .map(cookie -> cookie.string("value"))
            .filter(TOKEN.asMatchPredicate()),
        state.exposeOrigins().stream()
            .flatMap(origin -> origin.objects("localStorage").stream())
            .flatMap(item -> JSON_WEB_TOKEN.matcher(item.string("value")).results())
            .map(MatchResult::group));
  }

  /** Refuses a destination that cannot be written, or that holds something other than a state. */
  public void requireSavable() {
    destination.ifPresent(
        file -> {
          Path folder = file.resolveSibling("");
          Require.that(
              Files.isDirectory(folder) && Files.isWritable(folder),
              "the state cannot be saved in "
                  + folder
                  + ", which is no folder that can be written");
          var unused = readIfAny(file);
        });
  }

  /**
   * Writes the file whole, for its owner alone. What it holds for other sites than the run's stays.
   */
  public void save(BrowserState state) {
    // Runs that share a file and end together must each find what the other has saved.
    synchronized (StateFiles.class) {
      mergeInto(destination.orElseThrow(), split(state).lent());
    }
  }

  private void mergeInto(Path file, BrowserState own) {
    BrowserState rest = split(readIfAny(file)).rest();
    var all =
        BrowserState.of(
            Stream.concat(own.exposeCookies().stream(), rest.exposeCookies().stream()).toList(),
            Stream.concat(own.exposeOrigins().stream(), rest.exposeOrigins().stream()).toList());
    byte[] bytes = StateJson.write(all);
    Require.that(
        bytes.length <= StateJson.MAX_BYTES, "the state is over the limit of 64,000,000 bytes");
    try {
      PrivateFiles.replace(Files.exists(file) ? file.toRealPath() : file, out -> out.write(bytes));
    } catch (IOException e) {
      throw FileErrors.cannot("write", file, e);
    }
  }

  private BrowserState lentPart(Path file) {
    StateSplit split = split(read(file));
    Require.that(
        !isEmpty(split.lent()) || isEmpty(split.rest()),
        "the state "
            + file
            + " has no cookie or storage for any of the run's sites; lend the origin that it was saved on");
    return split.lent();
  }

  private StateSplit split(BrowserState state) {
    return StateSplit.of(state, sites);
  }

  private static boolean isEmpty(BrowserState state) {
    return state.exposeCookies().isEmpty() && state.exposeOrigins().isEmpty();
  }

  // A name that was reserved, as by mktemp, is an empty file.
  private static BrowserState readIfAny(Path file) {
    boolean isNew =
        Files.notExists(file) || (Files.isRegularFile(file) && file.toFile().length() == 0);
    return isNew ? EMPTY : read(file);
  }

  private static BrowserState read(Path file) {
    try {
      Require.that(Files.notExists(file) || Files.isRegularFile(file), "it is not a regular file");
      try (InputStream in = Files.newInputStream(file)) {
        return StateJson.read(in.readNBytes(StateJson.MAX_BYTES + 1));
      }
    } catch (CharConversionException e) {
      throw Require.invalid("the state " + file + ": it is not UTF-8");
    } catch (IOException e) {
      throw Require.invalid("the state " + file + ": " + FileErrors.reason(e));
    } catch (SuccessorException e) {
      throw Require.invalid("the state " + file + ": " + e.getMessage());
    }
  }
}
