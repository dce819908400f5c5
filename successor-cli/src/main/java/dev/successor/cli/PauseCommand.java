package dev.successor.cli;

import dev.successor.api.JsonObject;
import picocli.CommandLine.Command;

@Command(name = "pause", description = "Interrupts every run, and refuses new ones until unpause.")
final class PauseCommand implements Subcommand {
  @Override
  public Reply run(Invocation invocation) {
    boolean newHome = invocation.homeIsNew();
    invocation.successor().pause();
    return Reply.done(
        JsonObject.builder()
            .put("paused", true)
            .put("state", "paused")
            .put("new_home", newHome)
            .build());
  }
}
