package dev.successor.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Types commands at one home, in this process or in a new one. */
final class Operator {
  record Result(int exitCode, String stdout, String stderr) {
    JsonNode json() {
      try {
        return new ObjectMapper().readTree(stdout);
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
    }

    String text(String field) {
      return json().required(field).asText();
    }
  }

  private final Path home;
  private final Map<String, String> environment = new HashMap<>();

  Operator(Path home) {
    this.home = home;
  }

  Operator withVariable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Runs a command here. Lists among the arguments are spread. */
  Result type(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    var invocation = new Invocation(environment, new PrintWriter(out), new PrintWriter(err));
    ExitCode code = Main.execute(invocation, words(arguments).toArray(String[]::new));
    return new Result(code.number(), out.toString(), err.toString());
  }

  /** Returns the words that run a command in a JVM of its own. */
  List<String> command(Object... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(words(arguments));
    return command;
  }

  /** Starts a command in a JVM of its own, with its stderr in a file. */
  Process spawn(Path stderr, Object... arguments) throws IOException {
    var builder = new ProcessBuilder(command(arguments)).redirectError(stderr.toFile());
    builder.environment().putAll(environment);
    return builder.start();
  }

  private List<String> words(Object[] arguments) {
    List<String> words = new ArrayList<>(List.of("--home", home.toString()));
    for (Object argument : arguments) {
      List<?> spread = argument instanceof List<?> list ? list : List.of(argument);
      spread.forEach(word -> words.add(word.toString()));
    }
    return words;
  }
}
