package dev.successor.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.successor.api.JsonObject;
import dev.successor.browser.chromium.Chromium;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * How {@code pod.pl} is started, and what it and the host say to each other. It travels in the
 * pod's environment, where it is inspected with the rest and keeps the URL of an exec short.
 */
final class PodProgram {
  /** What it prints before the browser starts, once it has tried the filter. */
  static final String CONFINED = "confined\n";

  /** Its exit code if it cannot confine itself. */
  static final int NOT_CONFINED = 78;

  /** Shows that the host is alive. JSON never holds this byte, so it may come anywhere. */
  static final byte HEARTBEAT = 1;

  /** The pod's own command. */
  static final List<String> FIRST_PROCESS = List.of("perl", "-e", "eval $ENV{PROGRAM}; die $@");

  private static final String SOURCE = read();

  private PodProgram() {}

  /** Returns the command that starts the browser with some flags. */
  static List<String> browser(List<String> flags) {
    return Stream.of(FIRST_PROCESS, Chromium.containerCommand(), flags)
        .flatMap(List::stream)
        .toList();
  }

  static List<JsonObject> environment() {
    return List.of(variable("PROGRAM", SOURCE), variable("SOCKET_FILTER", SocketFilter.hex()));
  }

  private static JsonObject variable(String name, String value) {
    return JsonObject.builder().put("name", name).put("value", value).build();
  }

  /** Leaves out the comments, which the cluster would store with every pod. */
  private static String read() {
    try (InputStream in = PodProgram.class.getResourceAsStream("pod.pl")) {
      return new String(Objects.requireNonNull(in, "the jar has no pod.pl").readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
          .collect(joining("\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
