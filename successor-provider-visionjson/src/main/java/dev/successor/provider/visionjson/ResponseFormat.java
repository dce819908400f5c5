package dev.successor.provider.visionjson;

/**
 * How the server is asked to keep the model to JSON. The prompt describes the answer under each,
 * and the answer is checked under each. Later releases may add formats.
 */
public enum ResponseFormat {
  /** The answer's exact schema, which most servers take. */
  JSON_SCHEMA,
  /** Any JSON object. LM Studio refuses this. */
  JSON_OBJECT,
  /** No {@code response_format} is sent. */
  NONE
}
