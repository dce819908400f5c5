package dev.successor.api;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the record says of one effect, with secrets and typed passwords hidden. Successor implements
 * this, and may add methods.
 */
public interface EffectRecord {
  /** What sort of effect it is. Later releases may add kinds. */
  enum Kind {
    /** A call to the model. */
    PROVIDER_CALL,
    /** An action on the computer. */
    ACTION,
    /** A request that may change a site. */
    SITE_WRITE,
    /** The launch of a harness. */
    HARNESS_LAUNCH,
    /**
     * The opening of a WebSocket to a site. It is done once the site has answered the handshake.
     */
    SITE_SOCKET,
    /** Consent to a batch that the provider held back. */
    SAFETY_CHECK,
    /** The keeping of a download. */
    DOWNLOAD
  }

  /** What became of it. */
  enum Status {
    /** It happened, and its result was seen. A site may still have answered with an error. */
    DONE,
    /** It certainly did not happen. */
    NOT_RUN,
    /** It was reserved and has no result, so it may have happened. */
    UNKNOWN
  }

  /** Returns the run's UUID. */
  String runId();

  /** Returns the ID by which the authority and the run's events know it. */
  String id();

  /** Returns what sort of effect it is. */
  Kind kind();

  /** Returns what is known to have become of it. */
  Status status();

  /** Returns what an {@code ACTION} was. */
  Optional<Action> action();

  /** Returns the role of what an {@code ACTION} was aimed at, such as {@code button}. */
  Optional<String> targetRole();

  /** Returns the name of what an {@code ACTION} was aimed at. The page chose it. */
  Optional<String> targetName();

  /** Returns the HTTP method of a {@code SITE_WRITE} or a {@code SITE_SOCKET}. */
  Optional<String> method();

  /**
   * Returns the URL of a {@code SITE_WRITE}, a {@code SITE_SOCKET} or a {@code DOWNLOAD}. A very
   * long one is cut, and says so.
   */
  Optional<String> url();

  /**
   * Returns the status with which the site answered a {@code SITE_WRITE} or a {@code SITE_SOCKET}.
   */
  OptionalInt httpStatus();

  /** Returns the tokens that this effect used, if the provider reported any. */
  Optional<TokenUsage> usage();

  /** Returns why it did not happen or has no result, if the record says. */
  Optional<String> reason();

  /** Returns the grounds of the authority's answer, such as who approved. */
  Optional<JsonObject> evidence();

  /** Returns one line for a person, safe to print on a terminal. It never holds typed text. */
  @Override
  String toString();
}
