package dev.successor.junit;

import dev.successor.ToolSupplier;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Observation;
import dev.successor.api.Target;
import dev.successor.internal.Require;
import dev.successor.junit.Recording.Deed;
import dev.successor.junit.Recording.Scene;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model, unchanged, whose run is written down as a {@link Recording}. */
record Recorder(ComputerSupplier model, Path file) implements ComputerSupplier {
  @Override
  public SupplierIdentity identity() {
    return model.identity();
  }

  @Override
  public boolean wantsControls() {
    return model.wantsControls();
  }

  @Override
  public Conversation open(Briefing briefing) {
    Require.that(
        !(model instanceof ToolSupplier), "a model that works through tools cannot be recorded");
    Require.that(Files.notExists(file), file + " exists; replay it, or delete it to record again");
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
    } catch (IOException e) {
      throw Require.invalid("no folder could be made for " + file + " (" + e + ")");
    }
    return new Take(briefing);
  }

  private final class Take implements Conversation {
    private final Briefing briefing;
    private final Conversation conversation;
    private final List<Scene> scenes = new ArrayList<>();
    private @Nullable Observation shown;
    private boolean isWritten;

    Take(Briefing briefing) {
      this.briefing = briefing;
      conversation = model.open(briefing);
    }

    @Override
    public Advice advise(Turn turn) throws InterruptedException {
      List<ActionResult> ran =
          turn.results().stream()
              .filter(it -> it.status() == ActionResult.Status.OBSERVED)
              .toList();
      if (ran.stream().anyMatch(this::typedLiteralPassword)) {
        return Advice.failed(
            "literal text may have gone into a password field, and a recording must not hold it; make it a named secret, as well as any text that is typed along with it");
      }
      Advice advice = conversation.advise(turn);
      if (advice.kind() == Advice.Kind.FAILED) {
        // The same turn may come again, and must not be recorded twice.
        return advice;
      }
      if (shown != null && !ran.isEmpty()) {
        List<Deed> deeds =
            ran.stream().map(it -> new Deed(it.action(), Drift.targetOf(it))).toList();
        scenes.add(new Scene(shown.url(), shown.text(), deeds, Optional.empty()));
      }
      Observation now = turn.observation();
      shown = now;
      if (advice.kind() != Advice.Kind.DONE) {
        return advice;
      }
      String summary = briefing.resultSchema().isPresent() ? advice.wholeText() : advice.text();
      return written(advice, new Scene(now.url(), now.text(), List.of(), Optional.of(summary)));
    }

    @Override
    public long tokenBound(Turn turn) {
      return conversation.tokenBound(turn);
    }

    @Override
    public OptionalLong outputBound() {
      return conversation.outputBound();
    }

    @Override
    public void close() {
      conversation.close();
    }

    private boolean typedLiteralPassword(ActionResult result) {
      Action action = result.action();
      if (result.target().filter(it -> it.kind() == Target.Kind.PASSWORD).isEmpty()) {
        return false;
      }
      return switch (action.type()) {
        case TYPE, FILL -> !isOnlySecrets(action.text());
        case KEYPRESS ->
            action.chord().key().length() == 1 && !action.chord().names().contains("CTRL");
        default -> false;
      };
    }

    /** Any part of a text that moves between fields may be the one that reached the password's. */
    private boolean isOnlySecrets(String typed) {
      return Arrays.stream(typed.stripTrailing().split("[\t\r\n]", -1))
          .allMatch(part -> part.isEmpty() || briefing.placeholders().containsKey(part));
    }

    /** A result that does not fit its schema is followed by another, which replaces it. */
    private Advice written(Advice done, Scene last) {
      List<Scene> all = Stream.concat(scenes.stream(), Stream.of(last)).toList();
      var recording =
          new Recording(
              identity().model(), briefing.task().goal(), briefing.task().viewport(), true, all);
      try {
        Files.writeString(
            file,
            recording.toText(),
            isWritten ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.CREATE_NEW);
        isWritten = true;
        return done;
      } catch (IOException e) {
        Advice failed =
            Advice.failed("the model finished, but " + file + " was not written (" + e + ")");
        return done.usage().map(failed::withUsage).orElse(failed);
      }
    }
  }
}
