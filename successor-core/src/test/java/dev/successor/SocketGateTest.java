package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Secret;
import dev.successor.internal.Sha256;
import dev.successor.spi.Effect;
import dev.successor.spi.Traffic;
import dev.successor.spi.Verdict;
import dev.successor.spi.WriteRequest;
import dev.successor.testkit.FakeEffect;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the authority sees of a WebSocket, and what the record keeps of it. */
@Timeout(120)
class SocketGateTest {
  private static final String URL = "wss://app.test/live";
  private static final String TOKEN = "k3y/of+the-harbor";

  private interface Page {
    void use(Traffic traffic) throws InterruptedException;
  }

  private final RiggedAuthority authority = new RiggedAuthority();
  private final RiggedJournal journal = new RiggedJournal();
  private Rig rig;
  private Traffic.Socket socket;

  @BeforeEach
  void startHost(@TempDir Path folder) {
    rig = new Rig(folder, builder -> builder.authority(authority).journal(journal));
  }

  @AfterEach
  void stopHost() {
    rig.close();
  }

  @Test
  void recordKeepsCountsAndARunningHashAtEachStepAndNoMessage() throws IOException {
    Outcome outcome;
    try (Session session = rig.open(Rig.webTask(), rig.withSite())) {
      click(session, traffic -> open(traffic, URL).sending(bytes("ahoy"), true));
      click(session, traffic -> {});
      click(
          session,
          traffic -> {
            socket.sending(bytes("there"), false);
            socket.received(bytes("aye"), true);
            socket.closed(4000);
          });
      outcome = session.complete("Done.");
    }

    EffectRecord effect = outcome.effects().get(1);
    assertThat(effect.kind()).isEqualTo(EffectRecord.Kind.SITE_SOCKET);
    assertThat(effect.url()).contains(URL);
    assertThat(effect.httpStatus()).hasValue(101);
    assertThat(outcome.unknownEffects()).isEmpty();
    List<JsonObject> accounts = Rig.events(outcome, "socket_used");
    assertThat(accounts).map(each -> each.object("sent").integer("count")).containsExactly(1L, 2L);
    JsonObject last = accounts.get(1);
    String first = chain("0".repeat(64), "\1ahoy");
    assertThat(last.string("socket")).isEqualTo(effect.id());
    assertThat(last.integer("close_code")).isEqualTo(4000);
    assertThat(last.object("sent").integer("bytes")).isEqualTo(9);
    assertThat(last.object("sent").string("sha256")).isEqualTo(chain(first, "\2there"));
    assertThat(last.object("received").string("sha256")).isEqualTo(chain("0".repeat(64), "\1aye"));
    assertThat(events(outcome)).doesNotContain("ahoy");
    Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void authorityThatDeniesOrThrowsAtAnUnknownKindRefusesTheSocketAndTheRunGoesOn(boolean throwsUp) {
    authority.onAuthorize =
        effect -> {
          if (effect.kind() == Effect.Kind.ACTION || effect.kind() == Effect.Kind.SITE_WRITE) {
            return Verdict.allow();
          } else if (throwsUp) {
            // What a switch does that was compiled when the enum was shorter.
            throw new IncompatibleClassChangeError();
          }
          return Verdict.deny("unknown kind");
        };

    Outcome outcome =
        run(rig.withSite(), traffic -> Rig.assertFails(ErrorCode.DENIED, () -> open(traffic, URL)));

    assertThat(outcome.isCompleted()).isTrue();
    assertThat(outcome.unknownEffects()).isEmpty();
    assertThat(Rig.events(outcome, "socket_reserved")).isEmpty();
    Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder());
  }

  @Test
  void secretInTheUrlIsJudgedButNeverStoredAndNothingSentCanBeGuessed() throws IOException {
    String url = URL + "?token=" + URLEncoder.encode(TOKEN, UTF_8);
    List<String> questions = new ArrayList<>();
    RunOptions.Builder options =
        rig.withSite()
            .secret(Secret.of("key", Rig.ORIGIN, TOKEN))
            .authority(Confirmations.asking((question, effect) -> questions.add(question)));

    Outcome outcome = run(options, traffic -> open(traffic, url).sending(bytes(TOKEN), true));

    assertThat(authority.asked.get(1).url()).contains(url);
    assertThat(questions)
        .endsWith(
            "a WebSocket, and all that the page sends on it, to " + URL + "?token={{secret:key}}");
    assertThat(events(outcome)).contains("?token={{secret:key}}").doesNotContain("harbor");
    assertThat(Rig.events(outcome, "socket_used").get(0).object("sent").has("sha256")).isFalse();
  }

