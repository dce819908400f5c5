package dev.successor.jobs.chain;

import dev.successor.Json;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Input;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks an Ethereum node over JSON-RPC. It follows no redirect and tries nothing twice. */
final class Node {
  /** All that can be asked. None of it changes a chain. */
  enum Read {
    CHAIN_ID("eth_chainId"),
    HEAD("eth_blockNumber"),
    BLOCK("eth_getBlockByNumber"),
    CODE("eth_getCode"),
    CALL("eth_call"),
    RECEIPT("eth_getTransactionReceipt");

    private final String method;

    Read(String method) {
      this.method = method;
    }
  }

  private static final int MAX_REPLY_BYTES = 2_000_000;
  private static final int REVERTED = 3;
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final URI url;
  private final Duration deadline;

  Node(URI url, Duration deadline) {
    this.url = url;
    this.deadline = deadline;
  }

  /** Returns the node's reply, which has a {@code result} that may be null. */
  JsonObject ask(Read read, Object... params) {
    return requireResult(read, reply(read, params));
  }

  /** Returns what a contract's function gives, or nothing if the contract reverts or is silent. */
  Optional<Hex> call(JsonObject call, String block) {
    JsonObject reply = reply(Read.CALL, call, block);
    if (reply.value("error") instanceof JsonObject error && isRevert(error)) {
      return Optional.empty();
    }
    return Optional.of(Hex.data(requireResult(Read.CALL, reply), "result"))
        .filter(words -> !words.isEmpty());
  }

  // Clients agree on a code only for a revert that has data. For one without, they share a word.
  private static boolean isRevert(JsonObject error) {
    return error.integer("code") == REVERTED
        || error.toString().toLowerCase(Locale.ROOT).contains("revert");
  }

  private JsonObject reply(Read read, Object... params) {
    JsonObject request =
        JsonObject.builder()
            .put("jsonrpc", "2.0")
            .put("id", 1)
            .put("method", read.method)
            .put("params", List.of(params))
            .build();
    return Json.parse(exchange(read, request));
  }

  private JsonObject requireResult(Read read, JsonObject reply) {
    if (reply.value("error") instanceof JsonObject error) {
      // Its message is left out, since it may quote the URL and a key in it.
      throw Cause.NODE_ERROR.refusal(name(), read.method, error.integer("code"));
    }
    Input.require(
        "2.0".equals(reply.value("jsonrpc"))
            && Long.valueOf(1).equals(reply.value("id"))
            && reply.names().contains("result"),
        "something that is not its JSON-RPC 2.0 reply to " + read.method);
    return reply;
  }

  private byte[] exchange(Read read, JsonObject json) {
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(json.toString()))
            .build();
    var body = new ByteArrayOutputStream();
    var overflow = new CompletableFuture<Void>();
    CompletableFuture<HttpResponse<Void>> response =
        HTTP.sendAsync(
            request,
            BodyHandlers.ofByteArrayConsumer(
                part -> {
                  part.filter(unused -> !overflow.isDone()).ifPresent(body::writeBytes);
                  if (body.size() > MAX_REPLY_BYTES) {
                    overflow.complete(null);
                  }
                }));
    try {
      CompletableFuture.anyOf(response, overflow).get(deadline.toMillis(), TimeUnit.MILLISECONDS);
      if (overflow.isDone()) {
        throw Cause.NODE_FLOOD.refusal(name(), read.method, MAX_REPLY_BYTES);
      }
      int status = response.get().statusCode();
      if (status != 200) {
        throw Cause.NODE_STATUS.refusal(name(), read.method, status);
      }
      return body.toByteArray();
    } catch (TimeoutException e) {
      throw Cause.NODE_SILENT.refusal(name(), read.method, deadline.toSeconds());
    } catch (ExecutionException e) {
      String cause = e.getCause() == null ? "" : e.getCause().getClass().getSimpleName();
      throw Cause.NODE_UNREACHABLE.refusal(name(), cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SuccessorException(ErrorCode.STOPPED, "the calling thread was interrupted", e);
    } finally {
      response.cancel(true);
    }
  }

  /** Returns the node's host and port. The path is left out, since nodes put their keys there. */
  String name() {
    return url.getAuthority();
  }
}
