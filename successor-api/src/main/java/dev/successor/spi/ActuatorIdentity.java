package dev.successor.spi;

import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** What a permit binds about the computer, and what the computer can do. */
public final class ActuatorIdentity {
  /** What stands between the page and the host. Later releases may add levels. */
  public enum Isolation {
    /** A container with no network, no mounts and no privileges. */
    CONTAINER,
    /** Nothing but the browser's own defenses. */
    NONE,
    /** A Kubernetes pod with no privileges, whose own filter refuses every network socket. */
    POD
  }

  private final String image;
  private final Isolation isolation;
  private final Set<Action.Type> actionTypes;
  private final JsonObject settings;
  private final boolean testDouble;

  private ActuatorIdentity(
      String image,
      Isolation isolation,
      Collection<Action.Type> actionTypes,
      JsonObject settings,
      boolean testDouble) {
    this.image = Require.nonBlank("image", image, 512);
    this.isolation = isolation;
    this.actionTypes = Collections.unmodifiableSet(EnumSet.copyOf(actionTypes));
    this.settings = settings;
    this.testDouble = testDouble;
  }

  /**
   * Returns an identity with no settings.
   *
   * @param image the immutable image reference, or a name for a computer that has none
   * @param actionTypes what the computer can perform; a session refuses all other actions
   */
  public static ActuatorIdentity of(
      String image, Isolation isolation, Collection<Action.Type> actionTypes) {
    return new ActuatorIdentity(image, isolation, actionTypes, JsonObject.empty(), false);
  }

  /** Returns this identity with all else that shapes a run: flags, limits, digests of scripts. */
  public ActuatorIdentity withSettings(JsonObject settings) {
    return new ActuatorIdentity(image, isolation, actionTypes, settings, testDouble);
  }

  /** Returns this identity marked as no real computer, which every receipt will then say. */
  public ActuatorIdentity asTestDouble() {
    return new ActuatorIdentity(image, isolation, actionTypes, settings, true);
  }

  /** Returns the image reference. */
  public String image() {
    return image;
  }

  /** Returns the isolation. */
  public Isolation isolation() {
    return isolation;
  }

  /** Returns what the computer can perform. */
  public Set<Action.Type> actionTypes() {
    return actionTypes;
  }

  /** Returns the settings, which go into the manifest. */
  public JsonObject settings() {
    return settings;
  }

  /** Tells whether there is no real computer. */
  public boolean isTestDouble() {
    return testDouble;
  }
}
