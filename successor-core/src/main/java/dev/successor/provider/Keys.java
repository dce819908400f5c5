package dev.successor.provider;

import dev.successor.internal.Text;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** All that one request carried and that must not be repeated, whatever the server says back. */
record Keys(List<ApiKey> all) {
  static final Keys NONE = new Keys(List.of());

  Keys and(ApiKey key) {
    return and(new Keys(List.of(key)));
  }

  Keys and(Keys more) {
    return new Keys(Stream.concat(all.stream(), more.all.stream()).toList());
  }

  String removeFromReply(String reply) {
    return remove(reply, ApiKey::removeFromReply);
  }

  /** Returns what a server said as one bounded line, with no key whole or in part. */
  String printable(String said) {
    return remove(Text.oneLine(Text.bounded(said, 4000)), ApiKey::removeFromMessage);
  }

  private String remove(String text, BiFunction<ApiKey, String, String> removal) {
    String rest = text;
    for (ApiKey key : all) {
      rest = removal.apply(key, rest);
    }
    return rest;
  }
}
