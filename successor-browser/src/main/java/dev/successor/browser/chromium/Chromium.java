package dev.successor.browser.chromium;

import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.network.Router;
import dev.successor.internal.Sha256;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerRequest;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** How Chromium is started and driven, for every actuator that runs one. */
public final class Chromium {
  /** Raised whenever the same action on the same page may come out differently. */
  private static final int BEHAVIOR_VERSION = 2;

  private static final List<String> DISABLED_FEATURES =
      List.of(
          // A tab's frames share one process, and so one session and one order of events.
          "IsolateOrigins",
          "IsolateSandboxedIframes",
          "site-per-process",
          // Each of these waits for a frame that nobody has asked for, or hides a load.
          "BackForwardCache",
          "DeferRendererTasksAfterInput",
          "PaintHolding",
          "Prerender2",
          "RasterInducingScroll",
          // Desktop Chrome's own traffic and prompts.
          "AutofillServerCommunication",
          "HttpsUpgrades",
          "MediaRouter",
          "OptimizationHints",
          "Translate");

  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--remote-debugging-pipe",
          "--no-startup-window",
          // Whatever is not intercepted finds no address, even if it names one.
          "--host-resolver-rules=MAP * ~NOTFOUND",
          "--no-proxy-server",
          "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
          "--webrtc-ip-handling-policy=disable_non_proxied_udp",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          // Nothing of the host's: no keychain, extension, crash report or sound.
          "--no-first-run",
          "--disable-extensions",
          "--disable-component-extensions-with-background-pages",
          "--disable-breakpad",
          "--password-store=basic",
          "--use-mock-keychain",
          "--deny-permission-prompts",
          "--mute-audio",
          // The same page gives the same pixels.
          "--lang=en-US",
          "--force-color-profile=srgb",
          "--disable-gpu",
          "--disable-partial-raster",
          "--disable-checker-imaging",
          "--disable-smooth-scrolling",
          // Frames are drawn when asked for, where the browser can do that.
          "--enable-begin-frame-control",
          "--run-all-compositor-stages-before-draw",
          "--disable-new-content-rendering-timeout",
          "--disable-threaded-animation",
          "--disable-background-timer-throttling",
          "--disable-backgrounding-occluded-windows",
          "--disable-renderer-backgrounding",
          "--disable-hang-monitor",
          "--disable-popup-blocking",
          "--disable-site-isolation-trials",
          "--disable-features=" + String.join(",", DISABLED_FEATURES));

  private Chromium() {}

  /** Returns the command that comes before the {@link #flags} in a container or a pod. */
  public static List<String> containerCommand() {
    // With --in-process-gpu it starts sooner, but crashes in about one start of a thousand.
    return List.of("chromium-headless-shell", "--no-sandbox", "--user-data-dir=/tmp/profile");
  }

  /**
   * Returns the flags that every Chromium needs. None depends on a run, so a browser can be started
   * before its task is known.
   */
  public static List<String> flags() {
    return FLAGS;
  }

  /** Returns all that shapes a run, for the manifest. */
  public static JsonObject settings() {
    return JsonObject.builder()
        .put("behavior_version", BEHAVIOR_VERSION)
        .put("flags", FLAGS)
        .put("page_script_sha256", Sha256.of(Scripts.PAGE))
        .put("live_script_sha256", Sha256.of(Scripts.LIVE))
        .put("reader_script_sha256", Sha256.of(Scripts.READER))
        .put("input_script_sha256", Sha256.of(Scripts.INPUT))
        .put("controls_script_sha256", Sha256.of(Scripts.HANDLERS + Scripts.EDITOR))
        .put(
            "files_script_sha256",
            Sha256.of(Scripts.UPLOAD + Scripts.DROP_WATCH + Scripts.DOWNLOADS))
        .put("max_call_milliseconds", Deadline.CALL_MILLIS)
        .put("max_settle_milliseconds", Settler.MAX_WAIT_MILLIS)
        .put("max_message_bytes", Connection.MAX_MESSAGE_BYTES)
        .put("max_step_bytes", Connection.MAX_STEP_BYTES)
        .put("max_tabs", Tabs.MAX_TABS)
        .put("network", Router.settings())
        .build();
  }

  /** Returns what an attached browser can perform. */
  public static Set<Action.Type> actionTypes() {
    return EnumSet.allOf(Action.Type.class);
  }

  /** Returns the computer that a started browser is. It owns the process, even if this throws. */
  public static Computer attach(BrowserProcess process, ComputerRequest request) {
    try {
      return new ChromiumComputer(process, request);
    } catch (RuntimeException e) {
      process.close();
      throw e;
    }
  }
}
