package dev.successor.macos;

import dev.successor.api.JsonObject;
import dev.successor.macos.delegation.DetectedHarness;
import dev.successor.macos.delegation.Surface;
import java.util.Optional;

/** A harness that is installed here, as it described itself when it was last asked. Immutable. */
public final class Harness {
  private final DetectedHarness detected;

  Harness(DetectedHarness detected) {
    this.detected = detected;
  }

  /** Returns {@code codex} or {@code claude}. */
  public String name() {
    return detected.name();
  }

  /** Tells whether it has an account to bill. */
  public boolean isSignedIn() {
    return detected.signedIn();
  }

  /** Tells whether, once signed in, it drives Mac apps with the person's pointer and keyboard. */
  public boolean drivesDesktop() {
    return detected.surfaces().contains(Surface.DESKTOP);
  }

  /** Tells whether, once signed in, it drives the person's Chrome, which needs no pointer. */
  public boolean drivesChrome() {
    return detected.surfaces().contains(Surface.CHROME);
  }

  /** Returns what its owner must do before it can be hired, or nothing if it is ready. */
  public Optional<String> remedy() {
    return detected.remedy();
  }

  /** Returns {@code {harness, signedIn, surfaces, chromeNeedsHireFlag, missing?}}. */
  public JsonObject toJson() {
    return detected.toJson();
  }

  @Override
  public String toString() {
    return toJson().toString();
  }
}
