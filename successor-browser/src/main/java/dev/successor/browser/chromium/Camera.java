package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Viewport;
import dev.successor.browser.devtools.Reply;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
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

  private final Deadline deadline;
  private final Viewport viewport;
  private final boolean drawsOnRequest;

  Camera(Deadline deadline, Viewport viewport, boolean drawsOnRequest) {
    this.deadline = deadline;
    this.viewport = viewport;
    this.drawsOnRequest = drawsOnRequest;
  }

  boolean drawsOnRequest() {
    return drawsOnRequest;
  }

  /** Lets one frame pass, which delivers scroll, resize, intersection and animation events. */
  void draw(Tab tab) throws InterruptedException {
    if (drawsOnRequest) {
      tab.ask("HeadlessExperimental.beginFrame", Map.of());
    } else {
      List<World> worlds = tab.pageWorlds();
      if (!worlds.isEmpty()) {
        tab.await(tab.evaluate(worlds.get(0), "__successor.frame()"));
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

  /** Draws a frame and returns it as a PNG, unless the tab had none of the viewport's size. */
  Optional<byte[]> shoot(Tab tab) throws InterruptedException {
    int documents = tab.documents();
    Reply shot =
        drawsOnRequest
            ? tab.send("HeadlessExperimental.beginFrame", Map.of("screenshot", QUICK_PNG))
            : tab.send("Page.captureScreenshot", QUICK_PNG);
    deadline.until(() -> shot.isDone() || tab.isOutOfReach() || tab.documents() != documents);
    return shot.result()
        .map(result -> result.get(drawsOnRequest ? "screenshotData" : "data"))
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
