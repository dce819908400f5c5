package dev.successor.core.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import dev.successor.spi.Usage;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a provider sent back, whether an answer or an error. */
public final class Reply {
  private static final int MAX_DETAIL = 1000;

  private final URI url;
  private final int status;
  private final Optional<String> requestId;
  private final String text;
  private final JsonNode json;
  private final @Nullable ApiKey key;

  Reply(HttpResponse<?> head, String body, @Nullable ApiKey key) {
    this.url = head.uri();
    this.status = head.statusCode();
    this.requestId =
        Stream.of("x-request-id", "request-id", "apim-request-id")
            .flatMap(name -> head.headers().firstValue(name).stream())
            .findFirst();
    this.text = key == null ? body : key.removeFromReply(body);
    this.json = Wire.parse(text).orElse(MissingNode.getInstance());
    this.key = key;
  }

  /** Returns the body, or a missing node if it is not JSON. */
  public JsonNode json() {
    return json;
  }

  /**
   * Returns the advice that the reply amounts to, with its usage and request ID and with no key.
   *
   * @param answer reads the body, and is called only if the provider reported no error
   */
  public Advice advice(Optional<Usage> usage, Supplier<Advice> answer) {
    Advice advice = withoutKey(error().orElseGet(answer));
    Advice metered = usage.map(advice::withUsage).orElse(advice);
    return requestId().map(metered::withRequestId).orElse(metered);
  }

  /** Returns the error that the provider reported, if any, with no key. */
  public Optional<String> problem() {
    return error().map(advice -> printable(advice.text()));
  }

  /** Returns the provider's ID for the request, if a header gave one. */
  public Optional<String> requestId() {
    return requestId.map(this::printable);
  }

  private Optional<Advice> error() {
    // Some servers wrap an error in a list, and some send one with status 200.
    JsonNode body = json.isArray() ? json.path(0) : json;
    if (status == 200 && json.isObject() && !body.hasNonNull("error")) {
      return Optional.empty();
    }
    JsonNode error = body.hasNonNull("error") ? body.path("error") : body;
    String code = Wire.scalar(error.path("code"));
    String message = url + " answered HTTP " + status + hint() + ": " + detail(error, code);
    return Optional.of(
        code.equals("misalignment_policy_violation")
            ? Advice.review(message)
            : Advice.failed(message));
  }

  private String hint() {
    if (status == 200 && !json.isObject()) {
      return " with no well-formed JSON object";
    }
    if (status / 100 == 3) {
      return ", a redirect, which is never followed";
    }
    return key == null && (status == 401 || status == 403)
        ? " to a request with no key (name its variable with --key-env, or withKeyEnv)"
        : "";
  }

  private String detail(JsonNode error, String code) {
    String message = Wire.scalar(error.isObject() ? error.path("message") : error);
    if (message.isEmpty()) {
      return text.isBlank() ? "no message" : Text.bounded(text.strip(), MAX_DETAIL);
    }
    return Text.bounded(message, MAX_DETAIL) + (code.isEmpty() ? "" : " (" + code + ")");
  }

  private Advice withoutKey(Advice advice) {
    return switch (advice.kind()) {
      // These hold only the model's words, and the model never sees the key.
      case ACT, DONE, MALFORMED -> advice;
      case REVIEW -> Advice.review(printable(advice.text()));
      case FAILED -> Advice.failed(printable(advice.text()));
    };
  }

  private String printable(String said) {
    String line = Text.oneLine(Text.bounded(said, 4000));
    return key == null ? line : key.removeFromMessage(line);
  }
}
