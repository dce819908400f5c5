package dev.successor.macos.delegation;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What an agent is told about the harnesses. It describes them, and leaves the choice to it. */
public final class CapabilityCard {
  private static final String TEXT =
      """
      ## Computer-use harnesses on this machine

      %s

      A harness works in the owner's own apps and signed-in sessions. Hire one for hard computer or
      browser work with `successor delegate hire HARNESS --brief TEXT`, and keep quick look-ups for your
      own browser. For a few steps in one Mac app, use `successor mac run`.

      - A hire of Codex for Mac apps is audited, and asks before a consequential step: pass the person's
        answer to `successor mac resume`. A hire of Claude, or one with `--chrome`, is not audited, so
        its result is only its own word.
      - Sign-ins, codes, CAPTCHAs, payments and changes to an account stop the harness. The person does
        those steps.
      - One harness drives at a time. Ask before taking the screen from someone who may be using it, and
        prefer a harness that needs only Chrome when that is enough.
      - Every hire spends the owner's plan with that harness.
      - This list is from the start of the session. `successor harnesses` checks again.
      """;

  private CapabilityCard() {}

  /** Returns the card, unless no harness is ready. */
  public static Optional<String> of(List<DetectedHarness> harnesses) {
    return harnesses.stream().anyMatch(harness -> harness.remedy().isEmpty())
        ? Optional.of(
            TEXT.formatted(
                harnesses.stream().map(CapabilityCard::bullet).collect(Collectors.joining("\n"))))
        : Optional.empty();
  }

  private static String bullet(DetectedHarness harness) {
    String surfaces =
        harness.surfaces().stream()
            .map(surface -> surface == Surface.DESKTOP ? "Mac apps" : "Chrome")
            .collect(Collectors.joining(" and "));
    String hint = harness.chromeNeedsFlag() ? "; hire it with `chrome: true` (`--chrome`)" : "";
    return "- `"
        + harness.name()
        + "`: "
        + harness
            .remedy()
            .map(remedy -> "not ready; the owner must " + remedy)
            .orElse(surfaces + hint);
  }
}
