package dev.successor.cli;

import dev.successor.Verifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify-receipt", description = "Checks one receipt's signature, offline.")
final class VerifyReceiptCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "A signed-receipt.json.")
  private Path file = Path.of("");

  @Option(
      names = "--source-key",
      required = true,
      paramLabel = "HEX",
      description = "A public key that you trust, from its owner. Repeatable.")
  private List<String> keys = new ArrayList<>();

  @Override
  public Reply run(Invocation invocation) {
    return Reply.done(Verifier.trusting(keys).verifyReceipt(file).toJson());
  }
}
