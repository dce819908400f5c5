package dev.successor.cli;

import dev.successor.api.JsonObject;
import picocli.CommandLine.Command;

@Command(name = "public-key", description = "Prints the key that verifies this home's receipts.")
final class PublicKeyCommand implements Subcommand {
  @Override
  public Reply run(Invocation invocation) {
    return Reply.done(
        JsonObject.builder().put("public_key", invocation.successor().publicKey()).build());
  }
}
