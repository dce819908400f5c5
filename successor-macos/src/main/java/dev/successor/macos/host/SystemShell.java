package dev.successor.macos.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Runs real programs, with exactly the given environment. {@code SUCCESSOR_CODEX} and {@code
 * SUCCESSOR_CLAUDE} name those two in place of the {@code PATH}.
 */
public record SystemShell(Map<String, String> environment) implements Shell {
  private static final int MAX_OUTPUT = 1 << 20;

  @Override
  public Optional<ProcessBuilder> prepare(List<String> words) {
    return locate(words.get(0))
        .map(
            program -> {
              List<String> command = new ArrayList<>(words);
              command.set(0, program.toString());
              var builder = new ProcessBuilder(command);
              builder.environment().clear();
              builder.environment().putAll(environment);
              return builder;
            });
  }

  @Override
  public Optional<Output> run(Command command) {
    Optional<ProcessBuilder> builder = prepare(command.words());
    if (builder.isEmpty()) {
      return Optional.empty();
    }
    builder.get().environment().putAll(command.variables());
    try {
      Process process = builder.get().start();
      var tree = new ProcessTree(process.toHandle());
      try {
        return Optional.of(converse(process, command));
      } finally {
        tree.end(Duration.ZERO);
      }
    } catch (IOException | CompletionException noAnswer) {
      return Optional.empty();
    }
  }

  private static Output converse(Process process, Command command) throws IOException {
    CompletableFuture<String> stdout =
        Background.call(() -> read(process.getInputStream(), command.lastLine()));
    CompletableFuture<String> stderr =
        Background.call(() -> read(process.getErrorStream(), Optional.empty()));
    process.getOutputStream().write(command.input().getBytes(UTF_8));
    process.getOutputStream().flush();
    CompletableFuture<Output> output;
    if (command.lastLine().isPresent()) {
      output = stdout.thenApply(text -> new Output(0, text, ""));
    } else {
      process.getOutputStream().close();
      output =
          stdout.thenCompose(
              text ->
                  stderr.thenCombine(
                      process.onExit(),
                      (errors, ended) -> new Output(ended.exitValue(), text, errors)));
    }
    return output.orTimeout(command.limit().toMillis(), TimeUnit.MILLISECONDS).join();
  }

  private static String read(InputStream in, Optional<Predicate<String>> lastLine)
      throws IOException {
    var all = new ByteArrayOutputStream();
    var line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = in.read()) {
      if (all.size() == MAX_OUTPUT) {
        throw new IOException("too much output");
      }
      all.write(next);
      if (next != '\n') {
        line.write(next);
      } else if (lastLine.isPresent() && lastLine.get().test(line.toString(UTF_8))) {
        break;
      } else {
        line.reset();
      }
    }
    return all.toString(UTF_8);
  }

  private Optional<Path> locate(String program) {
    String named = environment.getOrDefault("SUCCESSOR_" + program.toUpperCase(Locale.ROOT), "");
    Stream<Path> candidates;
    if (program.contains("/") || !named.isEmpty()) {
      candidates = Stream.of(Path.of(named.isEmpty() ? program : named).toAbsolutePath());
    } else {
      candidates =
          Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
              .map(folder -> Path.of(folder, program))
              .filter(Path::isAbsolute);
    }
    return candidates
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst();
  }

  @Override
  public String toString() {
    return "the system's shell";
  }
}
