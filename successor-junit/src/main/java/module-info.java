import org.jspecify.annotations.NullMarked;

/** The JUnit 5 extension, assertions on outcomes, and record and replay. */
@NullMarked
module dev.successor.junit {
  requires transitive dev.successor.core;
  requires transitive dev.successor.testkit;
  requires transitive org.assertj.core;
  requires dev.successor.docker;

  exports dev.successor.junit;
}
