package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What every {@link Journal} must do. Extend it in a JUnit 5 test. It shows that an entry has left
 * the journal's own memory when {@code append} returns, but not that it would survive a power cut.
 */
public abstract class JournalContract {
  // A kind of its own keeps each test apart from whatever else the journal holds.
  private final String kind = "contract-" + UUID.randomUUID();
  private final StreamId stream = new StreamId(kind, "stream");

  /** For subclasses. */
  protected JournalContract() {}

  /**
   * Returns the journal to test, which need not be empty. Each test calls this once, and closes it.
   */
  protected abstract Journal journal();

  /**
   * Opens the store of this test's {@link #journal} again, as a new process would; the test closes
   * it. The first may still be open: if it locks the store, open a copy of its files. By default
   * there is none, and the tests of durability are skipped.
   */
  protected Optional<Journal> reopenedJournal() {
    return Optional.empty();
  }

  /** Tells whether two journals can work on one store at once, as by default they can. */
  protected boolean allowsManyProcesses() {
    return true;
  }

  @Test
  final void aStreamThatWasNeverWrittenIsEmpty() {
    try (Journal journal = journal()) {
      assertThat(journal.length(stream)).isZero();
      assertThat(journal.read(stream, 0, 10)).isEmpty();
      assertThat(journal.streams(kind, Optional.empty(), 10)).isEmpty();
    }
  }

  @Test
  final void readsEntriesInOrderByThePage() {
    try (Journal journal = journal()) {
      for (int i = 0; i < 12; i++) {
        assertThat(journal.append(stream, i, entry(i))).isTrue();
      }

      assertThat(journal.length(stream)).isEqualTo(12);
      assertThat(journal.read(stream, 0, 2)).containsExactly(entry(0), entry(1));
      assertThat(journal.read(stream, 9, 5)).containsExactly(entry(9), entry(10), entry(11));
      assertThat(journal.read(stream, 12, 5)).isEmpty();
      assertThat(journal.read(stream, 99, 5)).isEmpty();
    }
  }

  @Test
  final void listsEachKindOnceIfItListsAny() {
    try (Journal journal = journal()) {
      journal.append(stream, 0, entry(0));
      journal.append(new StreamId(kind, "another"), 0, entry(0));

      List<String> kinds = journal.kinds();
      if (!kinds.isEmpty()) {
        assertThat(kinds).containsOnlyOnce(kind);
      }
    }
  }

  @Test
  final void neitherOverwritesNorLeavesAGap() {
    try (Journal journal = journal()) {
      assertThat(journal.append(stream, 1, entry(1))).isFalse();
      assertThat(journal.append(stream, 0, entry(0))).isTrue();
      assertThat(journal.append(stream, 0, entry(7))).isFalse();
      assertThat(journal.append(stream, 2, entry(2))).isFalse();

      assertThat(journal.read(stream, 0, 10)).containsExactly(entry(0));
    }
  }

  @Test
  final void keepsTheLargestEntryByteForByte() {
    byte[] entry = new byte[2_000_000];
    new Random(1).nextBytes(entry);
    try (Journal journal = journal()) {
      assertThat(journal.append(stream, 0, entry.clone())).isTrue();

      assertThat(journal.read(stream, 0, 1)).containsExactly(entry);
    }
  }

  @Test
  final void tellsStreamsApartByKindByNameAndByCase() {
    List<StreamId> streams =
        List.of(stream, new StreamId(kind, "STREAM"), new StreamId(kind + "-2", "stream"));
    try (Journal journal = journal()) {
      for (int i = 0; i < streams.size(); i++) {
        assertThat(journal.append(streams.get(i), 0, entry(i))).isTrue();
      }

      for (int i = 0; i < streams.size(); i++) {
        assertThat(journal.read(streams.get(i), 0, 10)).containsExactly(entry(i));
      }
    }
  }

