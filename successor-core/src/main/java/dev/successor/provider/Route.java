package dev.successor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import java.net.http.HttpClient;
import java.util.Base64;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Network}'s way to one endpoint, fixed so that what is bound is what is used. */
record Route(
    @Nullable HttpProxy proxy,
    @Nullable Supplier<String> login,
    @Nullable TrustStore trust,
    @Nullable HostClient client) {

  record HostClient(String name, HttpClient http) {
    HostClient {
      Require.nonBlank("the client's name", name, 160);
      Require.that(
          http.followRedirects() == HttpClient.Redirect.NEVER,
          "the HttpClient must follow no redirect, which would carry the key elsewhere");
    }
  }

  /** Adds what a permit binds, which for a direct route is nothing. */
  void bindIn(JsonObject.Builder settings) {
    if (proxy != null) {
      settings.put("proxy", proxy.toString());
    }
    if (trust != null) {
      settings.put("trust_store_sha256", trust.digest());
    }
    if (client != null) {
      settings.put("http_client", client.name());
    }
  }

  /** Returns the header that logs in to the proxy, if there is one to send. */
  Credentials.Proof proxyLogin() {
    if (proxy == null || login == null) {
      return Credentials.Proof.NONE;
    }
    String given = requireNonNullElse(login.get(), "");
    Require.that(
        given.matches("[^:\\p{Cc}]{1,1000}:\\P{Cc}{0,4000}"),
        "the proxy's login must be user:password, on one line");
    String encoded = Base64.getEncoder().encodeToString(given.getBytes(UTF_8));
    Keys keys =
        Keys.NONE.and(ApiKey.password(encoded)).and(ApiKey.password(given.split(":", 2)[1]));
    return new Credentials.Proof(Map.of("Proxy-Authorization", "Basic " + encoded), keys);
  }

  /** Returns words for a message about a call that took this route. */
  String describe() {
    return proxy == null ? "" : " (through the proxy " + proxy + ")";
  }
}
