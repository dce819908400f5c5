package dev.successor.browser;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.api.Viewport;
import dev.successor.browser.chromium.Chromium;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Runs each computer in a headless Chrome that is installed on this machine, <b>with no
 * isolation</b>: a page that breaks out of the browser has this process's rights. Permits and
 * receipts say so. Prefer the container for pages that you do not trust.
 *
 * <p>Each computer has a temporary profile, and its requests are answered or refused by the same
 * rules as in the container. Chrome's own sandbox is on unless this process runs as root, where
 * Chrome refuses it. It needs Linux or macOS, and Chrome, Chromium or their headless shell in
 * version 140 or later. Thread-safe.
 */
public final class LocalChrome implements Actuator {
  private static final String PREFIX = "successor-chrome-";
  private static final Pattern NAME = Pattern.compile(PREFIX + "[0-9a-f]{32}");
  private static final List<String> USUAL_PLACES =
      List.of(
          "/usr/bin/chromium-headless-shell",
          "/usr/bin/google-chrome",
          "/usr/bin/chromium",
          "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
          "/Applications/Chromium.app/Contents/MacOS/Chromium");

  private final Path executable;

  private LocalChrome(Path executable) {
    this.executable = executable.toAbsolutePath();
  }

  /** Returns the actuator for the browser at a path, which is checked when a run begins. */
  public static LocalChrome at(Path executable) {
    return new LocalChrome(executable);
  }

  /**
   * Returns the actuator for the browser in one of the usual places, preferring the headless shell.
   *
   * @throws SuccessorException with {@link ErrorCode#COMPUTER_UNAVAILABLE} if there is none
   */
  public static LocalChrome installed() {
    return USUAL_PLACES.stream()
        .map(Path::of)
        .filter(Files::isExecutable)
        .findFirst()
        .map(LocalChrome::new)
        .orElseThrow(
            () -> unavailable("there is no Chrome at any of " + String.join(", ", USUAL_PLACES)));
  }

  @Override
  public ActuatorIdentity identity() {
    return ActuatorIdentity.of(
            "local-chrome", ActuatorIdentity.Isolation.NONE, Chromium.actionTypes())
        .withSettings(
            Chromium.settings().toBuilder()
                .put("executable", executable.toString())
                .put("browser_sandbox", ChromeProcess.isSandboxed())
                .build());
  }

  @Override
  public ComputerHandle allocate() {
    if (!Files.isExecutable(ChromeProcess.SHELL)) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          "an installed Chrome can be driven only on Linux and macOS; use the container");
    }
    if (!Files.isRegularFile(executable) || !Files.isExecutable(executable)) {
      throw unavailable(executable + " is not a program");
    }
    String name = PREFIX + UUID.randomUUID().toString().replace("-", "");
    Path folder = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    return new ComputerHandle(name, machine() + folder);
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) {
    Viewport viewport = request.task().viewport();
    List<String> flags = new ArrayList<>(Chromium.flags());
    // Unlike the headless shell's tabs, desktop Chrome's are drawn in their window.
    flags.add("--window-size=" + viewport.width() + "," + viewport.height());
    return Chromium.attach(ChromeProcess.start(executable, flags, profile(handle)), request);
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    profile(handle).remove();
  }

  private static Profile profile(ComputerHandle handle) {
    String machine = machine();
    if (!NAME.matcher(handle.name()).matches() || !handle.location().startsWith(machine)) {
      throw new SuccessorException(
          ErrorCode.CLEANUP_FAILED,
          handle.name() + " is no Chrome of this machine and user; it was at " + handle.location());
    }
    return new Profile(Path.of(handle.location().substring(machine.length()), handle.name()));
  }

  /** Names whose processes can be seen from here, so that absence elsewhere proves nothing. */
  private static String machine() {
    return System.getProperty("user.name") + "@" + HostName.read() + ":";
  }

  private static SuccessorException unavailable(String problem) {
    return new SuccessorException(
        ErrorCode.COMPUTER_UNAVAILABLE, problem + "; install Chrome or Chromium, or name its path");
  }
}
