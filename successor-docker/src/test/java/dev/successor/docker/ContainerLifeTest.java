package dev.successor.docker;

import static dev.successor.api.ErrorCode.CLEANUP_FAILED;
import static dev.successor.api.ErrorCode.COMPUTER_FAILED;
import static dev.successor.api.ErrorCode.COMPUTER_UNAVAILABLE;
import static dev.successor.docker.Failures.assertFails;
import static dev.successor.docker.RealEngine.await;
import static dev.successor.docker.RealEngine.docker;
import static dev.successor.docker.RealEngine.exists;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.successor.api.Action;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@NeedsContainer
@Timeout(180)
class ContainerLifeTest {
  private final DockerBrowser browser = DockerBrowser.image(RealEngine.IMAGE);
  private final List<ComputerHandle> handles = new CopyOnWriteArrayList<>();

  @AfterEach
  void removeContainers() {
    handles.forEach(browser::ensureGone);
  }

  @Test
  void closingAloneMakesTheContainerVanish() throws Exception {
    ComputerHandle handle = allocate();
    try (Computer computer = browser.open(handle, Requests.page("<p>Hello"))) {
      computer.start();
      assertThat(exists(handle.name())).isTrue();
    }

    await("the container is gone", () -> !exists(handle.name()));
  }

  @Test
  void containerKilledDuringAnActionIsAFailureAndNoTimeout() throws Exception {
    // The request shows that the click has arrived, and the loop keeps it from ever finishing.
    String page =
        """
        <button style="position: fixed; inset: 0" onclick="
            const request = new XMLHttpRequest();
            request.open('GET', 'https://signal.test/', false);
            try { request.send(); } finally { for (;;); }">Hang</button>
        """;
    ComputerHandle handle = allocate();
    var clicked = new CompletableFuture<String>();
    CompletableFuture<Void> killed = clicked.thenRunAsync(() -> kill(handle));
    try (Computer computer =
        browser.open(
            handle,
            Requests.page(
                page,
                url -> {
                  if (url.startsWith("https://signal.test/")) {
                    clicked.complete(url);
                  }
                }))) {
      computer.start();

      assertFails(COMPUTER_FAILED, () -> computer.perform(Action.click(10, 10)));
    }
    killed.get();
    browser.ensureGone(handle);
    assertThat(exists(handle.name())).isFalse();
  }

  @Test
  void frozenContainerIsRemovedByAnotherInstanceOnAnInterruptedThread() throws Exception {
    ComputerHandle handle = allocate();
    try (Computer computer = browser.open(handle, Requests.page("<p>Hello"))) {
      computer.start();
      docker("pause", handle.name());
    }

    Thread.currentThread().interrupt();
    DockerBrowser.image(RealEngine.IMAGE).ensureGone(handle);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(exists(handle.name())).isFalse();
  }

  @Test
  void containerThatIsFoundIsRemovedThoughTheEnginesIdHasChanged() throws Exception {
    ComputerHandle handle = allocate();
    var stale = new ComputerHandle(handle.name(), "another engine");
    try (Computer computer = browser.open(handle, Requests.page("<p>Hello"))) {
      browser.ensureGone(stale);

      assertThat(exists(handle.name())).isFalse();
      assertFails(CLEANUP_FAILED, () -> browser.ensureGone(stale));
    }
  }

  @Test
  void handleThatTheFirstReleaseStoredIsStillShownGone() throws Exception {
    String location = docker("info", "--format", "{{.ID}} {{.DockerRootDir}}");

    assertThatCode(() -> browser.ensureGone(new ComputerHandle(allocate().name(), location)))
        .doesNotThrowAnyException();
  }

  @Test
  void hostsLimitsReachTheContainerWhichNamesItsOwner() throws Exception {
    DockerBrowser larger = browser.withMemory(3L << 30).withCpus(0.75);
    ComputerHandle handle = allocate();
    try (Computer computer = larger.open(handle, Requests.page("<p>Hello"))) {
      assertThat(computer.start().text()).contains("Hello");
      JsonNode container = RealEngine.inspect(handle);

      assertThat(container.at("/HostConfig/Memory").asLong()).isEqualTo(3L << 30);
      assertThat(container.at("/HostConfig/NanoCpus").asLong()).isEqualTo(750_000_000);
      assertThat(container.at("/Config/Labels/dev.successor.owner").asText()).isNotEmpty();
    }
    assertFails(COMPUTER_UNAVAILABLE, browser.withCpus(1024)::allocate)
        .hasMessageContaining("CPUs");
  }

  @Test
  void repeatedRunsLeaveNoContainerThreadOrConnection() throws Exception {
    runOnce(); // Whatever the JVM starts or opens only once is no leak.
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    long descriptors = openDescriptors();

    for (int i = 0; i < 5; i++) {
      runOnce();
    }

    await("its threads have ended", () -> threadsSince(before).isEmpty());
    await("its connections are closed", () -> openDescriptors() <= descriptors);
    for (ComputerHandle handle : handles) {
      assertThat(exists(handle.name())).isFalse();
    }
  }

  @Test
  void sixteenComputersAtOnceEachSeeOnlyTheirOwnPageAndKeys() throws Exception {
    var allStarted = new CountDownLatch(16);
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<String>> texts = new ArrayList<>();
      for (int i = 0; i < 16; i++) {
        int number = i;
        texts.add(threads.submit(() -> typeOnOwnPage(number, allStarted)));
      }
      for (int i = 0; i < 16; i++) {
        assertThat(texts.get(i).get().strip()).isEqualTo("page %d stored 0 typed %d", i, i);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private String typeOnOwnPage(int number, CountDownLatch allStarted) throws InterruptedException {
    String page =
        """
        <input style="position: fixed; inset: 0" oninput="shown.append(event.data)">
        <p id="shown"></p>
        <script>
          shown.append(`page %1$d stored ${localStorage.length} typed `);
          localStorage.setItem('page %1$d', '');
        </script>
        """
            .formatted(number);
    ComputerHandle handle = allocate();
    try (Computer computer = browser.open(handle, Requests.page(page))) {
      computer.start();
      allStarted.countDown();
      allStarted.await();
      computer.perform(Action.click(10, 10));
      return computer.perform(Action.type(Integer.toString(number))).text();
    } finally {
      allStarted.countDown(); // One failure must not leave the others waiting.
      browser.ensureGone(handle);
    }
  }

  private void runOnce() throws InterruptedException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    ComputerHandle handle = allocate();
    try (Computer computer = browser.open(handle, Requests.page("<p>Hello"))) {
      computer.start();
      assertThat(threadsSince(before)).allMatch(Thread::isDaemon);
    }
    browser.ensureGone(handle);
  }

  private ComputerHandle allocate() {
    ComputerHandle handle = browser.allocate();
    handles.add(handle);
    return handle;
  }

  private static void kill(ComputerHandle handle) {
    try {
      docker("kill", handle.name());
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private static Set<Thread> threadsSince(Set<Thread> before) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !before.contains(thread))
        .collect(toSet());
  }

  private static long openDescriptors() {
    return ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class)
        .getOpenFileDescriptorCount();
  }
}
