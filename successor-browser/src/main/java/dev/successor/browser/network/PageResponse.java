package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer to a request, whose body may still be arriving. A refusal is an answer too. */
public final class PageResponse implements AutoCloseable {
  private final int status;
  private final List<Header> headers;
  private final Body body;
  private final @Nullable String refusal;
  private final @Nullable String advice;

  private PageResponse(
      int status,
      List<Header> headers,
      Body body,
      @Nullable String refusal,
      @Nullable String advice) {
    this.status = status;
    this.headers = List.copyOf(headers);
    this.body = body;
    this.refusal = refusal;
    this.advice = advice;
  }

  static PageResponse of(int status, List<Header> headers, Body body) {
    return new PageResponse(status, headers, body, null, null);
  }

  static PageResponse empty(int status, Header... headers) {
    return of(status, List.of(headers), Body.EMPTY);
  }

  static PageResponse refused(int status, String reason) {
    return new PageResponse(
        status, List.of(new Header("Content-Type", "text/plain")), Body.EMPTY, reason, null);
  }

  /** Returns the answer to a request that a rule or a limit forbids. */
  public static PageResponse forbidden(String reason) {
    return Refusal.forbidden(reason).toResponse();
  }

  /** Returns a page of plain text, to show in place of one that is refused. */
  public static PageResponse notice(String text) {
    return of(
        403,
        List.of(new Header("Content-Type", "text/plain; charset=utf-8")),
        Body.of(text.getBytes(UTF_8)));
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

  /** Returns the body, which is valid until this is closed. */
  public Body body() {
    return body;
  }

  /** Returns why the request was refused or failed, if it was. The router has recorded that. */
  public Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  /** Returns how the host could lend the site differently, where that may have caused an error. */
  public Optional<String> advice() {
    return Optional.ofNullable(advice);
  }

  @Override
  public void close() {
    body.close();
  }

  Optional<String> header(String name) {
    return Header.first(headers, name);
  }

  /** Returns its headers as those of an attachment, with no body. */
  public PageResponse asEmptyAttachment() {
    String disposition =
        header("Content-Disposition")
            .orElse("")
            .replaceFirst("(?i)^\\s*(inline|attachment)\\s*;?", "");
    List<Header> others = headers.stream().filter(each -> !each.is("Content-Disposition")).toList();
    return of(status, others, Body.EMPTY)
        .plusHeaders(List.of(new Header("Content-Disposition", "attachment;" + disposition)));
  }

  PageResponse withAdvice(String text) {
    return new PageResponse(status, headers, body, refusal, text);
  }

  PageResponse withHeaders(List<Header> replacement) {
    return new PageResponse(status, replacement, body, refusal, advice);
  }

  PageResponse plusHeaders(List<Header> more) {
    return withHeaders(Stream.concat(headers.stream(), more.stream()).toList());
  }
}
