package dev.successor.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.browser.chromium.BrowserProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A Chrome on this machine. It exits when its pipe closes, and so cannot outlive the JVM. */
final class ChromeProcess implements BrowserProcess {
  static final Path SHELL = Path.of("/bin/sh");

  // Java can hand a child only its standard streams, and Chrome wants descriptors 3 and 4.
  private static final String MAP_PIPE = "exec \"$0\" \"$@\" 3<&0 4>&1 </dev/null >&2";
  // All else is withheld, since the host's environment holds its keys.
  private static final Set<String> INHERITED = Set.of("PATH", "HOME", "TMPDIR", "TZ");
  private static final int TAIL_BYTES = 2_000;
  private static final int LAST_WORDS_MILLIS = 500;

  private final Process process;
  private final Thread errorReader = new Thread(this::readErrors, "successor-browser-errors");
  private volatile String tail = "";

  private ChromeProcess(Process process) {
    this.process = process;
    errorReader.setDaemon(true);
    errorReader.start();
  }

  static boolean isSandboxed() {
    return !System.getProperty("user.name").equals("root");
  }

  static ChromeProcess start(Path executable, List<String> flags, Profile profile) {
    List<String> command =
        new ArrayList<>(
            List.of(SHELL.toString(), "-c", MAP_PIPE, executable.toString(), profile.flag()));
    command.addAll(flags);
    if (!isSandboxed()) {
      command.add("--no-sandbox");
    }
    var builder = new ProcessBuilder(command);
    builder.environment().keySet().retainAll(INHERITED);
    // Without a UTF-8 locale, Chromium drops any name of a download that is not ASCII.
    builder.environment().put("LC_CTYPE", "C.UTF-8");
    builder.environment().put("XDG_CONFIG_HOME", profile.folder().toString());
    try {
      profile.create();
      return new ChromeProcess(builder.start());
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          "could not start " + executable + " with the profile " + profile.folder(),
          e);
    }
  }

  /** Kills a process and all that it started. */
  static void kill(ProcessHandle root) {
    List<ProcessHandle> descendants = root.descendants().toList();
    root.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public InputStream fromBrowser() {
    return process.getInputStream();
  }

  @Override
  public OutputStream toBrowser() {
    return process.getOutputStream();
  }

  @Override
  public String diagnostics() {
    try {
      errorReader.join(LAST_WORDS_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return tail;
  }

  @Override
  public void close() {
    kill(process.toHandle());
  }

  private void readErrors() {
    try (InputStream errors = process.getErrorStream()) {
      byte[] chunk = new byte[TAIL_BYTES];
      for (int length = errors.read(chunk); length >= 0; length = errors.read(chunk)) {
        String all = tail + new String(chunk, 0, length, UTF_8);
        tail = all.substring(Math.max(0, all.length() - TAIL_BYTES));
      }
    } catch (IOException e) {
      // The stream closes with the process, and what was read until then is kept.
    }
  }
}
