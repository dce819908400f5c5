import org.jspecify.annotations.NullMarked;

/** Chromium in a Kubernetes pod with no network. */
@NullMarked
module dev.successor.kubernetes {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires dev.successor.browser;
  requires io.fabric8.kubernetes.client.jdkhttp;
  requires kubernetes.client.api;
  requires kubernetes.model.core;

  // fabric8's jars are automatic modules, which cannot ask for what they need themselves.
  requires java.net.http;
  requires org.bouncycastle.pkix;
  requires org.bouncycastle.provider;
  requires org.slf4j;
  requires org.snakeyaml.engine;
  requires tools.jackson.databind;
  requires tools.jackson.dataformat.yaml;

  exports dev.successor.kubernetes;
}
