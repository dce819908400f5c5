package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Usage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Optional;

/**
 * A provider's client with one fault, which says what a supplier or a decider would then return.
 */
record CarelessClient(Fault fault, String baseUrl, String key) {
  /** Each fault, with the words in which a contract complains of it. */
  enum Fault {
    RETRIES_A_RATE_LIMIT("never retried"),
    RETRIES_A_DROPPED_CONNECTION("never retried"),
    QUOTES_THE_ERROR("the key is in nothing"),
    KEEPS_THE_KEY_IN_A_CAUSE("the key is in nothing"),
    TAKES_NO_USAGE_FOR_ZERO("stays unknown"),
    TAKES_ANY_200_FOR_AN_ANSWER("not passed off as an answer"),
    FOLLOWS_A_REDIRECT("follow no redirect"),
    READS_WITHOUT_LIMIT("the size of the reply"),
    WAITS_THROUGH_AN_INTERRUPT("an interrupted call gives up");

    final String complaint;

    Fault(String complaint) {
      this.complaint = complaint;
    }
  }

  /** What the call came to: an answer, or the reason for none. */
  record Reply(Optional<String> failure, Optional<Usage> usage) {}

  private record Response(int status, String body, String location) {}

  Reply call(String request) throws InterruptedException {
    Response response = send(baseUrl + "/messages", request);
    if ((fault == Fault.RETRIES_A_RATE_LIMIT && response.status() == 429)
        || (fault == Fault.RETRIES_A_DROPPED_CONNECTION && response.status() == 0)) {
      response = send(baseUrl + "/messages", request);
    } else if (fault == Fault.FOLLOWS_A_REDIRECT && response.status() == 307) {
      response = send(response.location(), request);
    } else if (fault == Fault.KEEPS_THE_KEY_IN_A_CAUSE) {
      throw new SuccessorException(
          ErrorCode.PROVIDER_FAILED, "it failed", new IOException("Bearer " + key));
    }
    String reason =
        fault == Fault.QUOTES_THE_ERROR ? response.body() : "status " + response.status();
    boolean answered = fault == Fault.TAKES_ANY_200_FOR_AN_ANSWER && response.status() == 200;
    return new Reply(
        answered ? Optional.empty() : Optional.of(reason),
        fault == Fault.TAKES_NO_USAGE_FOR_ZERO && response.body().contains("Done.")
            ? Optional.of(Usage.of(0, 0, 0, 0))
            : Optional.empty());
  }

  private Response send(String url, String request) throws InterruptedException {
    return fault == Fault.WAITS_THROUGH_AN_INTERRUPT
        ? exchange(url, request)
        : new Call<>(() -> exchange(url, request)).awaitResult(Duration.ofMinutes(1), "it ends");
  }

  private Response exchange(String url, String request) {
    try {
      HttpURLConnection http = ForwardingFake.start("POST", url, request);
      int status = http.getResponseCode();
      try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
        String body = in == null ? "" : new String(in.readNBytes(10_000), UTF_8);
        if (in != null && fault == Fault.READS_WITHOUT_LIMIT) {
          in.transferTo(OutputStream.nullOutputStream());
        }
        return new Response(status, body, http.getHeaderField("Location"));
      }
    } catch (IOException e) {
      return new Response(0, "", "");
    }
  }
}
