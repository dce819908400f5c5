package dev.successor.junit;

import dev.successor.spi.Actuator;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Where tests get their computers, and when those are cleared away. */
interface Computers {
  /** Asks for an actuator once for each test, and clears away before the test ends. */
  static Computers from(Supplier<Actuator> source) {
    return test -> source.get();
  }

  Actuator actuator(ExtensionContext test);

  /** Returns what clears away after a test that has passed. */
  default Executor cleaner(ExtensionContext test) {
    return Runnable::run;
  }
}
