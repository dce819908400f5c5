package dev.successor.api;

import dev.successor.internal.Require;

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

  private Secret(String name, Origin origin, String value) {
    this.name = name;
    this.origin = origin;
    this.value = value;
  }

  /**
   * Names a value of 4 to 4,000 characters for one origin. Shorter values would be mistaken for
   * ordinary text when a page's words are scrubbed of them.
   */
  public static Secret of(String name, String origin, String value) {
    Require.that(
        name.matches("[A-Za-z][A-Za-z0-9_-]{0,63}"),
        "a secret's name must be a letter, then up to 63 letters, digits, _ or -");
    return new Secret(name, Origin.parse(origin), Require.text("secret " + name, value, 4, 4000));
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
   * Returns the value. Only an actuator sending keys, or code scrubbing text, has reason to ask.
   */
  public String exposeValue() {
    return value;
  }

  /** Returns the placeholder, never the value. */
  @Override
  public String toString() {
    return placeholder();
  }
}
