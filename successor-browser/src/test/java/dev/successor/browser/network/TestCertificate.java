package dev.successor.browser.network;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A throwaway certificate for three names under {@code .test}, made once for each test JVM. */
final class TestCertificate {
  /** Presents the certificate, and trusts nothing else. */
  static final SSLContext CONTEXT = generate();

  private TestCertificate() {}

  private static SSLContext generate() {
    try {
      Path folder = Files.createTempDirectory("successor-certificate");
      Path file = folder.resolve("keys.p12");
      String options =
          "-J-XX:TieredStopAtLevel=1 -genkeypair -keyalg EC -storepass throwaway -dname CN=test"
              + " -ext san=dns:docs.test,dns:cdn.test,dns:xn--bcher-kva.test -keystore";
      List<String> command = new ArrayList<>(List.of(options.split(" ")));
      command.add(0, Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      command.add(file.toString());
      new ProcessBuilder(command).start().waitFor();
      char[] password = "throwaway".toCharArray();
      KeyStore store = KeyStore.getInstance(file.toFile(), password);
      Files.delete(file);
      Files.delete(folder);

      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password);
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException | InterruptedException e) {
      throw new IllegalStateException("keytool made no certificate", e);
    }
  }
}