  @Test
  void hostThatAllowsAllWritesIsNotAskedAboutSockets() throws InterruptedException {
    Confirmations declining = Confirmations.asking((question, effect) -> false);
    Effect opening = FakeEffect.openingSocket(URL);

    assertThat(declining.authorize(opening).isAllowed()).isFalse();
    assertThat(declining.allowingAllWrites().authorize(opening).isAllowed()).isTrue();
  }

  @Test
  void stopEndsASlowApprovalAndNoMessageFollowsIt() {
    try (Session session = rig.open(Rig.webTask(), rig.withSite())) {
      click(
          session,
          traffic -> {
            open(traffic, URL).sending(bytes("before"), true);
            authority.onAuthorize =
                effect -> {
                  rig.successor.stop(session.runId());
                  new CountDownLatch(1).await();
                  return Verdict.allow();
                };
            Rig.assertFails(ErrorCode.STOPPED, () -> open(traffic, URL + "/2"));
            Rig.assertFails(ErrorCode.STOPPED, () -> socket.sending(bytes("after"), true));
            socket.closed(1006);
          });

      Outcome outcome = session.outcome().orElseThrow();
      assertThat(Rig.events(outcome, "socket_reserved")).hasSize(1);
      assertThat(Rig.events(outcome, "socket_used"))
          .last()
          .matches(last -> last.object("sent").integer("count") == 1 && last.has("close_code"));
      rig.assertSigned(outcome);
    }
  }

  @Test
  void socketWhoseOpeningCannotBeRecordedCarriesNothing() {
    var refusedMessage = new AtomicBoolean();
    try (Session session = rig.open(Rig.webTask(), rig.withSite())) {
      click(
          session,
          traffic -> {
            socket = traffic.reserveSocket(handshake(URL));
            int next = journal.appends.get();
            journal.fails = number -> number == next;
            socket.ended(OptionalInt.of(101));
            Rig.assertFails(ErrorCode.JOURNAL_FAILED, () -> socket.sending(bytes("pay"), true));
            refusedMessage.set(true);
          });

      Outcome outcome = session.outcome().orElseThrow();
      assertThat(refusedMessage).isTrue();
      assertThat(outcome.unknownEffects()).map(Object::toString).contains("the WebSocket " + URL);
      rig.assertSigned(outcome);
    }
  }

  @Test
  void permitBindsTheLocaleAndTheTimeZoneWhichOnlyWebTasksMayHave() {
    Stream<RunOptions.Builder> choices =
        Stream.of(
            rig.withSite(),
            rig.withSite().locale(Locale.GERMANY),
            rig.withSite().locale(Locale.GERMAN),
            rig.withSite().timeZone(ZoneId.of("Asia/Tokyo")),
            rig.withSite().timeZone(ZoneOffset.UTC));
    RunOptions german = RunOptions.builder().locale(Locale.GERMANY).build();

    assertThat(choices.map(it -> rig.successor.prepare(Rig.webTask().build(), it.build()).permit()))
        .doesNotHaveDuplicates();
    Rig.assertFails(
        ErrorCode.INVALID_INPUT, () -> rig.successor.prepare(Rig.task().build(), german));
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> rig.withSite().locale(Locale.ROOT));
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> rig.withSite().timeZone(ZoneOffset.ofHours(9)));
  }

  private Outcome run(RunOptions.Builder options, Page page) {
    try (Session session = rig.open(Rig.webTask(), options)) {
      click(session, page);
      return session.complete("Done.");
    }
  }

  private void click(Session session, Page page) {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          page.use(traffic);
          return seen;
        };
    session.act(Rig.CLICK);
  }

  private Traffic.Socket open(Traffic traffic, String url) throws InterruptedException {
    socket = traffic.reserveSocket(handshake(url));
    socket.ended(OptionalInt.of(101));
    return socket;
  }

  private static WriteRequest handshake(String url) {
    return WriteRequest.of("GET", url, ByteBuffer.allocate(0));
  }

  private static ByteBuffer bytes(String text) {
    return UTF_8.encode(text);
  }

  private static String chain(String before, String opcodeAndMessage) {
    HexFormat hex = HexFormat.of();
    return Sha256.of(hex.parseHex(before + hex.formatHex(opcodeAndMessage.getBytes(UTF_8))));
  }

  private static String events(Outcome outcome) throws IOException {
    return Files.readString(outcome.folder().resolve("events.jsonl"));
  }
}
