package dev.successor.browser.network;

import static dev.successor.browser.network.Requests.assertRefused;
import static dev.successor.browser.network.Requests.get;
import static dev.successor.browser.network.Requests.request;
import static dev.successor.browser.network.Requests.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Site;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForwardedSiteTest {
  private static final String DOCS = "https://docs.test";

  @AutoClose private final LoopbackServer server = LoopbackServer.tls();
  private final LoopbackNetwork network = new LoopbackNetwork(server);
  private final TrafficLog traffic = new TrafficLog();
  private final Router router =
      new Router(web(traffic, Site.forwarded(DOCS)), network, Requests::patient);

  @Test
  void takesReservedWritesWithTheirCookies() throws InterruptedException {
    server.answers(LoopbackServer.reply(201, "made"));

    assertThat(router.serve(request("POST", DOCS + "/a", "b", "Cookie: a=1")).status())
        .isEqualTo(201);
    assertThat(server.received.get(0).header("Cookie")).contains("a=1");
    assertThat(traffic.lines.get(0)).startsWith("reserve");
  }

  @Test
  void reachesOnlyPublicAddresses() throws InterruptedException {
    network.resolvesTo(LoopbackNetwork.PUBLIC_ADDRESS, "10.0.0.1");

    assertRefused(
        router.serve(get(DOCS + "/")), 403, "docs.test has an address that is not public");
    assertThat(network.dialled).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://docs.test", "https://docs.test:8443"})
  void isHttpsOnItsUsualPortUnlessItIsLoopback(String origin) {
    assertThatThrownBy(() -> Site.forwarded(origin))
        .hasMessageContaining("loopback, or https on port 443");
  }
}
