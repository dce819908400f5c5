package dev.successor.jobs.chain;

import dev.successor.Json;
import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.format.Input;
import dev.successor.jobs.spec.Spec;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The operator's own account of a market: which node to ask, and which code to find there. */
public final class MarketProfile {
  static final long MAINNET = 1;
  private static final String MAINNET_TOKEN = "0xa61a3b3a130a9c20768eebf97e21515a6046a1fa";
  private static final String FIXTURE = "disposable-local-fixture";
  private static final int MAX_BYTES = 64_000;
  private static final List<String> FIELDS =
      List.of(
          "schema",
          "backend",
          "source_commit",
          "rpc_url",
          "chain_id",
          "confirmations",
          "scope",
          "contracts");

  /** Where a contract is, and the hash of the code that must be there. */
  record Pin(String address, String codeHash) {}

  private final String digest;
  private final String scope;
  private final URI url;
  private final Origin node;
  private final long chainId;
  private final int confirmations;
  private final Map<Contract, Pin> pins;

  /** Checks a profile's fields. */
  public MarketProfile(JsonObject json) {
    Input.oneOf(json, "schema", "agialpha.jobs-v0-profile.v1");
    Input.only(json, FIELDS);
    Input.oneOf(json, "backend", Spec.MARKET);
    Cause.NOT_HEX.unless(
        Input.string(json, "source_commit").matches("[0-9a-fA-F]{40}"), "source_commit", 40);
    digest = Hashes.sha256(json);
    scope = Input.oneOf(json, "scope", FIXTURE, "operator-configured-chain");
    url = url(Input.string(json, "rpc_url"));
    node = Origin.of(url.toString()).orElseThrow(Cause.BAD_RPC_URL::refusal);
    chainId = Cause.NOT_POSITIVE.naming(() -> json.integer("chain_id"), "chain_id");
    Cause.NOT_POSITIVE.unless(chainId >= 1, "chain_id");
    confirmations = Input.integer(json, "confirmations", 1, 10_000);
    JsonObject contracts = Input.object(json, "contracts");
    pins = Input.within("contracts", () -> pins(contracts));

    boolean local = node.isLoopback() && chainId != MAINNET;
    Cause.RPC_URL_PLAIN.unless(local || node.scheme().equals("https"));
    Cause.FIXTURE_ELSEWHERE.unless(local || !scope.equals(FIXTURE), FIXTURE);
    Cause.OTHER_TOKEN.unless(
        chainId != MAINNET || address(Contract.TOKEN).equals(MAINNET_TOKEN), MAINNET_TOKEN);
  }

  /** Reads the profile that is installed in a home. */
  public static MarketProfile in(Path home) {
    return Input.file(
        home.resolve("jobs-v0-profile.json"),
        MAX_BYTES,
        bytes -> new MarketProfile(Input.json(bytes, Json::parseSaved)));
  }

  private static URI url(String text) {
    Cause.BAD_RPC_URL.unless(text.length() <= 2048);
    URI url;
    try {
      url = new URI(text);
    } catch (URISyntaxException e) {
      throw Cause.BAD_RPC_URL.refusal();
    }
    Cause.BAD_RPC_URL.unless(url.getHost() != null);
    Cause.RPC_URL_EXTRAS.unless(
        url.getRawUserInfo() == null && url.getRawQuery() == null && url.getRawFragment() == null);
    return url;
  }

  private static Map<Contract, Pin> pins(JsonObject contracts) {
    Input.only(contracts, Arrays.stream(Contract.values()).map(Contract::toString).toList());
    Map<Contract, Pin> pins = new EnumMap<>(Contract.class);
    for (Contract contract : Contract.values()) {
      JsonObject pin = Input.object(contracts, contract.toString());
      pins.put(contract, Input.within(contract.toString(), () -> readPin(pin)));
    }
    return pins;
  }

  private static Pin readPin(JsonObject json) {
    Input.only(json, List.of("address", "runtime_keccak256"));
    return new Pin(nonZero(json, "address", 40), nonZero(json, "runtime_keccak256", 64));
  }

  private static String nonZero(JsonObject json, String field, int digits) {
    // The digest covers each value as it is written, so a stray space is refused and not trimmed.
    String value = Input.string(json, field);
    Cause.NOT_PREFIXED_HEX.unless(value.matches("0x[0-9a-fA-F]{" + digits + "}"), field, digits);
    Cause.ZERO.unless(!value.matches("0x0+"), field);
    return value.toLowerCase(Locale.ROOT);
  }

  /** Returns the hash of the whole profile, which an assignment is bound to. */
  public String digest() {
    return digest;
  }

  /** Returns what may be shown. It leaves out the URL's path, where nodes put their keys. */
  public JsonObject summary() {
    return JsonObject.builder()
        .put("node", node.toString())
        .put("chain_id", chainId)
        .put("confirmations", confirmations)
        .put("scope", scope)
        .put("registry", address(Contract.REGISTRY))
        .put("profile_digest", digest)
        .build();
  }

  URI url() {
    return url;
  }

  long chainId() {
    return chainId;
  }

  int confirmations() {
    return confirmations;
  }

  Pin pin(Contract contract) {
    return Objects.requireNonNull(pins.get(contract));
  }

  String address(Contract contract) {
    return pin(contract).address();
  }
}
