package dev.successor.browser.chromium;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.api.Viewport;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerRequest;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** How Chromium is started and driven, for every actuator that runs one. */
public final class Chromium {
  private Chromium() {}

  /** Returns every flag but {@code --no-sandbox} and {@code --user-data-dir}. */
  public static List<String> flags(Viewport viewport) {
    return List.of(
        "--headless",
        "--remote-debugging-pipe",
        "--window-size=" + viewport.width() + "," + viewport.height());
  }

  /** Returns all that shapes a run, for the manifest. */
  public static JsonObject settings() {
    return JsonObject.builder().put("flags", flags(Viewport.DEFAULT)).build();
  }

  /** Returns what an attached browser can perform. */
  public static Set<Action.Type> actionTypes() {
    return EnumSet.allOf(Action.Type.class);
  }

  /** Returns the computer that a started browser is. It owns the process, even if this throws. */
  public static Computer attach(BrowserProcess process, ComputerRequest request) {
    process.close();
    throw new SuccessorException(ErrorCode.COMPUTER_UNAVAILABLE, "the browser is not built yet");
  }
}
