package dev.successor.cli;

import dev.successor.macos.Delegation;
import picocli.CommandLine.Command;

@Command(
    name = "harnesses",
    description = "Asks the computer-use harnesses on this Mac what they can drive.")
final class HarnessesCommand implements Subcommand {
  @Override
  public Reply run(Invocation invocation) {
    Delegation delegation = DelegateCommand.delegation(invocation, invocation.successor());
    return Reply.done(
        delegation.probe().toBuilder()
            .put("ok", true)
            .put("harnessDelegation", delegation.isEnabled())
            .build());
  }
}
