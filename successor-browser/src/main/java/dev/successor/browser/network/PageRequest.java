package dev.successor.browser.network;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A request as the browser would have sent it. All of it is untrusted.
 *
 * @param headers the headers, with {@code Cookie} if the browser has cookies for the URL
 * @param body the body, of no bytes if the request has none; empty if there is one that the browser
 *     could not hand over, for which the request is refused
 * @param interest whether the page still wants the answer
 */
public record PageRequest(
    String method, String url, List<Header> headers, Optional<byte[]> body, Interest interest) {
  private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");
  // With one of these, some frameworks treat a GET as any method that it names.
  private static final List<String> METHOD_OVERRIDES =
      List.of("X-HTTP-Method", "X-HTTP-Method-Override", "X-Method-Override");

  /** Copies the headers. */
  public PageRequest {
    headers = List.copyOf(headers);
  }

  /** Makes a request that its page does not give up. */
  public PageRequest(String method, String url, List<Header> headers, Optional<byte[]> body) {
    this(method, url, headers, body, Interest.LASTING);
  }

  /** Returns this request from a page that may give it up. */
  public PageRequest wantedWhile(Interest interest) {
    return new PageRequest(method, url, headers, body, interest);
  }

  /** Returns this request with those of some headers that it lacks. */
  public PageRequest withDefaults(List<Header> defaults) {
    Stream<Header> lacking = defaults.stream().filter(each -> header(each.name()).isEmpty());
    return new PageRequest(
        method, url, Stream.concat(headers.stream(), lacking).toList(), body, interest);
  }

  /** Tells whether it may change a site, which is so unless it is plainly a read. */
  public boolean isWrite() {
    return !SAFE_METHODS.contains(method)
        || body.map(bytes -> bytes.length > 0).orElse(true)
        || METHOD_OVERRIDES.stream().anyMatch(name -> header(name).isPresent());
  }

  /** Returns the value of the first header with a name. */
  public Optional<String> header(String name) {
    return Header.first(headers, name);
  }

  boolean isGetOrHead() {
    return method.equals("GET") || method.equals("HEAD");
  }

  /** Tells whether the browser is asking leave to send a request to another origin. */
  boolean isPreflight() {
    return method.equals("OPTIONS") && header("Access-Control-Request-Method").isPresent();
  }

  /** Tells whether it asks leave for no more than a browser's own EventSource sends unasked. */
  boolean isPreflightToResumeEvents() {
    return isPreflight()
        && header("Access-Control-Request-Method").filter("GET"::equals).isPresent()
        && header("Access-Control-Request-Headers").filter("last-event-id"::equals).isPresent();
  }

  boolean accepts(String mediaType) {
    return header("Accept").filter(types -> types.startsWith(mediaType)).isPresent();
  }
}
