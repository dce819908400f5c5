import org.jspecify.annotations.NullMarked;

/** Labelled test doubles, and a contract test for each of Successor's SPIs. */
@NullMarked
module dev.successor.testkit {
  requires transitive dev.successor.api;
  requires transitive org.junit.jupiter.api;
  requires jdk.httpserver;
  requires org.assertj.core;
  requires org.bouncycastle.provider;

  exports dev.successor.testkit;

  opens dev.successor.testkit to
      org.junit.platform.commons;
}
