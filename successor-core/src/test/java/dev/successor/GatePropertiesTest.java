package dev.successor;

import static dev.successor.Rig.ORIGIN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.EffectRecord;
import dev.successor.api.EffectRecord.Status;
import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Outcome;
import dev.successor.api.Secret;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.spi.Advice;
import dev.successor.spi.Authority;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Effect;
import dev.successor.spi.Traffic;
import dev.successor.spi.Turn;
import dev.successor.spi.Verdict;
import dev.successor.spi.WriteRequest;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/**
 * Runs with random mixes of secrets, authorities, writes, stops, slow parts and journal failures.
 * The page and the authority keep their own account, and the record is held to it.
 */
class GatePropertiesTest {
  private static final String SECRET = "harbour-7 key";
  private static final String PASSWORD = "tide&table9";
  private static final Target FIELD = Target.of(Target.Kind.PASSWORD, "textbox", "PIN", "field");

  private final RiggedJournal journal = new RiggedJournal();
  private final List<String> faults = new CopyOnWriteArrayList<>();
  private final Map<String, Optional<Integer>> sent = new ConcurrentHashMap<>();
  private final List<RiggedAuthority> authorities = new ArrayList<>();
  private final AtomicInteger writes = new AtomicInteger();
  private final AtomicBoolean abandoned = new AtomicBoolean();
  private volatile boolean stopped;
  private volatile String runId = "";
  private volatile String echo = SECRET;
  private Random random;
  private Rig rig;

  @Property(tries = 100, seed = "12", shrinking = ShrinkingMode.OFF)
  void recordIsTrueWhateverMeets(@ForAll long seed) throws IOException {
    Path folder = Files.createTempDirectory("gate");
    try {
      new GatePropertiesTest().check(new Random(seed), folder);
    } finally {
      try (Stream<Path> paths = Files.walk(folder)) {
        paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
      }
    }
    Statistics.label("writes")
        .coverage(
            seen ->
                Stream.of(Status.values()).forEach(each -> seen.check(each).count(n -> n > 10)));
    Statistics.label("endings")
        .coverage(
            seen ->
                Stream.of(
                        "COMPLETED", "DENIED", "STOPPED", "PAUSED", "JOURNAL_FAILED", "OWNER_LOST")
                    .forEach(each -> seen.check(each).count(n -> n > 0)));
  }

