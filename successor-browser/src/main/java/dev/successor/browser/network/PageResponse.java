package dev.successor.browser.network;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole answer to a request, ready for the browser. A refusal is an answer too. */
public final class PageResponse {
  private static final byte[] NO_BODY = {};

  private final int status;
  private final List<Header> headers;
  private final byte[] body;
  private final @Nullable String refusal;

  private PageResponse(int status, List<Header> headers, byte[] body, @Nullable String refusal) {
    this.status = status;
    this.headers = List.copyOf(headers);
    this.body = body;
    this.refusal = refusal;
  }

  static PageResponse of(int status, List<Header> headers, byte[] body) {
    return new PageResponse(status, headers, body, null);
  }

  static PageResponse empty(int status, Header... headers) {
    return of(status, List.of(headers), NO_BODY);
  }

  static PageResponse refused(int status, String reason) {
    return new PageResponse(
        status, List.of(new Header("Content-Type", "text/plain")), NO_BODY, reason);
  }

  /**
   * Returns the HTTP status. With a {@link #refusal} it is 403 if a rule kept the request from
   * having any effect, and 502 if an exchange failed, which for a write may have had one.
   */
  public int status() {
    return status;
  }

  /** Returns the headers, which describe the body as it is here: whole and not compressed. */
  public List<Header> headers() {
    return headers;
  }

  /** Returns the body itself, not a copy, since it may be many megabytes. */
  public byte[] body() {
    return body;
  }

  /** Returns why the request was refused or failed, if it was. The router has recorded that. */
  public Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  Optional<String> header(String name) {
    return Header.first(headers, name);
  }

  PageResponse withHeaders(List<Header> replacement) {
    return new PageResponse(status, replacement, body, refusal);
  }

  PageResponse plusHeaders(List<Header> more) {
    return withHeaders(Stream.concat(headers.stream(), more.stream()).toList());
  }
}
