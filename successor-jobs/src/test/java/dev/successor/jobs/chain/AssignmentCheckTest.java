package dev.successor.jobs.chain;

import static dev.successor.jobs.Samples.assertExplained;
import static dev.successor.jobs.Samples.assertFails;
import static dev.successor.jobs.Samples.with;
import static dev.successor.jobs.chain.StubMarket.JOBS;
import static dev.successor.jobs.chain.StubMarket.NOW;
import static dev.successor.jobs.chain.StubMarket.RECEIPT;
import static dev.successor.jobs.chain.StubMarket.TRANSACTION;
import static dev.successor.jobs.chain.StubMarket.WORKER;
import static dev.successor.jobs.chain.StubMarket.ZERO;
import static dev.successor.jobs.chain.StubMarket.block;
import static dev.successor.jobs.chain.StubMarket.job;
import static dev.successor.jobs.chain.StubMarket.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.jobs.Samples;
import dev.successor.jobs.chain.AssignmentCheck.Purpose;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AssignmentCheckTest {
  private static final Claim CLAIM = Claim.parse("9", WORKER, TRANSACTION, Samples.SPEC.hash());
  private static final String OTHER = "0x" + "99".repeat(20);
  private static final JsonObject LOG = StubMarket.log("b1");
  private static final Duration PATIENT = Duration.ofMinutes(1);

  @AutoClose private final StubMarket market = new StubMarket();

  @Test
  void observesAtTheNewestConfirmedBlock() {
    JsonObject seen = observe(Purpose.WORK).json();

    assertThat(seen.string("block_number")).isEqualTo("0x14");
    assertThat(seen.string("deadline")).isEqualTo("1900000001");
    assertThat(seen.string("reward")).isEqualTo("500");
    assertThat(seen.string("assignment_block_hash")).isEqualTo("0x" + "b1".repeat(32));
  }

  @Test
  void mainnetCheckpointIsNoLaterThanTheFinalizedBlock() {
    String token = "0xa61a3b3a130a9c20768eebf97e21515a6046a1fa";
    JsonObject mainnet =
        with(StubMarket.profile("https://node.invalid"), "contracts.token.address", token)
            .toBuilder()
            .put("chain_id", 1)
            .put("scope", "operator-configured-chain")
            .build();
    market.set("eth_chainId", "0x1");
    market.set("0xfc0c546a", words(token));
    market.set("block finalized", block(16, "b1"));

    var check =
        new AssignmentCheck(new MarketProfile(mainnet), CLAIM, new Node(market.url(), PATIENT));

    assertThat(check.observe(Purpose.WORK).json().string("block_number")).isEqualTo("0x10");
  }

  static Stream<Arguments> otherChains() {
    String topic = LOG.strings("topics").get(0);
    return Stream.of(
        arguments("eth_chainId", "0x1", "is on chain 1"),
        arguments("eth_blockNumber", "0x0", "no block has 2 confirmations"),
        arguments("block 0x14", null, "has no block 0x14"),
        arguments("block 0x14", block(19, "b2"), "another block"),
        arguments("eth_getCode", "0x", "there is no registry contract"),
        arguments("eth_getCode", "0x6001", "not the code that the profile pins"),
        arguments("0x54fd4d50", words(1), "not version 2"),
        arguments("0x5c975abb", words(1), "is paused"),
        arguments("0x22d20086", words(OTHER, OTHER, OTHER), "its configuration contract"),
        arguments("0x7542ff95", words(OTHER), "its stake contract"),
        arguments("0x8c795b9c", words(OTHER), "its validation contract"),
        arguments("0x134e18f4", words(OTHER), "its identity contract"),
        arguments("0xfc0c546a", words(OTHER), "its token contract"),
        arguments("0x313ce567", words(6), "18 decimals"),
        arguments(JOBS, job(1, NOW + 1, NOW, ZERO), "job 9 is assigned to nobody"),
        arguments(JOBS, job(3, NOW + 1, NOW, ZERO), "job 9 already holds a result"),
        arguments(JOBS, job(0, 0, 0, ZERO), "there is no job 9"),
        arguments("0x22d20086", "0x", "wrong version: it has no implementationModules()"),
        arguments("0x54fd4d50", "0x", "wrong version: it has no version()"),
        arguments(RECEIPT, log("topics", List.of(topic, words(9), words(OTHER))), "another worker"),
        arguments(RECEIPT, log("topics", List.of(topic)), "log is malformed"),
        arguments(JOBS, job(2, NOW, NOW, ZERO), "deadline has passed"),
        arguments(JOBS, job(2, NOW + 1, 0, ZERO), "no time of assignment"),
        arguments(RECEIPT, null, "has no transaction"),
        arguments(RECEIPT, receipt("status", "0x0"), "transaction failed"),
        arguments(RECEIPT, receipt("from", OTHER), "not one from the worker"),
        arguments(RECEIPT, receipt("to", null), "not one from the worker"),
        arguments(RECEIPT, receipt("transactionHash", ZERO), "not one from the worker"),
        arguments(RECEIPT, receipt("blockNumber", "0x15"), "not confirmed yet"),
        arguments(RECEIPT, receipt("logs", List.of(LOG, LOG)), "exactly one assignment"),
        arguments(RECEIPT, log("address", OTHER), "exactly one assignment"),
        arguments(RECEIPT, log("topics", List.of(topic, words(8), words(WORKER))), "another job"),
        arguments(RECEIPT, log("data", words(32, 33, 0)), "log is malformed"),
        arguments(RECEIPT, log("data", words(32, 1, 1)), "log is malformed"),
        arguments(RECEIPT, log("removed", true), "removed"),
        arguments(RECEIPT, log("removed", null), "removed"),
        arguments(RECEIPT, log("blockHash", ZERO), "another transaction or block"),
        arguments("block 0x10", block(16, "b9"), "reorganized"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("otherChains")
  void refusesAChainThatShowsSomethingElse(String question, Object answer, String cause) {
    market.set(question, answer);

    assertExplained(ErrorCode.CONFLICT, () -> observe(Purpose.WORK)).hasMessageContaining(cause);
  }

  @Test
  void refusesAnotherWorkerOrSpec() {
    var profile = new MarketProfile(market.profile());
    Claim worker = Claim.parse("9", OTHER, TRANSACTION, CLAIM.specHash());
    Claim spec = Claim.parse("9", WORKER, TRANSACTION, ZERO);

    assertFails(ErrorCode.CONFLICT, () -> AssignmentCheck.observe(profile, worker, Purpose.WORK))
        .hasMessageContaining("is assigned to " + WORKER);
    assertFails(ErrorCode.CONFLICT, () -> AssignmentCheck.observe(profile, spec, Purpose.WORK))
        .hasMessageContaining("line endings");
  }

  @Test
  void mistypedIdIsBlamedBeforeTheWorkerOrTheSpec() {
    var profile = new MarketProfile(market.profile());
    for (Claim mistyped :
        List.of(
            Claim.parse("8", WORKER, TRANSACTION, ZERO),
            Claim.parse("8", OTHER, TRANSACTION, ZERO))) {
      assertFails(
              ErrorCode.CONFLICT, () -> AssignmentCheck.observe(profile, mistyped, Purpose.WORK))
          .hasMessageContaining("disagree: the transaction assigned another job, 9, and not 8");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void jobThatTheCheckpointHasYetToSeeIsUnconfirmedAndNotMissing(int state) {
    market.set(JOBS, job(state, 0, 0, ZERO));
    market.set(RECEIPT, receipt("blockNumber", "0x15"));

    assertFails(ErrorCode.CONFLICT, () -> observe(Purpose.WORK))
        .hasMessageContaining("not confirmed yet");
  }

  @Test
  void deadlineIsHeldAgainstThisHostsClockForWorkAlone() {
    long lately = Instant.now().getEpochSecond() - 1;
    market.set("block 0x14", with(block(20, "b2"), "timestamp", Hex.quantity(lately - 900)));
    market.set(JOBS, job(2, lately, lately - 999, ZERO));

    assertFails(ErrorCode.CONFLICT, () -> observe(Purpose.WORK))
        .hasMessageContaining("deadline has passed");
    assertThat(observe(Purpose.EXPORT).jobId()).isEqualTo("9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"code":3,"message":"","data":"0x01"}                          | CONFLICT
          {"code":-32000,"message":"execution reverted"}                 | CONFLICT
          {"code":-32015,"message":"VM execution error","data":"revert"} | CONFLICT
          {"code":-32000,"message":"missing trie node"}                  | SERVICE_UNAVAILABLE
          """)
  void revertIsTheContractsAnswerAndAnyOtherErrorIsTheNodes(String error, ErrorCode code) {
    market.set("0x22d20086", new StubNode.Fault(Samples.json(error)));

    assertFails(code, () -> observe(Purpose.WORK));
  }

  @Test
  void refusesACheckpointThatChangesDuringTheCheck() {
    var reads = new AtomicInteger();
    market.compute("block 0x14", () -> block(20, "c" + reads.incrementAndGet()));

    assertFails(ErrorCode.CONFLICT, () -> observe(Purpose.WORK)).hasMessageContaining("reorgan");
  }

  @Test
  void exportAllowsAResultAndAPassedDeadlineButNoCancellation() {
    market.set(JOBS, job(6, NOW - 1, NOW - 9, TRANSACTION));
    assertThat(observe(Purpose.EXPORT).submitted()).contains(TRANSACTION);

    market.setJob(7, ZERO);
    assertFails(ErrorCode.CONFLICT, () -> observe(Purpose.EXPORT)).hasMessageContaining("cancel");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0x2", "two", "0x0000000000000000000000000000000000000002"})
  void malformedAnswerIsTheNodesFault(String version) {
    market.set("0x54fd4d50", version);

    assertFails(ErrorCode.SERVICE_UNAVAILABLE, () -> observe(Purpose.WORK))
        .hasMessageContaining("malformed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          500 | {}                                                              | HTTP status 500
          307 | {}                                                              | HTTP status 307
          200 | <html>                                                          | not JSON
          200 | {"jsonrpc":"2.0","id":2,"result":"0x539"}                       | not its JSON-RPC
          200 | {"jsonrpc":"2.0","id":1,"error":{"code":-5,"message":"sesame"}} | error -5
          """)
  void faultyNodeIsAskedOnceAndItsKeyIsNotShown(int status, String body, String cause) {
    var requests = new AtomicInteger();
    try (var node =
        new StubNode(
            exchange -> {
              requests.incrementAndGet();
              exchange.getResponseHeaders().set("Location", "/elsewhere");
              StubNode.send(exchange, status, body);
            })) {
      assertFails(ErrorCode.SERVICE_UNAVAILABLE, () -> ask(node, PATIENT))
          .hasMessageContaining(cause)
          .hasMessageNotContaining("sesame");
    }
    assertThat(requests).hasValue(1);
  }

  @Test
  void hangsUpOnAnEndlessReply() {
    try (var node =
        new StubNode(
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write(new byte[65_536]);
              }
            })) {
      assertFails(ErrorCode.SERVICE_UNAVAILABLE, () -> ask(node, PATIENT))
          .hasMessageContaining("over 2,000,000 bytes");
    }
  }

  @Test
  void givesUpOnAReplyThatStalls() {
    try (var node = new StubNode(exchange -> exchange.sendResponseHeaders(200, 10))) {
      assertFails(ErrorCode.SERVICE_UNAVAILABLE, () -> ask(node, Duration.ofMillis(100)))
          .hasMessageContaining("did not answer");
    }
  }

  @Test
  void claimIsReadAsPasted() {
    String shouted = "0x" + WORKER.substring(2).toUpperCase(Locale.ROOT);
    String tooLarge = BigInteger.TWO.pow(256).toString();

    assertThat(Claim.parse(" 9\n", shouted, TRANSACTION + " ", CLAIM.specHash())).isEqualTo(CLAIM);
    for (String id : List.of("0", "09", "-9", "0x9", "", tooLarge)) {
      assertFails(ErrorCode.INVALID_INPUT, () -> Claim.parse(id, WORKER, TRANSACTION, ZERO));
    }
  }

  private Assignment observe(Purpose purpose) {
    return AssignmentCheck.observe(new MarketProfile(market.profile()), CLAIM, purpose);
  }

  private static void ask(StubNode node, Duration deadline) {
    var profile = new MarketProfile(StubMarket.profile(node.url() + "/v3/sesame"));
    new AssignmentCheck(profile, CLAIM, new Node(profile.url(), deadline)).observe(Purpose.WORK);
  }

  private static JsonObject receipt(String field, Object value) {
    return with(StubMarket.receipt("b1"), field, value);
  }

  private static JsonObject log(String field, Object value) {
    return receipt("logs", List.of(with(LOG, field, value)));
  }
}
