package dev.successor.provider;

import static java.util.Objects.requireNonNullElse;

import dev.successor.internal.Require;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A provider's key, fit for a header, which can take itself out of what the provider says. */
final class ApiKey {
  private static final String HIDDEN = "[key]";
  private static final int SHORTEST_SECRET = 4;
  private static final int SHORTEST_FRAGMENT = 8;
  private static final int SHORTEST_REAL_KEY = 16;

  // Providers quote a wrong key with its middle starred out, which still shows both ends.
  private static final Pattern STARRED = Pattern.compile("(?<![\\w-])[\\w-]*+\\*{3,}+[\\w-]*+");

  private final String value;

  private ApiKey(String value) {
    this.value = value;
  }

  /** Checks a key now, since the HTTP client would refuse a bad header by quoting it. */
  static ApiKey of(@Nullable String given, String source) {
    String value = requireNonNullElse(given, "");
    Require.that(
        value.matches("[!-~]{1,16384}"),
        source
            + " is not a key: a key is up to 16,384 printable ASCII characters; look for a space"
            + " or a line break at its end");
    return new ApiKey(value);
  }

  /** Checks the value of a header that a signer added, which may hold spaces. */
  static ApiKey signature(String value) {
    Require.that(
        value.matches("[ -~]{1,16384}"),
        "a signer's header must be up to 16,384 printable ASCII characters");
    return new ApiKey(value);
  }

  /** Takes a secret that is never itself a header. */
  static ApiKey password(String value) {
    return new ApiKey(value);
  }

  String expose() {
    return value;
  }

  /**
   * Takes the key out of a whole reply. Local servers are given words such as "none" for a key, and
   * those are left alone, because a model may mean to type them.
   */
  String removeFromReply(String reply) {
    return value.length() < SHORTEST_REAL_KEY ? reply : reply.replace(value, HIDDEN);
  }

  /** Takes the key out of a short message, be it whole, cut short or partly starred out. */
  String removeFromMessage(String message) {
    if (value.length() < SHORTEST_SECRET) {
      return message;
    }
    int width = Math.min(SHORTEST_FRAGMENT, value.length());
    var secret = new BitSet();
    for (int start = 0; start + width <= message.length(); start++) {
      if (value.contains(message.substring(start, start + width))) {
        secret.set(start, start + width);
      }
    }
    STARRED.matcher(message).results().forEach(match -> secret.set(match.start(), match.end()));
    var result = new StringBuilder();
    int end = 0;
    for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(end)) {
      result.append(message, end, start).append(HIDDEN);
      end = secret.nextClearBit(start);
    }
    return result.append(message, end, message.length()).toString();
  }

  @Override
  public String toString() {
    return HIDDEN;
  }
}
