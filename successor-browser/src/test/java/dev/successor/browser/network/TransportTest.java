package dev.successor.browser.network;

import static dev.successor.browser.network.LoopbackServer.raw;
import static dev.successor.browser.network.Requests.assertRefused;
import static dev.successor.browser.network.Requests.get;
import static dev.successor.browser.network.Requests.request;
import static dev.successor.browser.network.Requests.web;
import static dev.successor.browser.network.Requests.within;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Site;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TransportTest {
  private static final String APP = "https://app.test/";
  private static final Duration LONG = Duration.ofMinutes(10);

  @AutoClose private final LoopbackServer server = LoopbackServer.plain();
  private final TrafficLog traffic = new TrafficLog();
  private final CountDownLatch arrived = new CountDownLatch(1);
  private final CountDownLatch hungUp = new CountDownLatch(1);

  @Test
  void aTrickleDoesNotExtendTheDeadline() throws InterruptedException {
    server.answers(
        (request, socket) -> {
          raw("HTTP/1.1 200 X\r\n\r\n").answer(request, socket);
          while (true) {
            socket.getOutputStream().write('.');
            Thread.sleep(20);
          }
        });
    Router router = router(new LoopbackNetwork(server), Duration.ofMillis(300));

    assertRefused(router.serve(get(APP)), 502, "not complete within");
  }

  @Test
  void theDeadlineCoversNameResolutionAndALateAnswerLeadsNowhere() throws Exception {
    var answer = new Semaphore(0);
    var resolver = new CompletableFuture<Thread>();
    var network =
        new LoopbackNetwork(server) {
          @Override
          public List<InetAddress> resolve(String host) throws IOException {
            resolver.complete(Thread.currentThread());
            answer.acquireUninterruptibly();
            return super.resolve(host);
          }
        };

    assertRefused(router(network, Duration.ofSeconds(2)).serve(get(APP)), 502, "within 2 seconds");

    answer.release();
    resolver.get().join();
    assertThat(network.lookups).hasSize(1);
    assertThat(network.dialled).isEmpty();
  }

  @Test
  void anInterruptEndsTheWaitAndTheConnectionAndLeavesAWriteUnknown() throws Exception {
    server.answers(this::silence);
    Router router = router(new LoopbackNetwork(server), LONG);
    var call = new FutureTask<>(() -> router.serve(request("POST", APP, "a=1")));
    var caller = new Thread(call);
    caller.start();
    arrived.await();

    caller.interrupt();

    assertThatThrownBy(call::get).hasCauseInstanceOf(InterruptedException.class);
    hungUp.await();
    assertThat(traffic.lines).containsExactly("reserved POST " + APP + " 3", "ended unknown");
  }

  @Test
  void closingFailsARequestInProgressAndEndsItsConnection() throws Exception {
    server.answers(this::silence);
    Router router = router(new LoopbackNetwork(server), LONG);
    var call = new FutureTask<>(() -> router.serve(get(APP)));
    new Thread(call).start();
    arrived.await();

    router.close();

    assertRefused(call.get(), 502, "the run ended");
    hungUp.await();
  }

  @Test
  void findsAServerThatListensOnOnlyOneAddressOfItsName() throws InterruptedException {
    var network =
        new LoopbackNetwork(server) {
          @Override
          public void connect(Socket socket, InetSocketAddress address) throws IOException {
            if (address.getAddress().getAddress().length == 4) {
              throw new ConnectException();
            }
            super.connect(socket, address);
          }
        };

    assertThat(router(network, LONG).serve(request("POST", APP, "")).status()).isEqualTo(200);
    assertThat(server.lines()).containsExactly("POST /");
  }

  private void silence(LoopbackServer.Received request, Socket socket) throws IOException {
    arrived.countDown();
    if (socket.getInputStream().read() < 0) {
      hungUp.countDown();
    }
  }

  private Router router(LoopbackNetwork network, Duration time) {
    network.resolvesTo("127.0.0.1", "::1");
    Site site = Site.server(APP, URI.create("http://localhost:3000"));
    return new Router(web(traffic, site), network, limits -> within(limits, time));
  }
}
