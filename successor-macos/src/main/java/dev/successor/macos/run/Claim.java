package dev.successor.macos.run;

import dev.successor.api.JsonObject;
import dev.successor.internal.Text;

/** A hired harness's own account of its work, which not even an audit shows to be true. */
public final class Claim {
  /** How a harness starts the line by which it hands a step to the person. */
  public static final String NEEDS_THE_PERSON = "NEEDS THE PERSON:";

  private static final int MAX_LENGTH = 50_000;

  private Claim() {}

  /** Returns the fields that hold it in a hire's result. */
  public static JsonObject fields(String said) {
    return JsonObject.builder()
        .put("claim", Text.bounded(said, MAX_LENGTH))
        .put("verified", false)
        .build();
  }
}
