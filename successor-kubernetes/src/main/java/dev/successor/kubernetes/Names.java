package dev.successor.kubernetes;

import dev.successor.internal.Require;
import dev.successor.internal.Text;

/** Kubernetes' rules for names, so that a mistake shows where it is made and reaches no URL. */
final class Names {
  static final String NAMESPACE = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?";

  private static final String OBJECT = "[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?";
  private static final String WORD = "[a-zA-Z0-9](?:[a-zA-Z0-9._-]{0,61}[a-zA-Z0-9])?";
  private static final String WORD_RULE = "up to 63 letters and digits, with . _ or - inside";

  private Names() {}

  static String namespace(String name) {
    return check(
        "the namespace", name, NAMESPACE, "up to 63 lowercase letters and digits, with - inside");
  }

  static String object(String what, String name) {
    return check(what, name, OBJECT, "up to 253 lowercase letters and digits, with . or - inside");
  }

  static String key(String what, String key) {
    return check(what, key, "(?:" + OBJECT + "/)?" + WORD, "an optional DOMAIN/ and " + WORD_RULE);
  }

  static String value(String what, String value) {
    return check(what, value, "(?:" + WORD + ")?", WORD_RULE);
  }

  static String image(String image) {
    return check(
        "a pod's image",
        image,
        "[a-zA-Z0-9][a-zA-Z0-9./:_-]{0,400}@sha256:[0-9a-f]{64}",
        "NAME@sha256: and 64 hex digits, as its registry has it, never a tag or a local ID");
  }

  private static String check(String what, String text, String pattern, String rule) {
    Require.that(text.matches(pattern), what + " must be " + rule + ", but is " + Text.quote(text));
    return text;
  }
}
