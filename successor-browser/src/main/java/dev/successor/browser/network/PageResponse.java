package dev.successor.browser.network;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The whole answer to a request, ready for the browser. A refusal is an answer too. */
public final class PageResponse {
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

  static PageResponse refused(int status, String reason) {
    var headers = List.of(new Header("Content-Type", "text/plain"));
    return new PageResponse(status, headers, new byte[0], reason);
  }

  /** Returns the HTTP status. */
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
}
