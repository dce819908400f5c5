package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.InputRights;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shorthand for what the tests of this package ask of a router, and expect back. */
final class Requests {
  private Requests() {}

  static ComputerRequest inline(Traffic traffic, String html, String... listed) {
    Task.Builder task = Task.inline("Read", html).rights(InputRights.SYNTHETIC, "CC0");
    Stream.of(listed).forEach(task::allowUrl);
    return ComputerRequest.of(task.build(), traffic);
  }

  /** Returns a web task that starts at the root of its first site. */
  static ComputerRequest web(Traffic traffic, Site... sites) {
    Task.Builder task = Task.web("Use the app", sites[0].origin() + "/");
    return ComputerRequest.of(task.rights(InputRights.SYNTHETIC, "CC0").build(), traffic)
        .withSites(List.of(sites));
  }

  /** Keeps all limits but the time, since a loaded machine can take long over a handshake. */
  static Limits patient(Limits limits) {
    return within(limits, Duration.ofMinutes(1));
  }

  static Limits within(Limits limits, Duration time) {
    return new Limits(
        limits.name(), limits.requests(), limits.bodyBytes(), limits.totalBytes(), time);
  }

  static PageRequest get(String url, String... headers) {
    return request("GET", url, "", headers);
  }

  static PageRequest request(String method, String url, String body, String... headers) {
    return new PageRequest(
        method,
        url,
        Stream.of(headers)
            .map(line -> line.split(": ", 2))
            .map(parts -> new Header(parts[0], parts[1]))
            .toList(),
        Optional.of(body.getBytes(UTF_8)));
  }

  static String text(PageResponse response) {
    try (response) {
      return new String(response.body().open().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> lines(List<Header> headers) {
    return headers.stream().map(header -> header.name() + ": " + header.value()).toList();
  }

  static void assertRefused(PageResponse response, int status, String reason) {
    assertThat(response.refusal()).get().asString().contains(reason);
    assertThat(response.status()).isEqualTo(status);
    assertThat(response.body().size()).isZero();
  }
}
