package dev.successor.examples.jobs;

import dev.successor.api.JsonObject;
import dev.successor.examples.jobs.FixtureMarket.Job;
import dev.successor.examples.jobs.ScriptedClerk.Manner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A market on a local chain and a scripted model, and the profiles that point a home at them. */
final class Laboratory implements AutoCloseable {
  final Anvil node;
  final FixtureMarket market;
  private final ScriptedClerk clerk;
  private final Path folder;
  private final String exampleSpec;
  private final String image;
  private int nextLimit = 7;

  /**
   * Starts the chain and the script.
   *
   * @param folder where specs and logs go
   * @param sources the folder of the fixture registry and the example spec
   * @param tools the folder of the anvil and solcjs commands
   * @param pace how long the script takes over a turn
   */
  Laboratory(Path folder, Path sources, Path tools, String image, Duration pace)
      throws IOException, InterruptedException {
    this.folder = folder;
    this.image = image;
    this.exampleSpec = Files.readString(sources.resolve("spec.json"));
    String bytecode = FixtureMarket.compile(tools, sources, folder.resolve("bytecode"));
    this.node = new Anvil(tools, folder.resolve("anvil.log"));
    try {
      this.market = new FixtureMarket(node, bytecode);
      this.clerk = new ScriptedClerk(pace);
    } catch (IOException | InterruptedException | RuntimeException e) {
      node.close();
      throw e;
    }
  }

  /** Writes both profiles into a home that exists. */
  void equip(Path home) throws IOException, InterruptedException {
    JsonObject executor =
        JsonObject.builder()
            .put("schema", "agialpha.supplier-browser-profile.v1")
            .put("scope", "synthetic-laboratory")
            .put("image", image)
            .put("provider", "responses")
            .put("model", "scripted-clerk")
            .put("base_url", clerk.baseUrl())
            .put("key_env", "SUCCESSOR_LABORATORY_NEEDS_NO_KEY")
            .build();
    Files.writeString(home.resolve("supplier-browser-profile.json"), executor + "\n");
    Files.writeString(home.resolve("jobs-v0-profile.json"), market.profile() + "\n");
  }

  /** Assigns a job on the example's quotes, whose first attempt will go a certain way. */
  Job assign(Manner firstAttempt) throws IOException, InterruptedException {
    // The script tells jobs apart by their delivery limits, so each gets its own.
    int limit = nextLimit++;
    clerk.nextTime(limit, firstAttempt);
    String spec = exampleSpec.replace("\"maxDeliveryDays\": 7", "\"maxDeliveryDays\": " + limit);
    return market.assign(Files.writeString(folder.resolve("spec-" + limit + "-days.json"), spec));
  }

  @Override
  public void close() {
    clerk.close();
    node.close();
  }
}
