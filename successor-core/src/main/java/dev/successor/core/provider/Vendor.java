package dev.successor.core.provider;

/**
 * The owner of a protocol, whose service is the default endpoint.
 *
 * @param endpoint its own base URL
 * @param keyVariable where its users keep their key, which is sent nowhere else unless asked
 */
public record Vendor(Endpoint endpoint, String keyVariable) {
  /** OpenAI. */
  public static final Vendor OPENAI =
      new Vendor(Endpoint.parse("https://api.openai.com/v1"), "OPENAI_API_KEY");

  /** Tells whether an endpoint is the vendor's own service. */
  public boolean serves(Endpoint other) {
    return endpoint.origin().equals(other.origin()) || (endpoint.isOpenAi() && other.isOpenAi());
  }
}
