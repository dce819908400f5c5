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
}
