package dev.successor.jobs.chain;

import static dev.successor.jobs.Samples.assertExplained;
import static dev.successor.jobs.Samples.with;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads profiles, and connects to none of their nodes. */
class MarketProfileTest {
  private static final JsonObject LOCAL = StubMarket.profile("http://localhost:8545/sesame");
  private static final JsonObject REMOTE =
      with(StubMarket.profile("https://node.invalid"), "scope", "operator-configured-chain");

  static Stream<Arguments> broken() {
    return Stream.of(
        arguments(with(REMOTE, "rpc_url", "http://node.invalid"), "must use https"),
        arguments(with(REMOTE, "rpc_url", "https://me:sesame@node.invalid"), "no user"),
        arguments(with(REMOTE, "rpc_url", "https://node.invalid/?key=sesame"), "query"),
        arguments(with(REMOTE, "rpc_url", "wss://node.invalid/sesame"), "http or https"),
        arguments(with(REMOTE, "scope", "disposable-local-fixture"), "needs an rpc_url on loop"),
        arguments(with(REMOTE, "chain_id", 1), "on chain 1 the token must be"),
        arguments(with(LOCAL, "chain_id", 1), "must use https"),
        arguments(with(LOCAL, "chain_id", "1337"), "chain_id must be an integer"),
        arguments(with(LOCAL, "confirmations", 0), "confirmations must be from 1"),
        arguments(with(LOCAL, "private_key", "sesame"), "unknown field"),
        arguments(with(LOCAL, "contracts.stake.address", " 0x" + "1".repeat(40)), "40 hex digits"),
        arguments(with(LOCAL, "contracts.stake", null), "contracts: stake must be an object"),
        arguments(
            with(LOCAL, "contracts.token.address", "0x" + "0".repeat(40)),
            "contracts: token: address must not be zero"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("broken")
  void refusalNamesTheRuleAndNoKey(JsonObject profile, String cause) {
    assertExplained(ErrorCode.INVALID_INPUT, () -> new MarketProfile(profile))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("sesame");
  }

  @Test
  void summaryLeavesOutTheUrlsPath() {
    assertThat(new MarketProfile(LOCAL).summary().toString())
        .contains("localhost:8545")
        .doesNotContain("sesame");
  }

  @Test
  void digestDoesNotDependOnHowTheFileWasSaved(@TempDir Path home) throws IOException {
    String saved = LOCAL.toString().replace(",", ",\r\n");
    Files.writeString(home.resolve("jobs-v0-profile.json"), saved, UTF_16);

    assertThat(MarketProfile.in(home).digest()).isEqualTo(new MarketProfile(LOCAL).digest());
  }
}
