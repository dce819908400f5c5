package dev.successor.cli;

import dev.successor.api.JsonObject;
import picocli.CommandLine.Command;

@Command(name = "unpause", description = "Allows new runs again. It resumes none.")
final class UnpauseCommand implements Subcommand {
  @Override
  public Reply run(Invocation invocation) {
    invocation.successor().unpause();
    return Reply.done(JsonObject.builder().put("paused", false).put("state", "ready").build());
  }
}
