package dev.successor.macos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.Successor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A host in a process of its own: the gate that Codex calls, or a runner that a test kills. */
final class Host {
  private Host() {}

  static List<String> command(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Stream.concat(
            Stream.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Host.class.getName()),
            Stream.of(arguments))
        .toList();
  }

  public static void main(String[] args) throws IOException {
    if (args[0].equals("mac")) {
      MacRunner.gate(new String(System.in.readAllBytes(), UTF_8), /* onlyRuns= */ true)
          .ifPresent(System.out::println);
      return;
    }
    try (Successor successor = Successor.builder().home(Path.of(args[1])).build()) {
      MacRunner.of(successor).run(OnFixtureMac.subtask().skipPreflight(true).build());
    }
  }
}
