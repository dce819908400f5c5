package dev.successor.cli;

import dev.successor.RunOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "prepare",
    sortOptions = false,
    description = "Shows what a run would be, with its permit. Calls no model and starts nothing.")
final class PrepareCommand implements Subcommand {
  @Mixin private TaskOptions task = new TaskOptions();

  @Override
  public Reply run(Invocation invocation) {
    // A permit binds no secret's value, so whoever prepares need not have any.
    return Reply.done(
        task.prepare(
                invocation,
                task.successor(invocation),
                RunOptions.builder(),
                SecretOptions.Values.UNREAD)
            .toJson());
  }
}
