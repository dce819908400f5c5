package dev.successor.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.io.IOException;
import java.io.InputStream;

/** This machine's name. {@code InetAddress} would look it up, which can take seconds or fail. */
final class HostName {
  private HostName() {}

  static String read() {
    try (InputStream name = new ProcessBuilder("uname", "-n").start().getInputStream()) {
      return new String(name.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE, "uname could not tell this machine's name", e);
    }
  }
}
