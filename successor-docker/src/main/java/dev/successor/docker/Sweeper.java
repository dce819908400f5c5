package dev.successor.docker;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.docker.EngineClient.Reply;
import dev.successor.docker.Owner.Liveness;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes the containers that dead processes left on an engine.
 *
 * <p>An owner on another host or in another PID namespace cannot be seen. Its container is removed
 * only if it never started and is far older than a launch may take, by the engine's own clock. No
 * owner starts such a container, dead or not.
 */
final class Sweeper {
  static final String OWNER_LABEL = "dev.successor.owner";
  static final Duration ABANDONED_AFTER = Engine.LIMIT.multipliedBy(10);

  private static final Logger LOG = LoggerFactory.getLogger(Sweeper.class);
  private static final Duration LIMIT = Duration.ofSeconds(5);

  private final EngineAddress address;
  private final String label;

  /** Makes a sweeper of the containers that name their owner in a label. */
  Sweeper(EngineAddress address, String label) {
    this.address = address;
    this.label = label;
  }

  /**
   * Sweeps for a few seconds at most. A failure is only logged: it is no reason to refuse a run.
   *
   * @param engineTime the present on the engine, in RFC 3339
   */
  void sweep(String engineTime) {
    Optional<Owner> self = Owner.current();
    try (var client = new EngineClient(address, LIMIT)) {
      for (JsonNode container : client.containers("label", label)) {
        String name = container.at("/Names/0").asText().replaceFirst("^/", "");
        if (!Engine.isOurs(name)) {
          continue;
        }
        String owner = container.path("Labels").path(label).asText();
        Liveness liveness = self.map(it -> it.livenessOf(owner)).orElse(Liveness.UNKNOWN);
        if (liveness == Liveness.DEAD) {
          report(name, "its owner is dead", client.remove(name));
        } else if (liveness == Liveness.UNKNOWN && isAbandoned(container, engineTime)) {
          report(name, "it was never started", client.removeUnlessRunning(name));
        }
      }
    } catch (IOException | DateTimeParseException e) {
      LOG.warn("{}could not sweep the engine at {}: {}", RunTag.get(), address, e.getMessage());
    }
  }

  private static boolean isAbandoned(JsonNode container, String engineTime) {
    JsonNode created = container.path("Created");
    return container.path("State").asText().equals("created")
        && created.isIntegralNumber()
        && Instant.ofEpochSecond(created.asLong())
            .plus(ABANDONED_AFTER)
            .isBefore(OffsetDateTime.parse(engineTime).toInstant());
  }

  private static void report(String name, String reason, Reply removal) {
    if (removal.isSuccess()) {
      LOG.info("{}swept {} of an earlier run, because {}", RunTag.get(), name, reason);
    } else if (removal.isNotFound() || removal.isConflict()) {
      LOG.debug("{}{} was dealt with meanwhile: {}", RunTag.get(), name, removal);
    } else {
      LOG.warn("{}could not sweep {}, though {}: {}", RunTag.get(), name, reason, removal);
    }
  }
}
