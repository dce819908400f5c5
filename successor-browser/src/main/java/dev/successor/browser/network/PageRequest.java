package dev.successor.browser.network;

import java.util.List;
import java.util.Optional;

/**
 * A request as the browser would have sent it. All of it is untrusted.
 *
 * @param headers the headers, with {@code Cookie} if the browser has cookies for the URL
 * @param body the body, of no bytes if the request has none; empty if there is one that the browser
 *     could not hand over, for which the request is refused
 */
public record PageRequest(String method, String url, List<Header> headers, Optional<byte[]> body) {
  /** Copies the headers. */
  public PageRequest {
    headers = List.copyOf(headers);
  }

  Optional<String> header(String name) {
    return Header.first(headers, name);
  }

  boolean isRead() {
    return method.equals("GET") || method.equals("HEAD");
  }

  /** Tells whether the browser is asking leave to send a request to another origin. */
  boolean isPreflight() {
    return method.equals("OPTIONS") && header("Access-Control-Request-Method").isPresent();
  }

  boolean accepts(String mediaType) {
    return header("Accept").filter(types -> types.startsWith(mediaType)).isPresent();
  }
}
