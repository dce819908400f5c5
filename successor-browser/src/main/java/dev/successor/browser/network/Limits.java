package dev.successor.browser.network;

import dev.successor.api.JsonObject;
import dev.successor.spi.OfferedFile;
import java.time.Duration;

/**
 * How much one run may ask of one sort of source. Sizes are of bodies after decompression.
 *
 * @param name what is limited, in the plural, for messages
 * @param time the most for one exchange, from looking up the name to the last byte
 */
record Limits(String name, int requests, int bodyBytes, long totalBytes, Duration time) {
  /** For the URLs that a task lists. The task format fixes these. */
  static final Limits LISTED =
      new Limits("reads of listed URLs", 128, 1_500_000, 8_000_000, Duration.ofSeconds(8));

  /** For all public origins together. */
  static final Limits PUBLIC =
      new Limits(
          "reads of public origins", 50_000, 32_000_000, 4_000_000_000L, Duration.ofSeconds(20));

  /**
   * For all folders and servers together. A development server may compile for most of a minute and
   * then send hundreds of modules, or one huge bundle, on every load. In base64 the largest body
   * still fits the 100 MB that Chromium takes in one message.
   */
  static final Limits HOSTED =
      new Limits("requests to sites", 200_000, 64_000_000, 32_000_000_000L, Duration.ofSeconds(60));

  /** For what pages send to servers. Some apps make every query a POST. */
  static final Limits WRITES =
      new Limits("writes", 10_000, 10_000_000, 1_000_000_000, HOSTED.time());

  /** For the same in a run with lent files, the largest of which fits a body even in base64. */
  static final Limits UPLOADS =
      new Limits(WRITES.name(), WRITES.requests(), 36_000_000, WRITES.totalBytes(), WRITES.time());

  /** For answers that may turn out to be downloads. Their requests count where others do. */
  static final Limits DOWNLOADS =
      new Limits(
          "downloads", 0, OfferedFile.MAX_BYTES, HOSTED.totalBytes(), Duration.ofMinutes(10));

  /** For WebSockets. A body is one message, and the time is for the handshake. */
  static final Limits SOCKETS =
      new Limits("WebSockets", 10_000, 16_000_000, 32_000_000_000L, HOSTED.time());

  JsonObject toJson() {
    return JsonObject.builder()
        .put("max_requests", requests)
        .put("max_body_bytes", bodyBytes)
        .put("max_total_bytes", totalBytes)
        .put("max_milliseconds", time.toMillis())
        .build();
  }
}
