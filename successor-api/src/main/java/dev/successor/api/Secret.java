package dev.successor.api;

import dev.successor.internal.OneTimeCodes;
import dev.successor.internal.Require;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A value that a model may type without seeing it. The model types the {@linkplain #placeholder()
 * placeholder}, which becomes the value only as the keys are sent, and only in a document of the
 * secret's origin. A permit binds the name and the origin.
 *
 * <p>Screenshots are not redacted: a secret typed into a field that shows its text is in the
 * picture.
 */
public final class Secret {
  private final String name;
  private final Origin origin;
  private final String value;
  private final @Nullable OneTimeCodes codes;

  private Secret(String name, Origin origin, String value, @Nullable OneTimeCodes codes) {
    this.codes = codes;
    this.name = name;
    this.origin = origin;
    this.value = value;
  }

  /**
   * Names a value of 4 to 4,000 characters for one origin. Shorter values would be mistaken for
   * ordinary text when a page's words are scrubbed of them.
   */
  public static Secret of(String name, String origin, String value) {
    requireName(name);
    return new Secret(
        name, Origin.parse(origin), Require.text("secret " + name, value, 4, 4000), null);
  }

  /**
   * Names the current one-time code (RFC 6238) of a seed, by this machine's clock. The seed is
   * never typed or stored.
   *
   * @param seed Base32 in any case, with or without spaces, for six digits every 30 seconds from
   *     SHA-1; or an {@code otpauth://totp/} URI, which may choose otherwise
   */
  public static Secret totp(String name, String origin, String seed) {
    requireName(name);
    var codes = new OneTimeCodes("the value for one-time code " + name, seed);
    return new Secret(name, Origin.parse(origin), codes.seed(), codes);
  }

  private static void requireName(String name) {
    Require.that(
        name.matches("[A-Za-z][A-Za-z0-9_-]{0,63}"),
        "a secret's name must be a letter, then up to 63 letters, digits, _ or -");
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /** Returns the only origin on which the value is typed. */
  public Origin origin() {
    return origin;
  }

  /** Returns what to type in place of the value: {@code {{secret:NAME}}}. */
  public String placeholder() {
    return "{{secret:" + name + "}}";
  }

  /**
   * Returns the value, or the current one-time code. Only an actuator sending keys, or code
   * scrubbing text, has reason to ask.
   */
  public String exposeValue() {
    return exposeValue(Instant.now());
  }

  /** Returns the value at a moment, which matters only to a one-time code. */
  public String exposeValue(Instant time) {
    return codes == null ? value : codes.at(time);
  }

  /** Returns the seed of a one-time code. Only code scrubbing text has reason to ask. */
  public Optional<String> exposeSeed() {
    return codes == null ? Optional.empty() : Optional.of(value);
  }

  /** Returns the placeholder, never the value. */
  @Override
  public String toString() {
    return placeholder();
  }
}
