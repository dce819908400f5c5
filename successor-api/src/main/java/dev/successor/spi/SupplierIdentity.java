package dev.successor.spi;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;

/** What a permit binds about whoever drives a run. It holds no key. */
public final class SupplierIdentity {
  private final String mode;
  private final String model;
  private final String endpoint;
  private final JsonObject settings;
  private final boolean testDouble;

  private SupplierIdentity(
      String mode, String model, String endpoint, JsonObject settings, boolean testDouble) {
    this.mode = Require.nonBlank("mode", mode, 80);
    this.model = Require.nonBlank("model", model, 160);
    this.endpoint = Require.text("endpoint", endpoint, 0, 2048);
    this.settings = settings;
    this.testDouble = testDouble;
  }

  /**
   * Returns an identity with no settings.
   *
   * @param mode the protocol, such as {@code responses}
   * @param model the model's name, of up to 160 characters
   * @param endpoint the base URL with no trailing slash, or empty if there is none
   */
  public static SupplierIdentity of(String mode, String model, String endpoint) {
    return new SupplierIdentity(mode, model, endpoint, JsonObject.empty(), false);
  }

  /** Returns this identity with all else that shapes the answers: options, digests of prompts. */
  public SupplierIdentity withSettings(JsonObject settings) {
    return new SupplierIdentity(mode, model, endpoint, settings, testDouble);
  }

  /** Returns this identity marked as no real model, which every receipt will then say. */
  public SupplierIdentity asTestDouble() {
    return new SupplierIdentity(mode, model, endpoint, settings, true);
  }

  /** Returns the protocol. */
  public String mode() {
    return mode;
  }

  /** Returns the model's name. */
  public String model() {
    return model;
  }

  /** Returns the base URL. */
  public String endpoint() {
    return endpoint;
  }

  /** Returns the settings, which go into the manifest. */
  public JsonObject settings() {
    return settings;
  }

  /** Tells whether the answers come from no real model. */
  public boolean isTestDouble() {
    return testDouble;
  }
}
