package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.ORIGIN;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.webTask;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.successor.api.ActionResult;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Note;
import dev.successor.api.Outcome;
import dev.successor.internal.Sha256;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Effect;
import dev.successor.spi.Traffic;
import dev.successor.spi.Verdict;
import dev.successor.spi.WriteRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the authority sees of a write, and what the record says became of it. */
@Timeout(120)
class WriteGateTest {
  private static final String URL = ORIGIN + "/orders";
  private static final WriteRequest ORDER =
      WriteRequest.of("POST", URL, ByteBuffer.wrap("berth=12".getBytes(UTF_8)));

  private interface Page {
    void write(Traffic traffic) throws InterruptedException;
  }

  private final RiggedAuthority authority = new RiggedAuthority();
  private Rig rig;

  @BeforeEach
  void startHost(@TempDir Path folder) {
    rig = new Rig(folder, builder -> builder.authority(authority));
  }

  @AfterEach
  void stopHost() {
    rig.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void unansweredWriteIsUnknownInACompletedRun(boolean computerSaysSo) {
    Outcome outcome =
        click(
            traffic -> {
              traffic.reserve(ORDER).ended(OptionalInt.of(503));
              Traffic.Write write = traffic.reserve(ORDER);
              if (computerSaysSo) {
                write.ended(OptionalInt.empty());
              }
            });

    assertThat(outcome.isCompleted()).isTrue();
    assertThat(outcome.effects().get(1).httpStatus()).hasValue(503);
    assertThat(outcome.unknownEffects()).singleElement().hasToString("POST " + URL);
    JsonObject signed =
        Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder()).receipt();
    assertThat(signed.objects("unknown_effects"))
        .extracting(each -> each.string("kind") + " " + each.string("url"))
        .containsExactly("site_write " + URL);
    assertThat(authority.settlements()).endsWith(Settlement.COMPLETED, Settlement.UNKNOWN);
  }

  @Test
  void receiptStaysSignableHoweverManyAreUnknown() {
    Outcome outcome =
        click(
            traffic -> {
              for (int i = 0; i < 40; i++) {
                traffic.reserve("POST", URL + "\u0001".repeat(2000), 0);
              }
            });

    JsonObject receipt = outcome.toJson();
    assertThat(outcome.unknownEffects()).hasSize(40);
    assertThat(receipt.integer("more_unknown_effects"))
        .isPositive()
        .isEqualTo(40 - receipt.objects("unknown_effects").size());
  }

  @Test
  void writeThatNeverLeftIsNotUnknown() {
    Outcome outcome =
        click(traffic -> traffic.reserve(ORDER).notSent("the server refused to connect"));

    assertThat(outcome.unknownEffects()).isEmpty();
    assertThat(authority.settlements()).endsWith(Settlement.NOT_RUN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"while waiting", "at the answer", "at the last word"})
  void writeThatThePageGivesUpIsWithdrawnAndTheRunGoesOn(String when) {
    var givenUp = new AtomicBoolean();
    RiggedAuthority.Answer slow =
        effect -> {
          givenUp.set(effect.kind() == Effect.Kind.SITE_WRITE);
          if (givenUp.get() && when.equals("while waiting")) {
            new CountDownLatch(1).await();
          }
          return Verdict.allow();
        };
    if (when.equals("at the last word")) {
      authority.onConfirm = slow;
    } else {
      authority.onAuthorize = slow;
    }

    Outcome outcome =
        click(
            traffic ->
                assertFails(
                    ErrorCode.ABANDONED, () -> traffic.reserve(ORDER.abandonedWhen(givenUp::get))));

    assertThat(outcome.isCompleted()).isTrue();
    assertThat(outcome.unknownEffects()).isEmpty();
    assertThat(Rig.events(outcome, "withdrawn")).hasSize(1);
    assertThat(authority.settlements()).containsExactly(Settlement.COMPLETED, Settlement.NOT_RUN);
  }

  @Test
  void authoritySeesTheWholeUrlAndTheBodyAndTheRecordNeither() throws IOException {
    String url = URL + "?" + "a".repeat(5000) + "&delete=all";

    Outcome outcome = click(traffic -> traffic.reserve(WriteRequest.of("POST", url, ORDER.body())));

    Effect write = authority.asked.get(1);
    assertThat(write.url()).contains(url);
    assertThat(write.body()).contains(ORDER.body());
    assertThat(outcome.effects().get(1).url().orElseThrow())
        .hasSize(2048)
        .endsWith(" [cut; SHA-256 " + Sha256.of(url) + "]");
    assertThat(Files.readString(outcome.folder().resolve("events.jsonl")))
        .doesNotContain("berth=12", Sha256.of("berth=12"));
  }

  @Test
  void theFinalTextIsWhatCouldBeSeenBeforeThePageWasLeft() {
    rig.computer.visibleText = () -> Optional.of("Ordered");
    rig.computer.onLeave =
        traffic -> {
          rig.computer.visibleText = () -> Optional.of("A blank page");
          return List.of();
        };

    assertThat(click(traffic -> {}).visibleText()).hasValue("Ordered");
  }

  @Test
  void pageMaySaveAsItClosesAndWhatItCouldNotIsInTheOutcome() {
    Note unsaved = Note.of(Note.Kind.WORK_UNSAVED, "The page still warns of unsaved changes.");
    rig.computer.onLeave =
        traffic -> {
          assertThatCode(() -> traffic.reserve(ORDER).ended(OptionalInt.of(204)))
              .doesNotThrowAnyException();
          return List.of(unsaved);
        };

    Outcome outcome = click(traffic -> {});

    assertThat(outcome.effects().get(1).httpStatus()).hasValue(204);
    assertThat(outcome.notes()).containsExactly(unsaved);
    rig.assertSigned(outcome);
  }

  @Test
  void withdrawnActionIsNeitherPendingNorUnknown() {
    authority.onConfirm = effect -> Verdict.deny("revoked");

    JsonObject receipt = click(traffic -> {}).toJson();

    assertThat(receipt.has("pending")).isFalse();
    assertThat(receipt.objects("unknown_effects")).isEmpty();
    assertThat(receipt.value("unsent_actions")).isEqualTo(List.of(0L));
  }

  @Test
  void cancelledActionIsNotSentAndTheSessionStaysOpen() {
    var cancelled = new AtomicBoolean();
    authority.onAuthorize =
        effect -> {
          cancelled.set(true);
          return Verdict.allow();
        };
    try (Session session = rig.open(webTask(), rig.withSite())) {
      for (int i = 0; i < 4; i++) {
        cancelled.set(false);
        assertThat(session.act(List.of(CLICK), cancelled::get).get(0).error())
            .contains(ErrorCode.ABANDONED);
      }

      assertThat(rig.computer.performed()).isEmpty();
      assertThat(session.act(CLICK).status()).isEqualTo(ActionResult.Status.OBSERVED);
    }
  }

  private Outcome click(Page page) {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          page.write(traffic);
          return seen;
        };
    try (Session session = rig.open(webTask(), rig.withSite())) {
      session.act(CLICK);
      return session.complete("Ordered.");
    }
  }
}
