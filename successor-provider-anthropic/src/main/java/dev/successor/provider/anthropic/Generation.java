package dev.successor.provider.anthropic;

import static java.util.Objects.requireNonNullElse;

import dev.successor.api.Viewport;
import dev.successor.internal.Require;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a model's name says about its tool and its pictures. */
enum Generation {
  BEFORE_OPUS_4_5,
  BEFORE_OPUS_4_7,
  OPUS_4_7,
  LATER,
  /** A deployment, an alias or a profile that does not say. */
  UNKNOWN;

  // A minor version has one digit, which tells it from a date.
  private static final Pattern NAME =
      Pattern.compile("claude-(?:([a-z]+)-)?(\\d)(?:[-.](\\d))?(?!\\d)");

  private static final int TILE = 28;
  private static final int MAX_TILES = 4784;
  private static final int MAX_EARLY_SIDE = 1568;
  private static final int MAX_EARLY_PIXELS = 1_150_000;

  static Generation of(String model) {
    Matcher name = NAME.matcher(model);
    if (!name.find()) {
      return UNKNOWN;
    }
    int version = Integer.parseInt(name.group(2) + requireNonNullElse(name.group(3), "0"));
    if (version < ("opus".equals(name.group(1)) ? 45 : 46)) {
      return BEFORE_OPUS_4_5;
    }
    return version < 47 ? BEFORE_OPUS_4_7 : version == 47 ? OPUS_4_7 : LATER;
  }

  ComputerTool tool(Platform platform) {
    return switch (this) {
      case BEFORE_OPUS_4_5 -> ComputerTool.COMPUTER_20250124;
      case BEFORE_OPUS_4_7, OPUS_4_7 -> ComputerTool.COMPUTER_20251124;
      case LATER, UNKNOWN ->
          platform.hasToolset()
              ? ComputerTool.COMPUTER_TOOLSET_20260801
              : ComputerTool.COMPUTER_20251124;
    };
  }

  /** Refuses a screen that the API would refuse, or would shrink so that every click missed. */
  void requireFits(Viewport screen, ComputerTool tool) {
    boolean large =
        this == OPUS_4_7 || this == LATER || tool == ComputerTool.COMPUTER_TOOLSET_20260801;
    if (large) {
      Require.that(
          tiles(screen.width()) * tiles(screen.height()) <= MAX_TILES,
          "Claude takes screenshots of up to 4,784 tiles of 28 by 28, about 3,750,000 pixels; make the viewport smaller than "
              + screen);
    } else {
      Require.that(
          Math.max(screen.width(), screen.height()) <= MAX_EARLY_SIDE
              && screen.width() * screen.height() <= MAX_EARLY_PIXELS,
          "before Opus 4.7, Claude takes screenshots of up to 1,568 pixels a side and 1,150,000 in all; use a viewport such as 1280x800, not "
              + screen);
    }
  }

  private static int tiles(int pixels) {
    return (pixels + TILE - 1) / TILE;
  }
}
