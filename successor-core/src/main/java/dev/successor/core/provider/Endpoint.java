package dev.successor.core.provider;

import dev.successor.api.Origin;
import dev.successor.internal.Require;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;

/** A provider's base URL: HTTPS or loopback, with no credentials, query or trailing slash. */
public final class Endpoint {
  private static final Pattern AZURE_HOST =
      Pattern.compile(".+\\.(openai|cognitiveservices|services\\.ai)\\.azure\\.(com|us|cn)");

  private static final Pattern OPENAI_ORIGIN =
      Pattern.compile("https://((us|eu|ae|mtls)\\.)?api\\.openai\\.com");

  private final String baseUrl;
  private final Origin origin;

  private Endpoint(String baseUrl, Origin origin) {
    this.baseUrl = baseUrl;
    this.origin = origin;
  }

  /** Reads a base URL. A refusal never quotes it, since it may be refused for holding a key. */
  public static Endpoint parse(String url) {
    Require.text("the base URL", url, 1, 2048);
    Origin origin =
        Origin.of(url)
            .filter(unused -> isCallable(url))
            .orElseThrow(
                () ->
                    Require.invalid(
                        "the base URL must be an absolute http or https URL with no user, password"
                            + " or space, as in https://api.openai.com/v1"));
    Require.that(
        !url.contains("?") && !url.contains("#"), "the base URL must have no query or fragment");
    Require.that(
        origin.scheme().equals("https") || origin.isLoopback(),
        "the base URL must use https, unless its host is localhost, 127.0.0.1 or [::1]");
    return new Endpoint(url.replaceFirst("/++$", ""), origin);
  }

  private static boolean isCallable(String url) {
    try {
      return new URI(url).getHost() != null;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  /** Returns the scheme, host and port. */
  public Origin origin() {
    return origin;
  }

  /** Tells whether the host is one of Azure's for hosted models. */
  public boolean isAzure() {
    return AZURE_HOST.matcher(origin.host()).matches();
  }

  /** Tells whether this is OpenAI's own service, in any of its regions. */
  public boolean isOpenAi() {
    return OPENAI_ORIGIN.matcher(origin.toString()).matches();
  }

  /** Tells whether a chat completion is capped by {@code max_completion_tokens} here. */
  public boolean takesCompletionTokens() {
    return isOpenAi() || isAzure();
  }

  /** Tells whether the provider is known not to charge for a request that it answers so. */
  public boolean waives(int status) {
    return switch (origin.toString()) {
      case "https://api.anthropic.com" -> status >= 400;
      case "https://generativelanguage.googleapis.com" -> status == 400 || status == 500;
      default -> isAzure() && status == 429;
    };
  }

  /** Returns the URL of a path under this one. */
  public URI resolve(String path) {
    return URI.create(baseUrl + path);
  }

  /** Returns the base URL as a permit binds it. */
  @Override
  public String toString() {
    return baseUrl;
  }
}
