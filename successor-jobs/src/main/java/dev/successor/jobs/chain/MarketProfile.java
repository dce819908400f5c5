package dev.successor.jobs.chain;

import dev.successor.Json;
import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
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
    json.requireOnly(FIELDS);
    Input.oneOf(json, "backend", Spec.MARKET);
    Input.matching(json, "source_commit", "[0-9a-fA-F]{40}", "40 hex digits");
    digest = Hashes.sha256(json);
    scope = Input.oneOf(json, "scope", FIXTURE, "operator-configured-chain");
    url = url(json.string("rpc_url"));
    node =
        Origin.of(url.toString())
            .orElseThrow(() -> Input.invalid("rpc_url must be an http or https URL"));
    chainId = json.integer("chain_id");
    Input.require(chainId >= 1, "chain_id must be at least 1");
    confirmations = json.integer("confirmations", 1, 10_000);
    JsonObject contracts = json.object("contracts");
    pins = Input.within("contracts", () -> pins(contracts));

    boolean local = node.isLoopback() && chainId != MAINNET;
    Input.require(
        local || node.scheme().equals("https"),
        "rpc_url must use https, unless it is on loopback and chain_id is not 1");
    Input.require(
        local || !scope.equals(FIXTURE),
        "scope " + FIXTURE + " needs an rpc_url on loopback and a chain_id other than 1");
    Input.require(
        chainId != MAINNET || address(Contract.TOKEN).equals(MAINNET_TOKEN),
        "on chain 1 the token must be " + MAINNET_TOKEN);
  }

  /** Reads the profile that is installed in a home. */
  public static MarketProfile in(Path home) {
    return Input.file(
        home.resolve("jobs-v0-profile.json"),
        MAX_BYTES,
        bytes -> new MarketProfile(Json.parseSaved(bytes)));
  }

  private static URI url(String text) {
    Input.require(text.length() <= 2048, "rpc_url must have at most 2,048 characters");
    URI url;
    try {
      url = new URI(text);
    } catch (URISyntaxException e) {
      throw Input.invalid("rpc_url must be a URL, with no spaces");
    }
    Input.require(url.getHost() != null, "rpc_url must be an http or https URL");
    Input.require(
        url.getRawUserInfo() == null && url.getRawQuery() == null && url.getRawFragment() == null,
        "rpc_url must have no user, password, query or fragment");
    return url;
  }

  private static Map<Contract, Pin> pins(JsonObject contracts) {
    contracts.requireOnly(Arrays.stream(Contract.values()).map(Contract::toString).toList());
    Map<Contract, Pin> pins = new EnumMap<>(Contract.class);
    for (Contract contract : Contract.values()) {
      JsonObject pin = contracts.object(contract.toString());
      pins.put(contract, Input.within(contract.toString(), () -> readPin(pin)));
    }
    return pins;
  }

  private static Pin readPin(JsonObject json) {
    json.requireOnly(List.of("address", "runtime_keccak256"));
    return new Pin(nonZero(json, "address", 40), nonZero(json, "runtime_keccak256", 64));
  }

  private static String nonZero(JsonObject json, String field, int digits) {
    // The digest covers each value as it is written, so a stray space is refused and not trimmed.
    String value =
        Input.matching(
                json, field, "0x[0-9a-fA-F]{" + digits + "}", "0x and " + digits + " hex digits")
            .toLowerCase(Locale.ROOT);
    Input.require(!value.matches("0x0+"), field + " must not be zero");
    return value;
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
