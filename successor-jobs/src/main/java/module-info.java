import org.jspecify.annotations.NullMarked;

/** Supplier comparisons for Jobs v0, built on Successor's exported API alone. */
@NullMarked
module dev.successor.jobs {
  requires transitive dev.successor.core;
  requires dev.successor.docker;
  requires dev.successor.provider.responses;
  requires dev.successor.provider.visionjson;
  requires java.net.http;
  requires jdk.httpserver;
  requires org.bouncycastle.provider;
  requires org.slf4j;

  exports dev.successor.jobs;
}
