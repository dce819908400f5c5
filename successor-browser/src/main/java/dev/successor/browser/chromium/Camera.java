package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Viewport;
import dev.successor.browser.devtools.Reply;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/**
 * Draws a tab's frames and photographs them. The headless shell draws only on request, so it never
 * waits for a display's beat and draws nothing while idle. Desktop Chrome draws by itself.
 */
final class Camera {
  private static final Map<String, ?> QUICK_PNG = Map.of("format", "png", "optimizeForSpeed", true);
  private static final int PNG_WIDTH_OFFSET = 16;
  private static final int PRESS_PATIENCE_MILLIS = 50;
  private static final int MOTION_PATIENCE_MILLIS = 2;
  // A frame that a dialog has stopped never ends.
  private static final int FRAME_PATIENCE_MILLIS = 2_000;

  private final Deadline deadline;
  private final Viewport viewport;
  private final boolean drawsOnRequest;
  private Optional<Reply> lastFrame = Optional.empty();

  Camera(Deadline deadline, Viewport viewport, boolean drawsOnRequest) {
    this.deadline = deadline;
    this.viewport = viewport;
    this.drawsOnRequest = drawsOnRequest;
  }

  /**
   * Returns how to create a tab's window. It is clear of the screen's corner, where the real
   * pointer rests and would hover. The shell's is tiny: a picture is taken of the page's own
   * surface, which has the viewport's size, and drawing that into the window as well is waste.
   */
  Map<String, ?> window() {
    return drawsOnRequest
        ? Map.of("left", 1, "top", 1, "width", 16, "height", 16, "enableBeginFrameControl", true)
        : Map.of("left", 1, "top", 1);
  }

  /** Lets one frame pass, which delivers scroll, resize, intersection and animation events. */
  void draw(Tab tab) throws InterruptedException {
    if (drawsOnRequest) {
      awaitLastFrame();
      tab.await(beginFrame(tab, Map.of()));
    } else {
      Optional<Reply> frame = nextFrame(tab);
      if (frame.isPresent()) {
        tab.await(frame.get());
      }
    }
  }

  /** Waits until the page has handled a key or a button, for which it seldom needs a frame. */
  void deliver(Tab tab, Reply input) throws InterruptedException {
    deliver(tab, input, PRESS_PATIENCE_MILLIS);
  }

  private void deliver(Tab tab, Reply input, int patience) throws InterruptedException {
    while (!deadline.within(patience, () -> input.isDone() || tab.isOutOfReach())) {
      if (drawsOnRequest && !tab.isNavigating()) {
        draw(tab);
      }
    }
  }

  /** Waits until the page has handled a move or a wheel, which it puts off until its next frame. */
  void deliverMotion(Tab tab, Reply input) throws InterruptedException {
    deliver(tab, input, MOTION_PATIENCE_MILLIS);
  }

  /** Draws a frame for a picture, and returns once the page has done its part of that. */
  Shot shoot(Tab tab) throws InterruptedException {
    int documents = tab.documents();
    if (!drawsOnRequest) {
      // Desktop Chrome opens some tabs in the background, where it draws nothing.
      tab.send("Page.bringToFront");
      var shot = new Shot(tab, documents, tab.send("Page.captureScreenshot", QUICK_PNG), "data");
      deadline.until(shot::isOver);
      return shot;
    }
    awaitLastFrame();
    Optional<Reply> frame = nextFrame(tab);
    Reply picture = beginFrame(tab, Map.of("screenshot", QUICK_PNG));
    var shot = new Shot(tab, documents, picture, "screenshotData");
    // Copying and encoding take most of a step, and the page can be questioned meanwhile.
    deadline.until(() -> shot.isOver() || frame.filter(Camera::wasDrawn).isPresent());
    return shot;
  }

  /** Lets a frame end that nobody waited for: two at once, in any tabs, crash the compositor. */
  private void awaitLastFrame() throws InterruptedException {
    deadline.within(FRAME_PATIENCE_MILLIS, () -> lastFrame.map(Reply::isDone).orElse(true));
  }

  private Reply beginFrame(Tab tab, Map<String, ?> params) {
    Reply frame = tab.send("HeadlessExperimental.beginFrame", params);
    lastFrame = Optional.of(frame);
    return frame;
  }

  private static Optional<Reply> nextFrame(Tab tab) {
    return tab.pageWorlds().stream().findFirst().map(w -> tab.evaluate(w, "__successor.frame()"));
  }

  private static boolean wasDrawn(Reply frame) {
    return frame.result().filter(result -> result.at("/result/value").asBoolean()).isPresent();
  }

  /** A picture that the browser may still be working on. */
  final class Shot {
    private final Tab tab;
    private final int documents;
    private final Reply reply;
    private final String field;

    private Shot(Tab tab, int documents, Reply reply, String field) {
      this.tab = tab;
      this.documents = documents;
      this.reply = reply;
      this.field = field;
    }

    /** Returns the PNG, unless the tab had no frame of the viewport's size. */
    Optional<byte[]> await() throws InterruptedException {
      deadline.until(this::isOver);
      return reply
          .result()
          .map(result -> result.get(field))
          .map(Camera::decode)
          .filter(Camera.this::fitsViewport);
    }

    private boolean isOver() {
      return reply.isDone() || tab.isOutOfReach() || tab.documents() != documents;
    }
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
