package dev.successor.examples.jobs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.successor.api.JsonObject;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The fixture registry on a node, with an employer and a worker who send its transactions. */
final class FixtureMarket {
  /** What an operator needs in order to admit a job. */
  record Job(Path spec, String id, String worker, String assignmentTx) {}

  private static final int CONFIRMATIONS = 2;
  private static final List<String> PARTS =
      List.of(
          "token", "stake", "validation", "identity", "configuration", "lifecycle", "settlement");

  private final Anvil node;
  private final String employer;
  private final String worker;
  private final String registry;

  /** Deploys the registry. */
  FixtureMarket(Anvil node, String bytecode) throws IOException, InterruptedException {
    List<String> accounts = node.ask("eth_accounts").strings("result");
    this.node = node;
    this.employer = accounts.get(0);
    this.worker = accounts.get(1);
    this.registry =
        node.transact(
                JsonObject.builder().put("from", employer).put("data", "0x" + bytecode).build())
            .string("contractAddress");
  }

  /** Compiles the registry with solc, and returns its bytecode in hex. */
  static String compile(Path tools, Path sources, Path output)
      throws IOException, InterruptedException {
    Process solc =
        new ProcessBuilder(
                tools.resolve("solcjs").toAbsolutePath().toString(),
                "--bin",
                "--optimize",
                "--output-dir",
                output.toAbsolutePath().toString(),
                "FixtureRegistry.sol")
            .directory(sources.toFile())
            .redirectErrorStream(true)
            .start();
    String complaints = new String(solc.getInputStream().readAllBytes(), US_ASCII);
    if (solc.waitFor() != 0) {
      throw new IOException("solc failed: " + complaints);
    }
    return Files.readString(output.resolve("FixtureRegistry_sol_FixtureRegistry.bin"));
  }

  /** Returns a profile that pins whatever code is there now, which only a laboratory may do. */
  JsonObject profile() throws IOException, InterruptedException {
    JsonObject.Builder contracts = JsonObject.builder().put("registry", pin(registry));
    for (String part : PARTS) {
      String word = read("parts(uint256)", BigInteger.valueOf(PARTS.indexOf(part))).get(0);
      contracts.put(part, pin("0x" + word.substring(24)));
    }
    return JsonObject.builder()
        .put("schema", "agialpha.jobs-v0-profile.v1")
        .put("backend", "agijobsv0-jobregistry-v2")
        .put("source_commit", "0".repeat(40))
        .put("scope", "disposable-local-fixture")
        .put("rpc_url", node.url().toString())
        .put("chain_id", Anvil.CHAIN_ID)
        .put("confirmations", CONFIRMATIONS)
        .put("contracts", contracts.build())
        .build();
  }

  /** Has the employer commit a spec's exact bytes, and the worker take the job. */
  Job assign(Path spec) throws IOException, InterruptedException {
    send(employer, "create(bytes32)", sha256(Files.readAllBytes(spec)));
    var id = new BigInteger(read("jobCount()").get(0), 16);
    return new Job(spec, id.toString(), worker, send(worker, "take(uint256)", id));
  }

  /** Has the worker submit the hash that an export printed. */
  void submit(String jobId, String resultHash) throws IOException, InterruptedException {
    var hash = new BigInteger(resultHash.substring(2), 16);
    send(worker, "submit(uint256,bytes32)", new BigInteger(jobId), hash);
  }

  /** Returns the hash of a job's result, which is zero until one is submitted. */
  String resultOf(String jobId) throws IOException, InterruptedException {
    return "0x" + read("jobs(uint256)", new BigInteger(jobId)).get(6);
  }

  private JsonObject pin(String address) throws IOException, InterruptedException {
    String code = node.ask("eth_getCode", address, "latest").string("result");
    return JsonObject.builder()
        .put("address", address)
        .put("runtime_keccak256", node.ask("web3_sha3", code).string("result"))
        .build();
  }

  private String send(String from, String function, BigInteger... arguments)
      throws IOException, InterruptedException {
    JsonObject receipt = node.transact(call(function, arguments).put("from", from).build());
    for (int depth = 1; depth < CONFIRMATIONS; depth++) {
      node.ask("evm_mine");
    }
    return receipt.string("transactionHash");
  }

  private List<String> read(String function, BigInteger... arguments)
      throws IOException, InterruptedException {
    String words =
        node.ask("eth_call", call(function, arguments).build(), "latest").string("result");
    return List.of(words.substring(2).split("(?<=\\G.{64})", -1));
  }

  private JsonObject.Builder call(String function, BigInteger... arguments)
      throws IOException, InterruptedException {
    String signature = "0x" + HexFormat.of().formatHex(function.getBytes(US_ASCII));
    var data =
        new StringBuilder(node.ask("web3_sha3", signature).string("result").substring(0, 10));
    for (BigInteger argument : arguments) {
      data.append("%064x".formatted(argument));
    }
    return JsonObject.builder().put("to", registry).put("data", data.toString());
  }

  private static BigInteger sha256(byte[] bytes) {
    try {
      return new BigInteger(1, MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
