package dev.successor.provider;

import static java.util.Objects.requireNonNull;

import dev.successor.api.SuccessorException;
import dev.successor.core.provider.Endpoint;
import dev.successor.core.provider.Vendor;
import dev.successor.internal.Require;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a run's key comes from. Only a loopback server may be called without one. */
@FunctionalInterface
interface KeySource {
  /** Finds the key for an endpoint, or refuses in words that never show it. */
  Optional<ApiKey> find(Endpoint endpoint, Function<String, @Nullable String> environment);

  /** Reads the vendor's variable for the vendor's own service, and for no other. */
  static KeySource byDefault(Vendor vendor) {
    return (endpoint, environment) -> {
      if (vendor.serves(endpoint)) {
        return variable(vendor.keyVariable()).find(endpoint, environment);
      }
      if (endpoint.origin().isLoopback()) {
        return Optional.empty();
      }
      throw Require.invalid(
          "name the variable that holds the key for %s (--key-env, or withKeyEnv); unless you name it, %s is sent only to %s"
              .formatted(endpoint.origin(), vendor.keyVariable(), vendor.endpoint().origin()));
    };
  }

  static KeySource variable(String name) {
    Require.that(
        name.matches("[A-Za-z_][A-Za-z0-9_]{0,79}"),
        "give the name of the variable that holds the key, as in OPENAI_API_KEY, and not the key");
    // Some keys would pass for a name, but none is written in capitals.
    String source = name.matches("[A-Z_][A-Z0-9_]*") ? name : "the named variable";
    return (endpoint, environment) -> checked(environment.apply(name), source, endpoint);
  }

  static KeySource host(Supplier<String> key) {
    requireNonNull(key, "key");
    return (endpoint, environment) -> checked(key.get(), "what the host supplied", endpoint);
  }

  private static Optional<ApiKey> checked(@Nullable String key, String source, Endpoint endpoint) {
    if (key != null && !key.isEmpty()) {
      return Optional.of(ApiKey.of(key, source));
    }
    if (endpoint.origin().isLoopback()) {
      return Optional.empty();
    }
    throw missing(source, endpoint);
  }

  private static SuccessorException missing(String source, Endpoint endpoint) {
    return Require.invalid(
        source + " is empty or not set; it must hold the key for " + endpoint.origin());
  }
}