  @Test
  final void listsOneKindByThePageWithTheLatestStartedFirst() {
    var oldest = new StreamId(kind, "m");
    var middle = new StreamId(kind, "z");
    var newest = new StreamId(kind, "a");
    try (Journal journal = journal()) {
      for (StreamId each : List.of(oldest, middle, new StreamId(kind + "-2", "x"), newest)) {
        journal.append(each, 0, entry(0));
      }
      journal.append(oldest, 1, entry(1));

      assertThat(journal.streams(kind, Optional.empty(), 2)).containsExactly(newest, middle);
      assertThat(journal.streams(kind, Optional.of(middle), 2)).containsExactly(oldest);
      assertThat(journal.streams(kind, Optional.of(oldest), 2)).isEmpty();
    }
  }

  @Test
  final void exactlyOneOfThoseWhoRaceForAPositionWins() {
    List<Integer> racers = IntStream.range(0, 8).boxed().toList();
    try (Journal journal = journal()) {
      for (int round = 0; round < 10; round++) {
        int position = round;

        List<Boolean> won =
            Race.among(racers, racer -> journal.append(stream, position, entry(racer)));

        assertThat(won).containsOnlyOnce(true);
        assertThat(journal.read(stream, position, 10)).containsExactly(entry(won.indexOf(true)));
      }
    }
  }

  @Test
  final void appendsToManyStreamsAtOnceAreAllKept() {
    List<StreamId> streams =
        IntStream.range(0, 8).mapToObj(i -> new StreamId(kind, "s" + i)).toList();
    try (Journal journal = journal()) {
      List<Boolean> appended =
          Race.among(
              streams,
              each -> IntStream.range(0, 5).allMatch(i -> journal.append(each, i, entry(i))));

      assertThat(appended)
          .as("an append to one stream loses to none on another")
          .containsOnly(true);
      assertThat(journal.streams(kind, Optional.empty(), 20))
          .containsExactlyInAnyOrderElementsOf(streams);
      for (StreamId each : streams) {
        assertThat(journal.read(each, 0, 10))
            .containsExactly(entry(0), entry(1), entry(2), entry(3), entry(4));
      }
    }
  }

  @Test
  final void reopenedStoreHoldsEverythingAndGoesOnFromThere() {
    var later = new StreamId(kind, "later");
    try (Journal journal = journal()) {
      journal.append(stream, 0, entry(0));
      journal.append(later, 0, entry(9));
      journal.append(stream, 1, entry(1));
    }

    try (Journal again = reopened()) {
      assertThat(again.read(stream, 0, 10))
          .as("entries outlive their journal")
          .containsExactly(entry(0), entry(1));
      assertThat(again.streams(kind, Optional.empty(), 10))
          .as("so does the order of streams")
          .containsExactly(later, stream);
      assertThat(again.append(stream, 0, entry(7))).as("a position stays taken").isFalse();
      assertThat(again.append(stream, 2, entry(2))).as("the stream goes on").isTrue();
    }
  }

  @Test
  final void entryIsStoredByTheTimeItsAppendReturns() {
    try (Journal journal = journal()) {
      journal.append(stream, 0, entry(0));
      journal.append(stream, 1, entry(1));

      try (Journal afterCrash = reopened()) {
        assertThat(afterCrash.read(stream, 0, 10))
            .as("an entry does not wait for close")
            .containsExactly(entry(0), entry(1));
      }
    }
  }

  @Test
  final void everyJournalOnAStoreSeesTheOneWinnerOfEachPosition() {
    try (Journal first = journal();
        Journal second = allowsManyProcesses() ? reopened() : null) {
      List<Journal> journals = List.of(first, second == null ? first : second);
      for (int round = 0; round < 10; round++) {
        int position = round;

        List<Boolean> won =
            Race.among(
                List.of(0, 1, 2, 3),
                racer -> journals.get(racer % 2).append(stream, position, entry(racer)));

        assertThat(won).as("one of all processes wins").containsOnlyOnce(true);
        for (Journal each : journals) {
          assertThat(each.length(stream))
              .as("each sees the other's append")
              .isEqualTo(position + 1);
          assertThat(each.read(stream, position, 10)).containsExactly(entry(won.indexOf(true)));
        }
      }
    }
  }

  private Journal reopened() {
    Optional<Journal> again = reopenedJournal();
    assumeTrue(again.isPresent(), "override reopenedJournal to test what its store keeps");
    return again.orElseThrow();
  }

  private static byte[] entry(int number) {
    return ("entry " + number).getBytes(UTF_8);
  }
}
