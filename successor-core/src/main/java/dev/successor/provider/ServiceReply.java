package dev.successor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.CallFailure;
import dev.successor.core.provider.ReportedUsage;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Advice;
import dev.successor.spi.Answers;
import dev.successor.spi.Usage;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a provider sent back, whether an answer or an error. Immutable. */
public final class ServiceReply {
  private static final List<String> REQUEST_IDS =
      List.of("x-request-id", "request-id", "apim-request-id", "x-amzn-requestid");

  private final Destination from;
  private final int status;
  private final HttpHeaders headers;
  private final String body;
  private final JsonNode json;
  private final Keys keys;
  private final boolean authenticated;

  ServiceReply(Destination from, HttpResponse<byte[]> response, Keys keys, boolean authenticated) {
    this.from = from;
    this.status = response.statusCode();
    this.headers = response.headers();
    // A proxy's refusal to open a tunnel comes with no body.
    this.body =
        keys.removeFromReply(new String(requireNonNullElse(response.body(), new byte[0]), UTF_8));
    this.json = Wire.read(body);
    this.keys = keys;
    this.authenticated = authenticated;
  }

  static Optional<String> requestIdIn(HttpHeaders headers, Keys keys) {
    return REQUEST_IDS.stream()
        .flatMap(name -> headers.firstValue(name).stream())
        .findFirst()
        .map(keys::printable);
  }

  /** Returns the HTTP status. */
  public int status() {
    return status;
  }

  /** Returns the body, with any key of 16 characters or more replaced by {@code [key]}. */
  public String body() {
    return body;
  }

  /** Returns the provider's ID for the request, from a header or Gemini's {@code responseId}. */
  public Optional<String> requestId() {
    return requestIdIn(headers, keys)
        .or(() -> Optional.ofNullable(json.path("responseId").textValue()).map(keys::printable));
  }

  /** Returns the tokens that the body reports, unless they are missing or are not counts. */
  public Optional<Usage> usage(UsageFormat format) {
    return switch (format) {
      case RESPONSES -> ReportedUsage.read(json, "input_tokens", "output_tokens");
      case CHAT_COMPLETIONS -> ReportedUsage.read(json, "prompt_tokens", "completion_tokens");
      case MESSAGES -> ReportedUsage.ofMessage(json);
      case GEMINI -> ReportedUsage.ofGemini(json);
    };
  }

  /**
   * Returns the advice that the reply amounts to, with its usage and request ID and with no key. An
   * error becomes failed advice, whose {@link CallFailure} says whether and when to try again.
   *
   * @param answer reads the body, and is called only if it is a JSON object with no error
   */
  public Advice advice(Optional<Usage> usage, Supplier<Advice> answer) {
    Advice advice = error().map(this::advice).orElseGet(() -> withoutKeys(answer.get()));
    Advice metered = usage.map(advice::withUsage).orElse(advice);
    return advice.requestId().or(this::requestId).map(metered::withRequestId).orElse(metered);
  }

  /** Is like {@link #advice} for a decider. */
  public Answers answers(Optional<Usage> usage, Supplier<Answers> answer) {
    Answers read =
        error()
            .map(error -> Answers.failed(message(error), failure(error)))
            .orElseGet(() -> withoutKeys(answer.get()));
    Answers metered = usage.map(read::withUsage).orElse(read);
    return read.requestId().or(this::requestId).map(metered::withRequestId).orElse(metered);
  }

  private Optional<ProviderError> error() {
    return ProviderError.in(status, headers, json);
  }

  private Advice advice(ProviderError error) {
    return error.needsReview()
        ? Advice.review(message(error))
        : Advice.failed(message(error), failure(error));
  }

  private CallFailure failure(ProviderError error) {
    CallFailure failure = requestId().map(error.failure()::withRequestId).orElse(error.failure());
    return status == 407 || from.endpoint().waives(status) ? failure.asUnbilled() : failure;
  }

  private String message(ProviderError error) {
    return from + " answered HTTP " + status + hint() + ": " + keys.printable(error.detail(body));
  }

  private String hint() {
    if (status == 200 && !json.isObject()) {
      return " with no well-formed JSON object";
    }
    if (status / 100 == 3) {
      return ", a redirect, which is never followed";
    }
    if (status == 407) {
      return ", so the proxy wants a login, or another; for HTTPS a JVM sends one only if started"
          + " with -Djdk.http.auth.tunneling.disabledSchemes=, as the command line is";
    }
    return !authenticated && (status == 401 || status == 403)
        ? " to a request with no key (name its variable with --key-env, or withKeyEnv)"
        : "";
  }

  /** Only a failure or a review quotes the server. The rest is the model's, which sees no key. */
  private Advice withoutKeys(Advice advice) {
    String printable = keys.printable(advice.text());
    return switch (advice.kind()) {
      case ACT, DONE, MALFORMED -> advice;
      case REVIEW -> Advice.review(printable, advice.heldActions());
      case FAILED -> Advice.failed(printable, advice.callFailure().orElse(CallFailure.permanent()));
    };
  }

  private Answers withoutKeys(Answers answers) {
    Answers printable =
        answers
            .failure()
            .map(keys::printable)
            .map(it -> Answers.failed(it, answers.callFailure().orElse(CallFailure.permanent())))
            .orElse(answers);
    return answers.requestId().map(keys::printable).map(printable::withRequestId).orElse(printable);
  }
}
