package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.journal.Trust;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.spi.Advice;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Journal;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A host with the real journal and key, and a computer that a test can make misbehave. */
final class Rig implements AutoCloseable {
  static final String ORIGIN = "https://app.test";
  static final Action CLICK = Action.click(10, 20);
  static final Advice DONE = Advice.done("finished");

  final RiggedActuator computer = new RiggedActuator();
  final Successor successor;
  private final Path folder;
  private final AtomicInteger outputs = new AtomicInteger();

  Rig(Path folder) {
    this(folder, UnaryOperator.identity());
  }

  Rig(Path folder, UnaryOperator<Successor.Builder> settings) {
    this.folder = folder;
    this.successor = settings.apply(Successor.builder().home(home()).actuator(computer)).build();
  }

  static Task.Builder task() {
    return Task.inline("Fill the box.", "<input>").rights(InputRights.SYNTHETIC, "Made for tests");
  }

  static Task.Builder webTask() {
    return Task.web("Sign in.", ORIGIN + "/").rights(InputRights.CONFIDENTIAL, "Made for tests");
  }

  static Advice act(Action... batch) {
    return Advice.act(List.of(batch));
  }

  Path home() {
    return folder.resolve("home");
  }

  Path newOutput() {
    return folder.resolve(
        "output-" + System.identityHashCode(this) + "-" + outputs.incrementAndGet());
  }

  RunOptions.Builder withSite() {
    return RunOptions.builder().site(Site.folder(ORIGIN, folder));
  }

  Outcome run(Task.Builder task, Advice... script) {
    return run(task, RunOptions.builder(), ScriptedSupplier.of(script));
  }

  Outcome run(Task.Builder task, RunOptions.Builder options, ComputerSupplier supplier) {
    Prepared prepared = successor.prepare(task.build(), options.supplier(supplier).build());
    return successor.run(prepared, prepared.permit(), newOutput());
  }

  Session open(Task.Builder task) {
    return open(task, RunOptions.builder());
  }

  Session open(Task.Builder task, RunOptions.Builder options) {
    return successor.openUnattended(successor.prepare(task.build(), options.build()), newOutput());
  }

  /** Returns the data of a finished run's events of one type. */
  static List<JsonObject> events(Outcome outcome, String type) {
    try {
      return Files.readAllLines(outcome.folder().resolve("events.jsonl")).stream()
          .map(
              line ->
                  CanonicalJson.parseObject(line.getBytes(StandardCharsets.UTF_8))
                      .object("payload"))
          .filter(payload -> payload.string("type").equals(type))
          .map(payload -> payload.object("data"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes to a journal as anyone with access to it and some key can. */
  static SignedJournal writer(Journal journal, EnvelopeSigner key) {
    return new SignedJournal(
        journal, key, new Trust(Set.of(), key, warning -> {}), InstantSource.system());
  }

  void assertSigned(Outcome outcome) {
    Verification verified =
        Verifier.trusting(successor.publicKey())
            .verifyReceipt(outcome.folder().resolve("signed-receipt.json"));
    assertThat(verified.receipt())
        .isEqualTo(
            outcome.toJson().toBuilder().remove("id").remove("revision").remove("digest").build());
  }

  static AbstractThrowableAssert<?, SuccessorException> assertFails(
      ErrorCode code, ThrowingCallable call) {
    SuccessorException thrown = catchThrowableOfType(SuccessorException.class, call);
    assertThat(thrown).isNotNull().extracting(SuccessorException::code).isEqualTo(code);
    return assertThat(thrown);
  }

  @Override
  public void close() {
    successor.close();
  }
}
