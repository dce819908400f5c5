package dev.successor.cli;

import dev.successor.Packs;
import dev.successor.api.JsonObject;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "pack", description = "Puts a run's folder into one ZIP file, which verify reads.")
final class PackCommand implements Subcommand {
  @Parameters(paramLabel = "DIR", description = "A run's output folder.")
  private Path folder = Path.of("");

  @Option(names = "--output", paramLabel = "FILE", description = "A new file (default: DIR.zip).")
  private @Nullable Path output;

  @Override
  public Reply run(Invocation invocation) {
    Path file = output == null ? Path.of(folder.toAbsolutePath().normalize() + ".zip") : output;
    Packs.write(folder, file);
    return Reply.done(JsonObject.builder().put("pack", file.toAbsolutePath().toString()).build());
  }
}