  private void check(Random seeded, Path folder) throws IOException {
    random = seeded;
    Stream.generate(this::authority).limit(random.nextInt(3)).forEach(authorities::add);
    try (var host = new Rig(folder, builder -> builder.journal(journal))) {
      rig = host;
      Outcome outcome = run();

      assertThat(faults).isEmpty();
      assertEveryEffectEnded(outcome);
      assertNoSecretIsStored(folder);
      assertThat(rig.computer.allGone()).isTrue();
      assertThat(rig.successor.show(runId).toJson()).isEqualTo(outcome.toJson());
      assertThat(Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder()).unchecked())
          .allMatch(note -> note.contains("does not cover"));
      Statistics.label("endings").collect(outcome.error().map(Enum::name).orElse("COMPLETED"));
    }
  }

  private Outcome run() {
    rig.computer.targets = this::target;
    rig.computer.afterAction = this::react;
    RunOptions.Builder options =
        rig.withSite()
            .secret(Secret.of("key", ORIGIN, SECRET))
            .listener(progress -> runId = progress.runId())
            .supplier(CallbackSupplier.of(this::advise));
    if (!authorities.isEmpty()) {
      options.authority(Authority.allOf(authorities.toArray(Authority[]::new)));
    }
    int failing = oneIn(3) ? 2 + random.nextInt(40) : -1;
    boolean forGood = oneIn(2);
    journal.keepsFailures = oneIn(2);
    journal.fails = number -> number == failing || (forGood && failing > 0 && number > failing);
    Prepared prepared = rig.successor.prepare(Rig.webTask().maxTurns(6).build(), options.build());
    try {
      return rig.successor.runUnattended(prepared, rig.newOutput());
    } catch (SuccessorException e) {
      assertThat(e.code()).isEqualTo(ErrorCode.JOURNAL_FAILED);
      journal.mend();
      return rig.successor.recover(runId, options.build());
    }
  }

  private Advice advise(Turn turn) throws InterruptedException {
    requireReserved(EffectRecord.Kind.PROVIDER_CALL, effect -> true);
    if (turn.observation().text().contains(SECRET)) {
      faults.add("the model was shown a secret");
    }
    disturb();
    List<Action> choices =
        List.of(Rig.CLICK, Rig.CLICK, Action.type(PASSWORD), Action.type("{{secret:key}}"));
    return oneIn(4)
        ? Advice.done("Saw " + echo)
        : Advice.act(
            random.ints(1 + random.nextInt(2), 0, choices.size()).mapToObj(choices::get).toList());
  }

  private Optional<Target> target(Action action) {
    return Optional.of(
        action.equals(Rig.CLICK)
            ? Target.of(Target.Kind.CONTROL, "button", "Pay " + SECRET, "pay")
            : FIELD);
  }

  private Observation react(Action action, Observation seen, Traffic traffic)
      throws InterruptedException {
    requireReserved(EffectRecord.Kind.ACTION, effect -> true);
    if (action.equals(Action.type(PASSWORD))) {
      echo = SECRET + " " + PASSWORD;
    }
    String query = "?q=" + URLEncoder.encode(echo, UTF_8);
    traffic.read("GET", ORIGIN + "/" + query, 200, 0, "0".repeat(64));
    for (int i = random.nextInt(3); i > 0; i--) {
      write(traffic, ORIGIN + "/w" + writes.incrementAndGet() + "/", query);
    }
    disturb();
    return seen.toBuilder()
        .text(echo)
        .url(ORIGIN + "/" + query)
        .notes(List.of(Note.of(Note.Kind.DIALOG_CLOSED, echo)))
        .build();
  }

  private void write(Traffic traffic, String path, String query) throws InterruptedException {
    abandoned.set(false);
    Traffic.Write write;
    try {
      write =
          traffic.reserve(
              WriteRequest.of("POST", path + query, UTF_8.encode(echo))
                  .abandonedWhen(abandoned::get));
    } catch (SuccessorException refused) {
      return;
    }
    if (abandoned.get()) {
      faults.add("an abandoned write was let through");
    }
    requireReserved(
        EffectRecord.Kind.SITE_WRITE, effect -> effect.url().orElseThrow().startsWith(path));
    switch (random.nextInt(5)) {
      case 0 -> write.notSent("no route to " + echo);
      case 1 -> sent.put(path, Optional.empty());
      case 2 -> {
        sent.put(path, Optional.empty());
        write.ended(OptionalInt.empty());
      }
      default -> {
        sent.put(path, Optional.of(201));
        write.ended(OptionalInt.of(201));
      }
    }
  }

  private RiggedAuthority authority() {
    var authority = new RiggedAuthority();
    authority.onAuthorize = effect -> judge(effect, 8);
    authority.onConfirm = effect -> judge(effect, 40);
    return authority;
  }

  private Verdict judge(Effect effect, int oddsAgainstDenial) throws InterruptedException {
    String seen =
        effect
                .url()
                .map(
                    url ->
                        URLDecoder.decode(url, UTF_8) + UTF_8.decode(effect.body().orElseThrow()))
                .orElse("")
            + effect.target().map(Target::name).orElse("")
            + effect.observation().map(Observation::text).orElse("");
    if (seen.contains("{{")) {
      faults.add("the authority was shown " + seen);
    }
    if (effect.kind() == Effect.Kind.SITE_WRITE && oneIn(8)) {
      abandoned.set(true);
    }
    disturb();
    String quoted =
        seen + effect.action().filter(Action.type(PASSWORD)::equals).map(Action::text).orElse("");
    if (oneIn(5 * oddsAgainstDenial)) {
      throw new IllegalStateException(quoted);
    }
    return (oneIn(oddsAgainstDenial) ? Verdict.deny(quoted) : Verdict.allow())
        .withEvidence(RiggedAuthority.grant(quoted));
  }

  /** Is slow now and then, or has an operator stop or pause the run. */
  private void disturb() throws InterruptedException {
    if (oneIn(150)) {
      Thread.sleep(120);
    } else if (oneIn(70)) {
      try {
        (oneIn(2) ? (Runnable) rig.successor::pause : (Runnable) () -> rig.successor.stop(runId))
            .run();
      } catch (SuccessorException journalFailed) {
        assertThat(journalFailed.code()).isEqualTo(ErrorCode.JOURNAL_FAILED);
      }
      stopped = true;
    }
  }

  /** Reads the journal anew, as another process would after a crash at this moment. */
  private void requireReserved(EffectRecord.Kind kind, Predicate<EffectRecord> isThis) {
    if (stopped) {
      faults.add(kind + " began after a stop");
    }
    if (rig.successor.show(runId).unknownEffects().stream()
        .filter(e -> e.kind() == kind)
        .noneMatch(isThis)) {
      faults.add(kind + " began with no reservation");
    }
  }

  private void assertEveryEffectEnded(Outcome outcome) {
    Map<String, Status> statuses = new HashMap<>();
    for (EffectRecord effect : outcome.effects()) {
      statuses.put(effect.id(), effect.status());
      effect
          .url()
          .map(url -> url.substring(0, url.indexOf('?')))
          .ifPresent(path -> assertTrueOf(effect, path));
    }
    assertThat(outcome.toJson().objects("unknown_effects"))
        .extracting(listed -> listed.string("effect"))
        .containsExactlyInAnyOrderElementsOf(
            statuses.keySet().stream().filter(id -> statuses.get(id) == Status.UNKNOWN).toList());
    assertThat(
            outcome.effects().stream()
                .filter(e -> e.kind() == EffectRecord.Kind.ACTION && e.status() != Status.NOT_RUN))
        .hasSizeBetween(rig.computer.performed().size(), rig.computer.performed().size() + 1);
    for (RiggedAuthority authority : authorities) {
      statuses.forEach(
          (id, status) -> {
            if (status != Status.NOT_RUN) {
              assertThat(authority.settled)
                  .containsEntry(
                      id, status == Status.DONE ? Settlement.COMPLETED : Settlement.UNKNOWN);
            }
          });
    }
  }

  private void assertTrueOf(EffectRecord write, String path) {
    Statistics.label("writes").collect(write.status());
    switch (write.status()) {
      case DONE ->
          assertThat(sent).containsEntry(path, Optional.of(write.httpStatus().orElseThrow()));
      case NOT_RUN -> assertThat(sent).doesNotContainKey(path);
      case UNKNOWN -> assertThat(write.httpStatus()).isEmpty();
    }
  }

  private void assertNoSecretIsStored(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1))
            .as("%s", file)
            .doesNotContain("harbour-7", "table9");
      }
    }
  }

  private boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }
}
