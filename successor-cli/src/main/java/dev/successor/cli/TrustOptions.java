package dev.successor.cli;

import dev.successor.Verifier;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Whose signatures a verification believes. */
final class TrustOptions {
  @Option(
      names = "--source-key",
      required = true,
      paramLabel = "HEX",
      description = "A public key that you trust, from its owner. Repeatable.")
  private List<String> keys = new ArrayList<>();

  Verifier verifier() {
    return Verifier.trusting(keys);
  }
}
