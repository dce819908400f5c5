package dev.successor.docker;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes a container if this process dies while launching it. The engine removes only a container
 * that has run, and cannot create and start one in a single call.
 *
 * <p>It is a shell that waits on a pipe from this process, and then uses the docker command. Where
 * either is missing, or the shell dies too, the container is left to the {@link Sweeper}.
 */
final class LaunchWatchdog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LaunchWatchdog.class);

  // It looks more than once, since the engine may still be creating the container.
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      read -r never
      command -v docker || exit
      for pause in 0 1 1 2 4 8 16; do
        sleep $pause
        docker --host "$1" container inspect "$2" &&
          docker --host "$1" rm --force --volumes "$2" && exit
      done
      """;

  private final @Nullable Process shell;

  private LaunchWatchdog(@Nullable Process shell) {
    this.shell = shell;
  }

  static LaunchWatchdog start(EngineAddress address, String container) {
    try {
      return new LaunchWatchdog(
          new ProcessBuilder(
                  "/bin/sh", "-c", SCRIPT, "successor-watchdog", address.toString(), container)
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start());
    } catch (IOException e) {
      LOG.debug("{}launching {} with no watchdog: {}", RunTag.get(), container, e.getMessage());
      return new LaunchWatchdog(null);
    }
  }

  /** Kills the shell, which happens before its pipe is closed. */
  @Override
  public void close() {
    if (shell != null) {
      shell.destroyForcibly();
    }
  }
}
