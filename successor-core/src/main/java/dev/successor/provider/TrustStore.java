package dev.successor.provider;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.successor.core.storage.FileErrors;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The certificates that a host trusts to vouch for a model's server. Immutable. */
final class TrustStore {
  private static final int MAX_FILE_BYTES = 10_000_000;
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*+(?:-----END CERTIFICATE-----)?");

  /** By digest, so that neither their order nor their names change what a permit binds. */
  private final SortedMap<String, Certificate> certificates = new TreeMap<>();

  private TrustStore(Collection<? extends Certificate> all) throws CertificateException {
    for (Certificate certificate : all) {
      certificates.put(Sha256.of(certificate.getEncoded()), certificate);
    }
  }

  static TrustStore of(KeyStore store) {
    try {
      List<Certificate> all = new ArrayList<>();
      for (String alias : Collections.list(store.aliases())) {
        Optional.ofNullable(store.getCertificate(alias)).ifPresent(all::add);
      }
      Require.that(!all.isEmpty(), "the trust store holds no certificate; was its password given?");
      return new TrustStore(all);
    } catch (GeneralSecurityException e) {
      throw Require.invalid("the trust store cannot be read: " + e.getMessage());
    }
  }

  static TrustStore read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      Require.that(bytes.length <= MAX_FILE_BYTES, file + ": more than 10,000,000 bytes");
      var all =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(certificatesIn(bytes)));
      if (all.isEmpty()) {
        throw new CertificateException();
      }
      return new TrustStore(all);
    } catch (IOException e) {
      throw Require.invalid(file + ": " + FileErrors.reason(e));
    } catch (CertificateException e) {
      throw Require.invalid(
          file + ": not whole certificates in DER, or in PEM saved as ASCII or UTF-8");
    }
  }

  /** The JDK's reader silently skips a block that does not start its line, as after a BOM. */
  private static byte[] certificatesIn(byte[] file) {
    String blocks =
        PEM.matcher(new String(file, ISO_8859_1))
            .results()
            .map(block -> block.group() + "\n")
            .collect(joining());
    return blocks.isEmpty() ? file : blocks.getBytes(ISO_8859_1);
  }

  String digest() {
    return Sha256.of(String.join("", certificates.keySet()));
  }

  SSLContext context() {
    try {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Map.Entry<String, Certificate> entry : certificates.entrySet()) {
        store.setCertificateEntry(entry.getKey(), entry.getValue());
      }
      var managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      managers.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, managers.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw Require.invalid("the trusted certificates cannot be used: " + e.getMessage());
    }
  }
}
