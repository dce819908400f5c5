package dev.successor.kubernetes;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds a cluster and the way to sign in to it. */
final class Credentials {
  // What fabric8 assumes when it has found nothing.
  private static final String NOWHERE = "kubernetes.default.svc";

  private Credentials() {}

  /**
   * Returns a client, which has sent nothing yet.
   *
   * @param kubeconfig null for the one that kubectl would use, or else this pod's service account
   */
  static ApiServer load(@Nullable Path kubeconfig) {
    String source =
        kubeconfig == null
            ? String.join(" or ", Config.getKubeconfigFilenames())
            : kubeconfig.toString();
    if (kubeconfig != null && !Files.isRegularFile(kubeconfig)) {
      throw unknown("there is no file " + source);
    }
    Config config;
    URI address;
    try {
      config =
          kubeconfig == null
              ? Config.autoConfigure(null)
              : Config.fromKubeconfig(kubeconfig.toFile());
      address = URI.create(config.getMasterUrl());
    } catch (RuntimeException e) {
      // The parser's message quotes the file, which holds keys.
      throw unknown(source + " is not a valid kubeconfig; 'kubectl config view' shows why");
    }
    if (address.getHost() == null || (address.getHost().equals(NOWHERE) && !isNamed(config))) {
      throw unknown(
          "no current context in " + source + " names a server; set KUBECONFIG, or run in a pod");
    }
    return new ApiServer(address, client(config, source));
  }

  private static boolean isNamed(Config config) {
    return config.getCaCertFile() != null || config.getCaCertData() != null;
  }

  private static HttpClient client(Config config, String source) {
    // Its own retries would outlast a deadline, and could create a pod after its removal.
    config.setRequestRetryBackoffLimit(0);
    // JDK 17 fails the calls in flight when a server retires an HTTP/2 connection.
    config.setHttp2Disable(true);
    config.setUserAgent("successor");
    try {
      return new JdkHttpClientFactory().newBuilder(config).build();
    } catch (RuntimeException e) {
      throw unknown(
          "the certificates, key or proxy in " + source + " are unusable: " + ApiServer.reason(e));
    }
  }

  private static SuccessorException unknown(String problem) {
    return new SuccessorException(
        ErrorCode.COMPUTER_UNAVAILABLE, "cannot tell which cluster to use: " + problem);
  }
}
