package dev.successor.jobs;

import dev.successor.Json;
import dev.successor.RunOptions;
import dev.successor.api.ActionPolicy;
import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Input;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.provider.visionjson.VisionJsonSupplier;
import dev.successor.spi.Actuator;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The operator's choice of container and model. It names a key's variable, and holds no key. */
final class ExecutorProfile {
  static final String SCOPE = "synthetic-laboratory";
  private static final int MAX_BYTES = 16_000;

  private record Labelled(SupplierIdentity identity, ComputerSupplier client)
      implements ComputerSupplier {
    @Override
    public Conversation open(Briefing briefing) {
      return client.open(briefing);
    }
  }

  private final JsonObject json;
  private final ComputerSupplier supplier;

  ExecutorProfile(JsonObject json) {
    Input.oneOf(json, "schema", "agialpha.supplier-browser-profile.v1");
    Input.only(
        json, List.of("schema", "scope", "image", "provider", "model", "base_url", "key_env"));
    Input.oneOf(json, "scope", SCOPE);
    Input.matching(json, "image", "sha256:[0-9a-f]{64}", Cause.BAD_IMAGE);
    this.json = json;
    this.supplier = labelled(client(json));
  }

  static ExecutorProfile in(Path home) {
    return Input.file(
        home.resolve("supplier-browser-profile.json"),
        MAX_BYTES,
        bytes -> new ExecutorProfile(Input.json(bytes, Json::parseSaved)));
  }

  private static ComputerSupplier client(JsonObject json) {
    String model = Input.string(json, "model");
    String url = Input.string(json, "base_url");
    String variable = Input.matching(json, "key_env", "[A-Z][A-Z0-9_]{0,79}", Cause.BAD_KEY_ENV);
    if (Input.oneOf(json, "provider", "responses", "vision-json").equals("responses")) {
      ResponsesSupplier client = Cause.BAD_MODEL.naming(() -> ResponsesSupplier.model(model));
      return Cause.BAD_BASE_URL.naming(() -> client.withBaseUrl(url)).withKeyEnv(variable);
    }
    VisionJsonSupplier client = Cause.BAD_MODEL.naming(() -> VisionJsonSupplier.model(model));
    return Cause.BAD_BASE_URL.naming(() -> client.withBaseUrl(url)).withKeyEnv(variable);
  }

  // The profile has no field for a test double, so a script on loopback declares itself by name.
  private static ComputerSupplier labelled(ComputerSupplier client) {
    SupplierIdentity identity = client.identity();
    boolean scripted =
        identity.model().startsWith("scripted")
            && Origin.of(identity.endpoint()).filter(Origin::isLoopback).isPresent();
    return scripted ? new Labelled(identity.asTestDouble(), client) : client;
  }

  /** Returns the options of a run under this profile, on the computer that runs its image. */
  RunOptions.Builder options(Function<String, Actuator> computers) {
    return RunOptions.builder()
        .actuator(computers.apply(image()))
        .supplier(supplier)
        .policy(ActionPolicy.STRICT);
  }

  String image() {
    return json.string("image");
  }

  boolean isScripted() {
    return supplier.identity().isTestDouble();
  }

  JsonObject toJson() {
    return json;
  }
}
