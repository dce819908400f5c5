package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.frequency;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.successor.Prepared;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.RunRecord;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import dev.successor.cli.Operator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One run in a JVM of its own, its death by SIGKILL, and all that must hold afterwards. */
final class Crash implements AutoCloseable {
  private static final int KILLED = 128 + 9;

  private final Witnesses witnesses = new Witnesses();
  private final Path folder;
  private final Path output;
  private final Operator operator;
  private final Successor successor;
  private final Process host;

  /** Returns as the host begins to set up its home. */
  Crash(Path folder, int lastStep) throws IOException {
    this.folder = Files.createDirectories(folder);
    output = folder.resolve("output");
    operator = new Operator(folder.resolve("home"));
    successor =
        Successor.builder().home(folder.resolve("home")).actuator(DoomedHost.BROWSER).build();
    host =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // A killed JVM leaves its temporary files behind.
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder,
                "--class-path=" + System.getProperty("java.class.path"),
                DoomedHost.class.getName(),
                folder.toString(),
                witnesses.provider.baseUrl(),
                witnesses.siteUrl(),
                String.valueOf(lastStep))
            .redirectError(folder.resolve("stderr").toFile())
            .start();
    nextLine();
  }

  void awaitFirstWrite() throws IOException {
    nextLine();
  }

  /** Waits until the host stands still, and returns the step at which it does. */
  int awaitHalt() throws IOException {
    return Integer.parseInt(nextLine());
  }

  void assertNotRecoverableWhileAlive() {
    runId()
        .map(id -> operator.type("recover", id))
        .ifPresent(refusal -> assertThat(refusal.text("error_message")).contains("is alive"));
  }

  /** Kills the host, recovers its run as an operator would, and says in words what was found. */
  String killAndCheck() throws Exception {
    assertThat(host.destroyForcibly().waitFor()).isEqualTo(KILLED);

    Optional<String> runId = runId();
    if (runId.isEmpty()) {
      assertThat(seen()).containsOnly(0);
      return "no run had started";
    }
    RunRecord left = successor.show(runId.get());
    String container = left.toJson().object("environment").string("container");
    awaitEndOf(container);
    assertPermitClosed();

    Result recovery = operator.type("recover", runId.get());
    if (recovery.exitCode() != 0) {
      assertThat(recovery.text("error_message")).contains("nothing to recover");
    }
    assertThat(Witnesses.stateOf(container)).isEmpty();
    assertThat(operator.type("journal", "verify", "--source-key", successor.publicKey()).exitCode())
        .isZero();
    assertThat(Verifier.trusting(successor.publicKey()).verify(output).receipt().string("state"))
        .isEqualTo(left.hasEnded() ? "review" : "interrupted");
    assertRecordCoversWhatWasSeen();
    assertPermitClosed();
    successor.reconcile(runId.get(), successor.show(runId.get()).digest(), "Compared.");
    return "calls, clicks and saves seen: " + seen() + (left.hasEnded() ? ", ended" : ", open");
  }

  /**
   * Returns the calls that the provider got, the clicks that the page got, and the site's saves.
   */
  List<Integer> seen() {
    return List.of(
        witnesses.provider.requests().size(), witnesses.clicks.get(), witnesses.saves.get());
  }

  /** Whatever was seen is reserved, and whatever the record calls done was seen. */
  private void assertRecordCoversWhatWasSeen() throws IOException {
    List<String> types = new ArrayList<>();
    for (String line : Files.readAllLines(output.resolve("events.jsonl"))) {
      JsonNode event = new ObjectMapper().readTree(line).get("payload");
      if (event.get("data").has("effect")) {
        types.add(event.get("type").asText());
      }
    }
    List<String> reserved = List.of("turn_reserved", "action_reserved", "write_reserved");
    List<String> done = List.of("turn_answered", "observed", "write_ended");
    for (int i = 0; i < reserved.size(); i++) {
      assertThat(seen().get(i))
          .as("seen of %s, in %s", reserved.get(i), types)
          .isBetween(frequency(types, done.get(i)), frequency(types, reserved.get(i)));
    }
  }

  private void assertPermitClosed() {
    Prepared again =
        DoomedHost.prepare(successor, witnesses.provider.baseUrl(), witnesses.siteUrl());
    assertThat(
            catchThrowableOfType(
                SuccessorException.class,
                () -> successor.runUnattended(again, folder.resolve("again"))))
        .returns(ErrorCode.PERMIT_IN_USE, SuccessorException::code);
  }

  /** Waits for a container to go unaided, even one that never started. */
  private static void awaitEndOf(String container) throws Exception {
    long start = System.nanoTime();
    String state = Witnesses.stateOf(container);
    while (!state.isEmpty()) {
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .as("waiting for %s, which is %s", container, state)
          .isLessThan(Duration.ofMinutes(2));
      Thread.sleep(100);
      state = Witnesses.stateOf(container);
    }
  }

  private Optional<String> runId() {
    return successor.list(1).stream().map(RunSummary::runId).findFirst();
  }

  private String nextLine() throws IOException {
    String line = host.inputReader(UTF_8).readLine();
    assertThat(line).as(Files.readString(folder.resolve("stderr"))).isNotNull();
    return line;
  }

  @Override
  public void close() {
    host.destroyForcibly();
    successor.close();
    witnesses.close();
  }
}
