package dev.successor.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "verify-receipt", description = "Checks one receipt's signature, offline.")
final class VerifyReceiptCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "A signed-receipt.json.")
  private Path file = Path.of("");

  @Mixin private TrustOptions trust = new TrustOptions();

  @Override
  public Reply run(Invocation invocation) {
    return Reply.done(trust.verifier().verifyReceipt(file).toJson());
  }
}
