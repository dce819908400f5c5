package dev.successor.provider.anthropic;

import java.util.Locale;
import java.util.Optional;

/** A version of Claude's computer tool. Later releases may add versions. */
public enum ComputerTool {
  /** For Opus 4.8, the 5 family and later, at Anthropic and on Vertex. */
  COMPUTER_TOOLSET_20260801,
  /** For Opus 4.5 to 5 and Sonnet 4.6 to 5, and for later models on Bedrock and Foundry. */
  COMPUTER_20251124,
  /** For Sonnet 4.5, Haiku 4.5 and earlier models. */
  COMPUTER_20250124;

  String type() {
    return name().toLowerCase(Locale.ROOT);
  }

  Optional<String> beta() {
    return switch (this) {
      case COMPUTER_TOOLSET_20260801 -> Optional.empty();
      case COMPUTER_20251124 -> Optional.of("computer-use-2025-11-24");
      case COMPUTER_20250124 -> Optional.of("computer-use-2025-01-24");
    };
  }
}
