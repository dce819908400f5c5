package dev.successor.docker;

import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import java.util.function.Consumer;

/** Requests for inline pages that may reach nothing. */
final class Requests {
  private Requests() {}

  static ComputerRequest page(String html) {
    return page(html, url -> {});
  }

  static ComputerRequest page(String html, Consumer<String> onRefusal) {
    Task task = Task.inline("Look", html).rights(InputRights.SYNTHETIC, "CC0-1.0").build();
    return ComputerRequest.of(
        task,
        new Traffic() {
          @Override
          public void read(String method, String url, int status, long bytes, String sha256) {}

          @Override
          public void refused(String method, String url, String reason) {
            onRefusal.accept(url);
          }

          @Override
          public Write reserve(String method, String url, long bytes) {
            throw new SuccessorException(ErrorCode.DENIED, "this page writes nothing");
          }
        });
  }
}
