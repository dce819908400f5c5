package dev.successor.junit;

import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.internal.Require;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A supplier that does again what a model once did, so that a run paid for once is a free
 * regression test. It is a run of its own, under its own permit, and its receipt gives the mode
 * {@code replay} and calls it a test double. Immutable and thread-safe.
 *
 * <p>It fails the run as soon as the page has drifted: before each turn if the URL or the visible
 * text differs or the first action's control has moved, and after it if an action did not run or
 * reached something else. Pixels are not compared.
 */
public final class Replay implements ComputerSupplier {
  private final Recording recording;
  private final List<Pattern> ignored;

  private Replay(Recording recording, List<Pattern> ignored) {
    this.recording = recording;
    this.ignored = ignored;
  }

  /**
   * Returns a supplier that is the model in every way, and that writes a recording when the model
   * claims completion. The recording holds the goal, the pages' text and what was typed, with
   * secrets as their placeholders. A run is refused, unbilled, if the file exists.
   */
  public static ComputerSupplier recording(ComputerSupplier model, Path file) {
    return new Recorder(model, file);
  }

  /**
   * Reads a recording of up to 64 MB.
   *
   * @throws dev.successor.api.SuccessorException naming the file, the line and the cause
   */
  public static Replay of(Path file) {
    return new Replay(Recording.read(file), List.of());
  }

  /** Returns this replay ignoring whatever matches in URLs, text and names, such as a date. */
  public Replay ignoring(String regex) {
    return new Replay(
        recording, Stream.concat(ignored.stream(), Stream.of(Pattern.compile(regex))).toList());
  }

  @Override
  public SupplierIdentity identity() {
    return SupplierIdentity.of("replay", recording.model(), "")
        .withSettings(
            JsonObject.builder()
                .put("recording_sha256", recording.sha256())
                .put("ignored", ignored.stream().map(Pattern::pattern).toList())
                .build())
        .asTestDouble();
  }

  @Override
  public boolean wantsControls() {
    return true;
  }

  @Override
  public Conversation open(Briefing briefing) {
    Task task = briefing.task();
    Require.that(
        task.goal().equals(recording.goal()) && task.viewport().equals(recording.viewport()),
        "the recording is of the goal \"%s\" at %s; run that, or record this one"
            .formatted(recording.goal(), recording.viewport()));
    return new Playback(recording, new Drift(ignored));
  }
}
