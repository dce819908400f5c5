package dev.successor.spi;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Permit;
import dev.successor.api.Target;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Something billed or effectful that a session is about to do. Its values are real and whole, so
 * they may hold secrets. Successor implements this, and may add methods.
 */
public interface Effect {
  /** What would happen. Later releases may add kinds, which an authority should deny. */
  enum Kind {
    /** One call to the model. */
    PROVIDER_CALL("provider_calls"),
    /** One action on the computer. */
    ACTION("computer_actions"),
    /** One request that may change one of the host's sites. */
    SITE_WRITE("site_writes"),
    /** One launch of a harness, which bills its own account and works in the host's real apps. */
    HARNESS_LAUNCH("harness_launches"),
    /** The same, while a person may be using the machine. Allow it only if they have agreed. */
    SCREEN_TAKEOVER("harness_launches"),
    /**
     * The opening of one WebSocket to one of the host's sites. Allowing it allows all that the page
     * then sends on it, of which the authority sees nothing.
     */
    SITE_SOCKET("site_sockets"),
    /**
     * Going on with a batch that the provider held back for confirmation. Allow it only if a person
     * has agreed. Each of its actions is still asked about, and a denial ends the run for review.
     */
    SAFETY_CHECK("safety_checks"),
    /** One file that a page offers, to be kept in the run's folder. */
    DOWNLOAD("downloads");

    private final String unit;

    Kind(String unit) {
      this.unit = unit;
    }

    /** Returns the name of the resource of which an effect uses exactly one. */
    public String unit() {
      return unit;
    }
  }

  /** Returns an ID that no other effect has: the one given to a gateway, or one made up. */
  String id();

  /** Returns what would happen. */
  Kind kind();

  /** Returns the run's UUID. */
  String runId();

  /** Returns the permit of the run. */
  Permit permit();

  /** Returns what an {@code ACTION} would do, with its typed text as the driver gave it. */
  Optional<Action> action();

  /** Returns the {@code computer-action} digest that binds an {@code ACTION} to this permit. */
  Optional<String> contextDigest();

  /** Returns what an {@code ACTION} would really reach, if it is aimed at anything. */
  Optional<Target> target();

  /**
   * Returns the HTTP method of a {@code SITE_WRITE}, or the GET that opens a {@code SITE_SOCKET}.
   */
  Optional<String> method();

  /**
   * Returns the URL of a {@code SITE_WRITE} or a {@code DOWNLOAD}, or the ws or wss URL of a {@code
   * SITE_SOCKET}.
   */
  Optional<String> url();

  /** Returns what a {@code DOWNLOAD} would keep. */
  default Optional<OfferedFile> download() {
    return Optional.empty();
  }

  /** Returns the latest observation. There is none for a write made while the first page loads. */
  Optional<Observation> observation();

  /**
   * Returns a read-only view of the body of a {@code SITE_WRITE}, if the computer shows it. Keep it
   * and its bare hash out of evidence: the body of a login can be guessed from its hash.
   */
  default Optional<ByteBuffer> body() {
    return Optional.empty();
  }

  /**
   * Tells whether what the effect does is checked. It is false for the launch of a harness whose
   * work can be neither gated nor audited, where there will be only the harness's own word.
   */
  default boolean isAudited() {
    return true;
  }

  /**
   * Returns why the provider raised a {@code SAFETY_CHECK}, in words that a page may have swayed.
   */
  default Optional<String> concern() {
    return Optional.empty();
  }

  /** Returns the batch that a {@code SAFETY_CHECK} holds back. */
  default List<Action> heldActions() {
    return List.of();
  }

  /** Replaces the run's named secrets by their placeholders, in text that is to be shown. */
  default String hideSecrets(String text) {
    return text;
  }
}
