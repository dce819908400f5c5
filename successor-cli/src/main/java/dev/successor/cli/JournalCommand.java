package dev.successor.cli;

import dev.successor.JournalVerification;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "journal",
    description = "Works on the whole journal.",
    subcommands = JournalCommand.Verify.class)
final class JournalCommand {
  @Command(name = "verify", description = "Finds events that were edited, reordered or removed.")
  static final class Verify implements Subcommand {
    @Mixin private TrustOptions trust = new TrustOptions();

    @Option(
        names = "--receipt",
        arity = "1..*",
        paramLabel = "PATH",
        description =
            "Folders, packs or signed receipts of runs that must be in the journal whole.")
    private List<Path> receipts = new ArrayList<>();

    @Override
    public Reply run(Invocation invocation) {
      JournalVerification verification =
          invocation.successor().verifyJournal(trust.verifier(), receipts);
      verification.unchecked().forEach(what -> invocation.tell("not checked: " + what));
      return Reply.done(verification.toJson());
    }
  }
}
