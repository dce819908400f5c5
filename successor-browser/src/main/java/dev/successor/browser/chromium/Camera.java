package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Viewport;
import dev.successor.browser.devtools.Reply;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Draws a tab's frames and photographs them. The headless shell draws only on request, so a step
 * never waits for a display's beat. Desktop Chrome draws by itself.
 */
final class Camera {
  private static final Logger LOG = LoggerFactory.getLogger(Camera.class);

  private static final Map<String, ?> QUICK_PNG = Map.of("format", "png", "optimizeForSpeed", true);
  private static final int PNG_WIDTH_OFFSET = 16;
  private static final int PRESS_PATIENCE_MILLIS = 50;
  private static final int MOTION_PATIENCE_MILLIS = 2;
  private static final int MOTION_MILLIS = 8_000;
  private static final int DESKTOP_PICTURE_MILLIS = 10_000;

  private final Deadline deadline;
  private final Viewport viewport;
  private final Optional<Frames> frames;
  private Optional<Frames.Frame> lastShot = Optional.empty();

  /** Makes a camera, with frames if the browser draws only on request. */
  Camera(Deadline deadline, Viewport viewport, Optional<Frames> frames) {
    this.deadline = deadline;
    this.viewport = viewport;
    this.frames = frames;
  }

  /**
   * Returns how to create a tab's window. It is clear of the screen's corner, where the real
   * pointer rests and would hover. The shell's is tiny: a picture is taken of the page's own
   * surface, which has the viewport's size, and drawing that into the window as well is waste.
   */
  Map<String, ?> window() {
    return frames.isPresent()
        ? Map.of("left", 1, "top", 1, "width", 16, "height", 16, "enableBeginFrameControl", true)
        : Map.of("left", 1, "top", 1);
  }

  /** Lets one frame pass, which delivers scroll, resize, intersection and animation events. */
  void draw(Tab tab) throws InterruptedException {
    if (frames.isPresent()) {
      frames.get().await(frames.get().begin(tab, Map.of()));
    } else {
      Optional<Reply> frame = inTopDocument(tab, "frame");
      if (frame.isPresent()) {
        tab.await(frame.get());
      }
    }
  }

  /** Waits until the page has handled a key or a button, for which it seldom needs a frame. */
  void deliver(Tab tab, Reply input) throws InterruptedException {
    while (!isHandled(tab, input, PRESS_PATIENCE_MILLIS)) {
      prompt(tab);
    }
  }

  /** Waits a bounded time for a move or a wheel, which a page puts off until its next frame. */
  void deliverMotion(Tab tab, Reply input) throws InterruptedException {
    long end = deadline.nowMillis() + MOTION_MILLIS;
    while (!isHandled(tab, input, MOTION_PATIENCE_MILLIS) && deadline.nowMillis() < end) {
      prompt(tab);
    }
  }

  private boolean isHandled(Tab tab, Reply input, int millis) throws InterruptedException {
    return deadline.within(millis, () -> input.isDone() || tab.isOutOfReach());
  }

  private void prompt(Tab tab) throws InterruptedException {
    if (frames.isPresent() && !tab.isNavigating()) {
      draw(tab);
    }
  }

  /** Draws a frame for a picture, and returns once the page has done its part of that. */
  Shot shoot(Tab tab) throws InterruptedException {
    int documents = tab.documents();
    if (frames.isEmpty()) {
      // Desktop Chrome opens some tabs in the background, where it draws nothing.
      tab.send("Page.bringToFront");
      Reply picture = tab.send("Page.captureScreenshot", QUICK_PNG);
      deadline.within(
          DESKTOP_PICTURE_MILLIS,
          () -> picture.isDone() || tab.isStopped() || tab.documents() != documents);
      return () -> png(picture, "data");
    }
    Frames onRequest = frames.get();
    onRequest.reserve(tab);
    Optional<Reply> drawn = tab.isNavigating() ? Optional.empty() : inTopDocument(tab, "drawn");
    Frames.Frame frame = onRequest.begin(tab, Map.of("screenshot", QUICK_PNG));
    lastShot = Optional.of(frame);
    // Copying and encoding take most of a step, and the page can be questioned meanwhile.
    onRequest.await(frame, () -> drawn.filter(Camera::wasDrawn).isPresent());
    return () -> {
      onRequest.await(frame, () -> tab.documents() != documents);
      return png(frame.reply(), "screenshotData");
    };
  }

  /**
   * Has a tab whose frames come without a picture drawn afresh. Chromium gives a page a new surface
   * whenever it is shown or resized.
   */
  void renewSurface(Tab tab) throws InterruptedException {
    if (frames.isPresent()) {
      LOG.warn("Frames come without a picture, so their window is shown and sized anew");
      tab.setHidden(true);
      tab.setHidden(false);
      tab.await(tab.resize(viewport.width() + 1, viewport.height()));
      draw(tab);
      tab.await(tab.resize(viewport));
      draw(tab);
    }
  }

  /** Tells whether no frame has been drawn since the last picture's. */
  boolean hasShotLatestFrame() {
    return frames.isPresent() && lastShot.filter(frames.get()::isLatest).isPresent();
  }

  private static Optional<Reply> inTopDocument(Tab tab, String function) {
    return tab.pageWorlds().stream()
        .findFirst()
        .map(w -> tab.evaluate(w, "__successor." + function + "()"));
  }

  private static boolean wasDrawn(Reply frame) {
    return frame.result().filter(result -> result.at("/result/value").asBoolean()).isPresent();
  }

  /** A picture that the browser may still be working on. */
  interface Shot {
    /** Returns the PNG, unless the tab had no frame of the viewport's size. */
    Optional<byte[]> await() throws InterruptedException;
  }

  private Optional<byte[]> png(Reply picture, String field) {
    return picture
        .result()
        .map(result -> result.get(field))
        .map(Camera::decode)
        .filter(this::fitsViewport);
  }

  private static byte[] decode(JsonNode base64) {
    try {
      return Base64.getDecoder().decode(base64.asText());
    } catch (IllegalArgumentException e) {
      throw Deadline.failure("it sent a screenshot that is not Base64");
    }
  }

  private boolean fitsViewport(byte[] png) {
    ByteBuffer header = ByteBuffer.wrap(png);
    return png.length >= PNG_WIDTH_OFFSET + 2 * Integer.BYTES
        && header.getInt(PNG_WIDTH_OFFSET) == viewport.width()
        && header.getInt(PNG_WIDTH_OFFSET + Integer.BYTES) == viewport.height();
  }
}
