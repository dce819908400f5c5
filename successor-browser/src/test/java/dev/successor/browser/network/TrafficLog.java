package dev.successor.browser.network;

import dev.successor.spi.Traffic;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;

/** A double for the session, which allows every write and keeps a line for each call. */
class TrafficLog implements Traffic {
  final List<String> lines = new CopyOnWriteArrayList<>();

  @Override
  public void read(String method, String url, int status, long bytes, String sha256) {
    lines.add("read " + method + " " + url + " " + status + " " + bytes + " " + sha256);
  }

  @Override
  public void refused(String method, String url, String reason) {
    lines.add("refused " + method + " " + url + ": " + reason);
  }

  @Override
  public Write reserve(String method, String url, long bytes) throws InterruptedException {
    lines.add("reserved " + method + " " + url + " " + bytes);
    return new Write() {
      @Override
      public void ended(OptionalInt status) {
        lines.add("ended " + (status.isPresent() ? status.getAsInt() : "unknown"));
      }

      @Override
      public void notSent(String reason) {
        lines.add("not sent: " + reason);
      }
    };
  }
}
