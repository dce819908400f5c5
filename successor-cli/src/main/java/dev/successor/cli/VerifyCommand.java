package dev.successor.cli;

import dev.successor.Verification;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = "Checks a run's whole folder, offline, and names every file that was changed.")
final class VerifyCommand implements Subcommand {
  @Parameters(paramLabel = "DIR", description = "A run's output folder, or a pack of it.")
  private Path folder = Path.of("");

  @Mixin private TrustOptions trust = new TrustOptions();

  @Override
  public Reply run(Invocation invocation) {
    Verification verification = trust.verifier().verify(folder);
    verification.unchecked().forEach(what -> invocation.tell("not checked: " + what));
    return Reply.done(verification.toJson());
  }
}
