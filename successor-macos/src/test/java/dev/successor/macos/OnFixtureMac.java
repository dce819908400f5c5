package dev.successor.macos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.SuccessorException;
import dev.successor.macos.host.Background;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every test on the double of a Mac starts from. */
@Timeout(180)
abstract class OnFixtureMac {
  @TempDir Path folder;
  FixtureMac mac;
  Successor successor;
  MacRunner runner;

  /** Allows or denies everything, and remembers what it was asked and told. */
  static final class Owner implements Authority {
    final List<Object> heard = new CopyOnWriteArrayList<>();
    final List<Boolean> audited = new CopyOnWriteArrayList<>();
    private final Verdict verdict;

    Owner(Verdict verdict) {
      this.verdict = verdict;
    }

    @Override
    public JsonObject identity() {
      return JsonObject.builder().put("name", "test owner").build();
    }

    @Override
    public Verdict authorize(Effect effect) {
      heard.add(effect.kind());
      audited.add(effect.isAudited());
      return verdict;
    }

    @Override
    public void settle(String effectId, Settlement settlement) {
      heard.add(settlement);
    }
  }

  @BeforeEach
  void setUpMac() throws Exception {
    mac = new FixtureMac(folder);
    successor = Successor.builder().home(folder.resolve("operator")).build();
    runner = mac.runner(successor);
  }

  @AfterEach
  void closeSuccessor() {
    successor.close();
  }

  Owner underAuthority(Verdict verdict) {
    var owner = new Owner(verdict);
    successor.close();
    successor = Successor.builder().home(successor.home()).authority(owner).build();
    runner = mac.runner(successor);
    return owner;
  }

  static MacSubtask.Builder subtask() {
    return MacSubtask.builder()
        .app(Recording.APP)
        .goal("Open the draft \u201cQ3 numbers\u201d!")
        .done("It is in front");
  }

  /** Verifies a result's receipt, and returns the run's record. */
  RunRecord verified(MacResult result) {
    Verifier.trusting(successor.publicKey()).verify(result.receipt().orElseThrow());
    return successor.show(result.toJson().string("run_id"));
  }

  /** Runs a subtask until its harness has made a file, and then lets its time pass. */
  MacResult timeOutAfter(Path sign) throws InterruptedException {
    CompletableFuture<MacResult> result = Background.call(() -> runner.run(subtask().build()));
    await(() -> sign.toFile().length() > 0 || result.isDone());
    mac.skew = Duration.ofMinutes(5);
    return result.join();
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(20);
    }
  }

  static boolean runs(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  static void assertRefused(ErrorCode code, String words, Runnable call) {
    assertThatThrownBy(call::run)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            SuccessorException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
