package dev.successor.cli;

import dev.successor.provider.Network;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how calls reach a model. */
final class NetworkOptions {
  private static final String REFUSED_TUNNEL_LOGINS = "jdk.http.auth.tunneling.disabledSchemes";

  @Option(
      names = "--proxy",
      paramLabel = "URL",
      description = "The HTTP proxy for calls to the model, or none (default: the JVM's settings).")
  private @Nullable String proxy;

  @Option(
      names = "--proxy-login-env",
      paramLabel = "NAME",
      description = "The variable that holds the proxy's user:password.")
  private @Nullable String loginEnv;

  @Option(
      names = "--trust-store",
      paramLabel = "FILE",
      description = "The certificates that may vouch for the model's server, in PEM or DER.")
  private @Nullable Path trustStore;

  @Option(
      names = "--trust-store-password-env",
      paramLabel = "NAME",
      description = "Reads that file as PKCS #12 or JKS, with the password in this variable.")
  private @Nullable String passwordEnv;

  Network network(Invocation invocation) {
    Network network =
        proxy == null
            ? Network.jvm()
            : proxy.equals("none") ? Network.direct() : Network.proxy(proxy);
    // The JDK withholds a Basic login from a tunnel. Here one is only ever sent because it was
    // given.
    if (loginEnv != null || (proxy != null && proxy.contains("@"))) {
      System.getProperties().putIfAbsent(REFUSED_TUNNEL_LOGINS, "");
    }
    String login = loginEnv;
    if (login != null) {
      network = network.withProxyLogin(() -> value("--proxy-login-env", login, invocation));
    }
    if (trustStore == null) {
      if (passwordEnv != null) {
        throw Invocation.invalid("--trust-store-password-env needs --trust-store");
      }
      return network;
    }
    return passwordEnv == null
        ? network.withTrustedCertificates(trustStore)
        : network.withTrustStore(
            keyStore(trustStore, value("--trust-store-password-env", passwordEnv, invocation)));
  }

  private static KeyStore keyStore(Path file, String password) {
    try {
      return KeyStore.getInstance(file.toFile(), password.toCharArray());
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw Invocation.invalid(file + ": cannot be read as PKCS #12 or JKS: " + e.getMessage());
    }
  }

  /** The name is not quoted, in case the secret was given in its place. */
  private static String value(String flag, String name, Invocation invocation) {
    return invocation
        .variable(name)
        .orElseThrow(
            () -> Invocation.invalid("the variable that " + flag + " names is empty or not set"));
  }
}
