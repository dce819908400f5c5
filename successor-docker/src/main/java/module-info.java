import org.jspecify.annotations.NullMarked;

/** Chromium in a container with no network. */
@NullMarked
module dev.successor.docker {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires com.github.dockerjava.api;
  requires com.github.dockerjava.core;
  requires com.github.dockerjava.transport;
  requires com.github.dockerjava.transport.zerodep;
  requires dev.successor.browser;
  requires org.slf4j;

  // docker-java's jars are automatic modules, which cannot ask for what they need themselves.
  requires com.google.common;
  requires jdk.net;
  requires org.apache.commons.io;
  requires org.apache.commons.lang3;
  requires org.bouncycastle.pkix;
  requires org.bouncycastle.provider;

  exports dev.successor.docker;
}
