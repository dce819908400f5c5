package dev.successor.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.Successor;
import dev.successor.api.Outcome;
import dev.successor.provider.anthropic.AnthropicSupplier;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.provider.visionjson.VisionJsonSupplier;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.ScriptedProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** What each supplier sends over a 100-turn run on the form, to a scripted provider. */
final class RequestBytes {
  private static final int TURNS = 100;

  private RequestBytes() {}

  static void measure(Rig rig, Report report) {
    measure(rig, report, "responses", url -> ResponsesSupplier.model("any").withBaseUrl(url));
    measure(rig, report, "anthropic", url -> AnthropicSupplier.model("any").withBaseUrl(url));
    measure(rig, report, "vision-json", url -> VisionJsonSupplier.model("any").withBaseUrl(url));
  }

  private static void measure(
      Rig rig, Report report, String name, Function<String, ComputerSupplier> supplierAt) {
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    for (int turn = 1; turn < TURNS; turn++) {
      script.act(BenchPage.PRESS);
    }
    try (ScriptedProvider provider = script.done("Pressed").start();
        Successor successor = rig.successor(Rig.container())) {
      var tally = new Tally(provider);
      var options =
          Rig.options()
              .supplier(provider.label(supplierAt.apply(provider.baseUrl())))
              .listener(progress -> tally.collect())
              .build();
      Outcome outcome =
          successor.runUnattended(
              successor.prepare(Rig.task(BenchPage.FORM), options), rig.newPath());
      tally.collect();
      Rig.check(outcome.error().isEmpty() && tally.sizes.size() == TURNS, "the run " + outcome);
      report.row(
          "Request of `" + name + "`, over 100 turns",
          kilobytes(tally.sizes, 50) + " kB (" + kilobytes(tally.sizes, 95) + ")",
          kilobytes(tally.fresh, 50) + " kB (" + kilobytes(tally.fresh, 95) + ") of it new",
          "",
          "");
    }
  }

  private static String kilobytes(List<Integer> bytes, int percentile) {
    return Report.decimal(bytes.stream().sorted().toList().get(percentile - 1) / 1000.0);
  }

  /** Takes the requests as they come, since all of them together would not fit in the heap. */
  private static final class Tally {
    final List<Integer> sizes = new ArrayList<>();
    // What follows the prefix shared with the request before, and so cannot be in a cache.
    final List<Integer> fresh = new ArrayList<>();

    private final ScriptedProvider provider;
    private byte[] last = {};

    Tally(ScriptedProvider provider) {
      this.provider = provider;
    }

    synchronized void collect() {
      for (ScriptedProvider.Request request : provider.requests()) {
        byte[] body = request.body().getBytes(UTF_8);
        int shared = Arrays.mismatch(last, body);
        sizes.add(body.length);
        fresh.add(shared < 0 ? 0 : body.length - shared);
        last = body;
      }
      provider.forgetRequests();
    }
  }
}
