package dev.successor.junit;

import dev.successor.junit.Recording.Deed;
import dev.successor.junit.Recording.Scene;
import dev.successor.spi.Advice;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** One run of a {@link Replay}. */
final class Playback implements Conversation {
  private static final Usage FREE = Usage.of(0, 0, 0, 0);
  private static final String EARLIER_RELEASE =
      ". An earlier release made the recording: its browser skipped timers and animations, and clicked"
          + " whatever hovering had put on top. If the page has not changed, record it again";

  private final List<Scene> scenes;
  private final boolean hadRealClock;
  private final Drift drift;
  private final AtomicInteger played = new AtomicInteger();

  Playback(Recording recording, Drift drift) {
    this.scenes = recording.scenes();
    this.hadRealClock = recording.hadRealClock();
    this.drift = drift;
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    int index = played.getAndIncrement();
    Scene scene = scenes.get(index);
    List<Deed> last = index == 0 ? List.of() : scenes.get(index - 1).deeds();
    return drift
        .after(last, turn)
        .map(what -> drifted("in turn " + index, what))
        .or(
            () ->
                drift
                    .before(scene, turn.observation())
                    .map(what -> drifted("before turn " + (index + 1), what)))
        .or(() -> scene.claim().map(Advice::done))
        .orElseGet(() -> Advice.act(scene.deeds().stream().map(Deed::action).toList()))
        .withUsage(FREE);
  }

  @Override
  public long tokenBound(Turn turn) {
    return 1;
  }

  private Advice drifted(String when, String what) {
    return Advice.failed(
        "the page has drifted from the recording "
            + when
            + ": "
            + what
            + (hadRealClock ? "" : EARLIER_RELEASE));
  }
}
