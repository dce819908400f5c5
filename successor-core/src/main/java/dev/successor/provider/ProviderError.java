package dev.successor.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.CallFailure;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Text;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An error that a provider reported, in any of the shapes that they use. */
final class ProviderError {
  private static final int MAX_DETAIL = 1000;
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}(\\.\\d{1,20})?");

  /** Providers answer these with 429 too, and only the body tells them from a rate limit. */
  private static final Set<String> SPENT =
      Set.of(
          "insufficient_quota",
          "credit_balance_exhausted",
          "organization_spend_limit_exceeded",
          "project_spend_limit_exceeded",
          "organization_usage_limit_exceeded",
          "enforced_spend_limit_reached");

  /** What may pass, when it comes inside a reply of status 200. */
  private static final Set<String> PASSING =
      Set.of("server_error", "rate_limit_exceeded", "overloaded_error", "rate_limit_error");

  private final int status;
  private final HttpHeaders headers;
  private final JsonNode error;

  private ProviderError(int status, HttpHeaders headers, JsonNode error) {
    this.status = status;
    this.headers = headers;
    this.error = error;
  }

  /** Returns the error in a reply, if it is anything but an object with status 200 and none. */
  static Optional<ProviderError> in(int status, HttpHeaders headers, JsonNode json) {
    // Some servers wrap an error in a list, and some send one with status 200.
    JsonNode body = json.isArray() ? json.path(0) : json;
    if (status == 200 && json.isObject() && !body.hasNonNull("error")) {
      return Optional.empty();
    }
    return Optional.of(
        new ProviderError(status, headers, body.hasNonNull("error") ? body.path("error") : body));
  }

  boolean needsReview() {
    return names().contains("misalignment_policy_violation");
  }

  /** Returns the provider's message and its names for the error, or else the start of the body. */
  String detail(String body) {
    String message = Wire.scalar(error.isObject() ? error.path("message") : error);
    if (message.isEmpty()) {
      return body.isBlank() ? "no message" : Text.bounded(body.strip(), MAX_DETAIL);
    }
    String names = Text.bounded(String.join(", ", names()), MAX_DETAIL);
    return Text.bounded(message, MAX_DETAIL) + (names.isEmpty() ? "" : " (" + names + ")");
  }

  CallFailure failure() {
    if (isSpent() || needsReview() || !mayPass()) {
      return CallFailure.permanent();
    }
    return delay().map(CallFailure.temporary()::withRetryAfter).orElse(CallFailure.temporary());
  }

  private boolean isSpent() {
    return names().stream().anyMatch(SPENT::contains)
        || quotas().anyMatch(quota -> quota.contains("PerDay") || quota.contains("Daily"));
  }

  private boolean mayPass() {
    Optional<String> told =
        headers.firstValue("x-should-retry").filter(it -> it.matches("true|false"));
    if (told.isPresent()) {
      return Boolean.parseBoolean(told.get());
    }
    return status == 200
        ? mayPass(error.path("code").asInt()) || names().stream().anyMatch(PASSING::contains)
        : mayPass(status);
  }

  private static boolean mayPass(int status) {
    return status == 408 || status == 409 || status == 429 || status / 100 == 5;
  }

  private Optional<Duration> delay() {
    Optional<String> retryAfter = headers.firstValue("retry-after");
    return headers
        .firstValue("retry-after-ms")
        .flatMap(millis -> duration(millis, 1))
        .or(() -> retryAfter.flatMap(seconds -> duration(seconds, 1000)))
        .or(() -> retryAfter.flatMap(ProviderError::date).map(this::until))
        .or(
            () ->
                error.path("details").findValuesAsText("retryDelay").stream()
                    .findFirst()
                    .flatMap(seconds -> duration(seconds.replaceFirst("s$", ""), 1000)));
  }

  /** Counts by the server's own clock where it gives one, since ours may differ. */
  private Duration until(Instant then) {
    Instant now = headers.firstValue("date").flatMap(ProviderError::date).orElseGet(Instant::now);
    return then.isAfter(now) ? Duration.between(now, then) : Duration.ZERO;
  }

  private static Optional<Duration> duration(String number, int millisEach) {
    return Optional.of(number)
        .filter(NUMBER.asMatchPredicate())
        .map(it -> Duration.ofMillis((long) Math.ceil(Double.parseDouble(it) * millisEach)));
  }

  private static Optional<Instant> date(String text) {
    try {
      return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private List<String> names() {
    return Stream.concat(
            Stream.of("/code", "/type", "/status", "/details/error_code")
                .map(place -> Wire.scalar(error.at(place))),
            quotas())
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  private Stream<String> quotas() {
    return error.path("details").findValuesAsText("quotaId").stream();
  }
}
