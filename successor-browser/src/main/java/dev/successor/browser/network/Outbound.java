package dev.successor.browser.network;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A request that the JVM is about to send.
 *
 * @param headers all headers but {@code Host} and those that frame the message
 */
record Outbound(
    String method, Url url, AddressRule rule, List<Header> headers, Optional<byte[]> body) {
  private static final List<Header> ANONYMOUS =
      List.of(
          new Header("User-Agent", "Successor"),
          new Header("Accept", "*/*"),
          new Header("Accept-Encoding", "gzip"));

  /** Returns this request with one more header. */
  Outbound plus(Header header) {
    return new Outbound(
        method, url, rule, Stream.concat(headers.stream(), Stream.of(header)).toList(), body);
  }

  /** Returns a read of a public address. It has no way to carry a page's headers or body. */
  static Outbound anonymous(String method, Url url) {
    return new Outbound(method, url, AddressRule.PUBLIC, ANONYMOUS, Optional.empty());
  }
}
