package dev.successor.jobs.chain;

import static dev.successor.jobs.Samples.json;

import dev.successor.api.JsonObject;
import dev.successor.jobs.Samples;
import dev.successor.jobs.format.Hashes;
import java.math.BigInteger;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A test double for a market in which job 9 is assigned. A test may replace any answer. */
public final class StubMarket implements AutoCloseable {
  public static final String JOB = "9";
  public static final String WORKER = "0x" + "ab".repeat(20);
  public static final String TRANSACTION = "0x" + "7c".repeat(32);
  public static final String ZERO = "0x" + "0".repeat(64);
  static final String JOBS = "0x180aedf3";
  static final String RECEIPT = "eth_getTransactionReceipt";
  static final long NOW = 1_900_000_000;

  private final Map<String, Supplier<Object>> answers = new ConcurrentHashMap<>();
  private final StubNode node = StubNode.answering(this::answer);

  public StubMarket() {
    set("eth_chainId", "0x539");
    set("eth_blockNumber", "0x15");
    set("eth_getCode", "0x6000");
    set("block 0x14", block(20, "b2"));
    set("block 0x10", block(16, "b1"));
    set("0x54fd4d50", words(2));
    set("0x5c975abb", words(0));
    set(
        "0x22d20086",
        words(
            address(Contract.CONFIGURATION),
            address(Contract.LIFECYCLE),
            address(Contract.SETTLEMENT)));
    set("0x7542ff95", words(address(Contract.STAKE)));
    set("0x8c795b9c", words(address(Contract.VALIDATION)));
    set("0x134e18f4", words(address(Contract.IDENTITY)));
    set("0xfc0c546a", words(address(Contract.TOKEN)));
    set("0x313ce567", words(18));
    setJob(2, ZERO);
    set(RECEIPT, receipt("b1"));
  }

  /** Replaces the answer to a method, to a function's selector, or to "block" and a number. */
  void set(String question, Object result) {
    answers.put(question, () -> result);
  }

  public void compute(String question, Supplier<Object> result) {
    answers.put(question, result);
  }

  public void setJob(int state, String resultHash) {
    set(JOBS, job(state, NOW + 1, NOW - 50, resultHash));
  }

  /** Puts the assignment in another block of the same number, as a reorganization may. */
  public void reorganize() {
    set("block 0x10", block(16, "b7"));
    set(RECEIPT, receipt("b7"));
  }

  URI url() {
    return node.url();
  }

  public JsonObject profile() {
    return profile(url().toString());
  }

  static JsonObject profile(String url) {
    JsonObject.Builder contracts = JsonObject.builder();
    for (Contract contract : Contract.values()) {
      contracts.put(
          contract.toString(),
          JsonObject.builder()
              .put("address", address(contract))
              .put("runtime_keccak256", Hashes.keccak256(new byte[] {0x60, 0}))
              .build());
    }
    return json(
        """
        {"schema": "agialpha.jobs-v0-profile.v1", "backend": "agijobsv0-jobregistry-v2",
         "source_commit": "%s", "rpc_url": "%s", "chain_id": 1337, "confirmations": 2,
         "scope": "disposable-local-fixture", "contracts": %s}
        """
            .formatted("0".repeat(40), url, contracts.build()));
  }

  static String job(int state, long deadline, long assignedAt, String resultHash) {
    BigInteger packed =
        BigInteger.valueOf(state)
            .or(BigInteger.valueOf(deadline).shiftLeft(77))
            .or(BigInteger.valueOf(assignedAt).shiftLeft(141));
    return words("0xe1", WORKER, 500, 20, 0, 0, resultHash, Samples.SPEC.hash(), packed);
  }

  static JsonObject block(int number, String hashByte) {
    return JsonObject.builder()
        .put("number", Hex.quantity(number))
        .put("hash", "0x" + hashByte.repeat(32))
        .put("timestamp", Hex.quantity(NOW))
        .build();
  }

  static JsonObject receipt(String blockByte) {
    return place(blockByte)
        .put("status", "0x1")
        .put("from", WORKER)
        .put("to", address(Contract.REGISTRY))
        .put("logs", List.of(log(blockByte)))
        .build();
  }

  static JsonObject log(String blockByte) {
    String assigned = "0x77873060d5f4b597d5f400ed0038e25917063c26262ba35b7121b8f07bd5a0ef";
    return place(blockByte)
        .put("address", address(Contract.REGISTRY))
        .put("topics", List.of(assigned, words(9), words(WORKER)))
        .put("data", words(32, 1, "0x61" + "0".repeat(62)))
        .put("removed", false)
        .build();
  }

  private static JsonObject.Builder place(String blockByte) {
    return JsonObject.builder()
        .put("transactionHash", TRANSACTION)
        .put("blockNumber", "0x10")
        .put("blockHash", "0x" + blockByte.repeat(32));
  }

  static String words(Object... values) {
    var hex = new StringBuilder("0x");
    for (Object value : values) {
      hex.append(
          Hex.word(
              value instanceof String text
                  ? new BigInteger(text.substring(2), 16)
                  : new BigInteger(value.toString())));
    }
    return hex.toString();
  }

  private static String address(Contract contract) {
    return "0x" + Hashes.sha256(contract.toString()).substring(0, 40);
  }

  private Object answer(JsonObject request) {
    List<?> params = (List<?>) request.value("params");
    String question =
        switch (request.string("method")) {
          case "eth_call" -> ((JsonObject) params.get(0)).string("data").substring(0, 10);
          case "eth_getBlockByNumber" -> "block " + params.get(0);
          default -> request.string("method");
        };
    return answers.getOrDefault(question, () -> null).get();
  }

  @Override
  public void close() {
    node.close();
  }
}
