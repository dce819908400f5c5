package dev.successor.cli;

import dev.successor.Journals;
import dev.successor.Prepared;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.InputRights;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import dev.successor.spi.SupplierIdentity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A host that waits to be killed. It prints a line before it makes its home, one at its first step,
 * and one when it comes to a halt: at the step that it was given, or after the run. Step 2n is just
 * before the journal's nth write, and step 2n + 1 is just after it.
 */
final class DoomedHost implements Journal {
  static final DockerBrowser BROWSER =
      DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
  static final int NO_STEP = -1;

  private final Journal real;
  private final int lastStep;
  private final AtomicInteger steps = new AtomicInteger();

  private DoomedHost(Journal real, int lastStep) {
    this.real = real;
    this.lastStep = lastStep;
  }

  /** Takes a folder, the provider's and the site's URLs, and the step at which to halt. */
  public static void main(String[] arguments) {
    Path home = Path.of(arguments[0], "home");
    var journal =
        new DoomedHost(Journals.sqlite(home.resolve("journal.db")), Integer.parseInt(arguments[3]));
    Successor successor = Successor.builder().home(home).journal(journal).actuator(BROWSER).build();
    Prepared prepared = prepare(successor, arguments[1], arguments[2]);
    System.out.println("setting up");
    successor.runUnattended(prepared, Path.of(arguments[0], "output"));
    halt(journal.steps.get());
  }

  static Prepared prepare(Successor successor, String providerUrl, String siteUrl) {
    ComputerSupplier client = ResponsesSupplier.model("scripted").withBaseUrl(providerUrl);
    var labelled =
        new ComputerSupplier() {
          @Override
          public SupplierIdentity identity() {
            return client.identity().asTestDouble();
          }

          @Override
          public Conversation open(Briefing briefing) {
            return client.open(briefing);
          }
        };
    return successor.prepare(
        Task.web("Save.", "https://app.test/").rights(InputRights.SYNTHETIC, "Ours").build(),
        RunOptions.builder()
            .supplier(labelled)
            .site(Site.server("https://app.test", URI.create(siteUrl)))
            .build());
  }

  // Stdin ends only if the test itself has died.
  private static void halt(int step) {
    System.out.println(step);
    try {
      System.in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().halt(1);
  }

  private void step() {
    int step = steps.getAndIncrement();
    if (step == 0) {
      System.out.println("writing");
    }
    if (step == lastStep) {
      halt(lastStep);
    }
  }

  @Override
  public boolean append(StreamId stream, long position, byte[] entry) {
    step();
    boolean won = real.append(stream, position, entry);
    step();
    return won;
  }

  @Override
  public List<byte[]> read(StreamId stream, long from, int limit) {
    return real.read(stream, from, limit);
  }

  @Override
  public long length(StreamId stream) {
    return real.length(stream);
  }

  @Override
  public List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
    return real.streams(kind, after, limit);
  }
}
