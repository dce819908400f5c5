package dev.successor.browser.network;

import java.util.ArrayList;
import java.util.List;

/** Lets a page read answers from another origin, where no server is there to say so. */
final class Cors {
  private Cors() {}

  /** Returns the headers that show an answer to the page that asked. */
  static List<Header> grant(PageRequest request) {
    return request
        .header("Origin")
        .map(
            origin ->
                List.of(
                    new Header("Access-Control-Allow-Origin", origin),
                    new Header("Access-Control-Allow-Credentials", "true"),
                    new Header("Vary", "Origin")))
        .orElse(List.of());
  }

  /**
   * Agrees to any preflight. That reaches nothing, and brings the request itself to the router, to
   * be answered or refused under its real method.
   */
  static PageResponse agree(PageRequest preflight) {
    List<Header> headers = new ArrayList<>(grant(preflight));
    preflight
        .header("Access-Control-Request-Method")
        .ifPresent(method -> headers.add(new Header("Access-Control-Allow-Methods", method)));
    preflight
        .header("Access-Control-Request-Headers")
        .ifPresent(names -> headers.add(new Header("Access-Control-Allow-Headers", names)));
    return PageResponse.empty(204).withHeaders(headers);
  }
}
