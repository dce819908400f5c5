package dev.successor.junit;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.docker.DockerBrowser;
import dev.successor.docker.WarmBrowsers;
import dev.successor.spi.Actuator;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;
import org.opentest4j.TestAbortedException;

/**
 * Containers that are started before their tests and removed after them. All extensions of a suite
 * share them through JUnit's stores, which fail a class or the suite if they cannot be closed.
 *
 * @param skips whether a test is skipped, and not failed, for want of an engine or an image
 */
record WarmContainers(boolean skips) implements Computers {
  @Override
  public Actuator actuator(ExtensionContext test) {
    Supplier<Actuator> shared = () -> keptIn(test.getRoot(), WarmBrowsers.class, this::start);
    return skips ? orSkipping(shared) : shared.get();
  }

  @Override
  public Executor cleaner(ExtensionContext test) {
    ExtensionContext testClass = test;
    while (testClass.getTestMethod().isPresent()) {
      testClass = testClass.getParent().orElseThrow();
    }
    return keptIn(testClass, BackgroundWork.class, BackgroundWork::new);
  }

  static Actuator orSkipping(Supplier<Actuator> source) {
    try {
      Actuator actuator = source.get();
      // Allocating starts nothing, and checks the engine and the image.
      actuator.allocate();
      return actuator;
    } catch (SuccessorException e) {
      if (e.code() == ErrorCode.COMPUTER_UNAVAILABLE || e.code() == ErrorCode.IMAGE_MISSING) {
        throw new TestAbortedException(e.getMessage(), e);
      }
      throw e;
    }
  }

  private WarmBrowsers start() {
    String image = System.getenv("SUCCESSOR_COMPUTER_IMAGE");
    DockerBrowser browser =
        image == null || image.isBlank()
            ? DockerBrowser.findOrBuild()
            : DockerBrowser.image(image.strip());
    return browser.keepWarm(1);
  }

  /** Returns a context's one resource of a type, which is closed when the context ends. */
  private static <T extends AutoCloseable> T keptIn(
      ExtensionContext context, Class<T> type, Supplier<T> maker) {
    Store store = context.getStore(Namespace.create(WarmContainers.class, context.getUniqueId()));
    Kept kept = store.getOrComputeIfAbsent(type, unused -> new Kept(maker.get()), Kept.class);
    return type.cast(kept.resource());
  }

  // Before 5.13, JUnit closes only what implements its own interface.
  @SuppressWarnings("deprecation")
  private record Kept(AutoCloseable resource) implements AutoCloseable, Store.CloseableResource {
    @Override
    public void close() throws Exception {
      resource.close();
    }
  }
}
