package dev.successor.docker;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.browser.chromium.BrowserProcess;
import dev.successor.browser.chromium.Chromium;
import dev.successor.internal.Daemons;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A {@link DockerBrowser} that starts containers before they are needed. Thread-safe.
 *
 * <p>Every run still gets a container that has shown no page and that no other run will have. A run
 * that finds no spare in good order starts its own. The identity is that of the plain browser, so
 * permits and recovery do not depend on which is used. Spares end by themselves if this process
 * dies.
 */
public final class WarmBrowsers implements Actuator, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmBrowsers.class);
  private static final Executor LAUNCHER = work -> Daemons.start("successor-spare-browser", work);

  private record Spare(ComputerHandle handle, BrowserProcess process) {}

  private final ActuatorIdentity identity;
  private final Engine engine;
  private final ContainerSpec spec;
  private final int count;
  private final Queue<CompletableFuture<Optional<Spare>>> spares = new ArrayDeque<>();
  private final Set<ComputerHandle> mayExist = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  private WarmBrowsers(ActuatorIdentity identity, Engine engine, ContainerSpec spec, int count) {
    this.identity = identity;
    this.engine = engine;
    this.spec = spec;
    this.count = count;
  }

  static WarmBrowsers start(
      ActuatorIdentity identity, Engine engine, ContainerSpec spec, int count) {
    var browsers = new WarmBrowsers(identity, engine, spec, count);
    browsers.refill(() -> engine.allocate(spec));
    return browsers;
  }

  @Override
  public ActuatorIdentity identity() {
    return identity;
  }

  @Override
  public ComputerHandle allocate() {
    requireOpen();
    // A spare that has started shows all that allocating would ask the engine.
    return nextIfStarted()
        .map(spare -> Engine.newHandle(spare.handle().location()))
        .orElseGet(() -> engine.allocate(spec));
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) throws InterruptedException {
    Optional<Spare> spare = take(handle).flatMap(CompletableFuture::join);
    boolean isWarm = spare.isPresent() && handOver(spare.get(), handle);
    BrowserProcess process =
        isWarm ? spare.get().process() : engine.launch(handle, spec, Chromium.flags());
    refill(() -> Engine.newHandle(handle.location()));
    return Chromium.attach(process, request);
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    engine.remove(handle);
    mayExist.remove(handle);
  }

  /**
   * Removes every container that this has started, and returns once it has seen them gone. Close
   * the {@code Successor} that uses it first, or its runs lose their browsers. Recovery through it
   * still works afterwards, and closing may be tried again.
   *
   * @throws SuccessorException {@code CLEANUP_FAILED} if a container may still exist
   */
  @Override
  public void close() {
    for (CompletableFuture<Optional<Spare>> spare : takeAllForGood()) {
      spare.join().ifPresent(started -> started.process().close());
    }
    List<SuccessorException> failures =
        List.copyOf(mayExist).stream().flatMap(handle -> tryToRemove(handle).stream()).toList();
    if (!failures.isEmpty()) {
      failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
      throw failures.get(0);
    }
  }

  private synchronized Optional<Spare> nextIfStarted() {
    return Optional.ofNullable(spares.peek()).flatMap(spare -> spare.getNow(Optional.empty()));
  }

  private synchronized Optional<CompletableFuture<Optional<Spare>>> take(ComputerHandle forRun) {
    requireOpen();
    mayExist.add(forRun);
    return Optional.ofNullable(spares.poll());
  }

  private synchronized List<CompletableFuture<Optional<Spare>>> takeAllForGood() {
    closed = true;
    List<CompletableFuture<Optional<Spare>>> all = List.copyOf(spares);
    spares.clear();
    return all;
  }

  /** Gives a spare the name that its run has journalled, or else removes it. */
  private boolean handOver(Spare spare, ComputerHandle run) {
    if (engine.renameIfRunning(spare.handle(), run)) {
      mayExist.remove(spare.handle());
      return true;
    }
    spare.process().close();
    var unused = tryToRemove(spare.handle());
    return false;
  }

  // Only a run that has got a browser asks for more, so a failing engine is left in peace.
  private synchronized void refill(Supplier<ComputerHandle> names) {
    while (!closed && spares.size() < count) {
      spares.add(CompletableFuture.supplyAsync(() -> startSpare(names), LAUNCHER));
    }
  }

  private Optional<Spare> startSpare(Supplier<ComputerHandle> names) {
    Optional<ComputerHandle> handle = Optional.empty();
    try {
      handle = Optional.of(names.get());
      mayExist.add(handle.get());
      return Optional.of(
          new Spare(handle.get(), engine.launch(handle.get(), spec, Chromium.flags())));
    } catch (SuccessorException | InterruptedException e) {
      LOG.info("could not start a spare browser: {}", e.getMessage());
      var unused = handle.flatMap(this::tryToRemove);
      return Optional.empty();
    }
  }

  /** Returns the failure, after which {@link #close} tries again. */
  private Optional<SuccessorException> tryToRemove(ComputerHandle handle) {
    try {
      ensureGone(handle);
      return Optional.empty();
    } catch (SuccessorException e) {
      return Optional.of(e);
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new SuccessorException(ErrorCode.CONFLICT, "these warm browsers have been closed");
    }
  }

  @Override
  public String toString() {
    return "Chromium in a container of " + spec.image() + ", with " + count + " kept warm";
  }
}
