package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import dev.successor.testkit.Tamper.Replacement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class JournalContractTest {
  private final Breaches<JournalContract> breaches = new Breaches<>(JournalContract.class);

  @TestFactory
  Stream<DynamicTest> failsOnEachBrokenJournal() {
    add(
        "counts from one",
        "aStreamThatWasNeverWrittenIsEmpty",
        "expected: 0L",
        "length",
        call -> call.<Long>proceed() + 1);
    add(
        "reads past its limit",
        "readsEntriesInOrderByThePage",
        "not expected",
        "read",
        call -> call.proceed(call.argument(0), call.argument(1), 99));
    add(
        "lists other kinds",
        "listsEachKindOnceIfItListsAny",
        "only once",
        "kinds",
        call -> List.of("run"));
    add(
        "appends at any position",
        "neitherOverwritesNorLeavesAGap",
        "to be false",
        "append",
        JournalContractTest::appendAtEnd);
    add(
        "lets every racer win",
        "exactlyOneOfThoseWhoRaceForAPositionWins",
        "only once",
        "append",
        JournalContractTest::appendAtEnd);
    add(
        "cuts a large entry",
        "keepsTheLargestEntryByteForByte",
        "to contain exactly",
        "append",
        call ->
            call.proceed(
                call.argument(0),
                call.argument(1),
                Arrays.copyOf(call.<byte[]>argument(2), 65_535)));
    add(
        "ignores case",
        "tellsStreamsApartByKindByNameAndByCase",
        "to be true",
        "append",
        call ->
            call.proceed(
                new StreamId(call.<StreamId>argument(0).kind(), "stream"),
                call.argument(1),
                call.argument(2)));
    add(
        "has only a first page",
        "listsOneKindByThePageWithTheLatestStartedFirst",
        "to contain exactly",
        "streams",
        call -> call.proceed(call.argument(0), Optional.empty(), call.argument(2)));
    var writer = new AtomicReference<Thread>();
    add(
        "takes a busy store for a lost race",
        "appendsToManyStreamsAtOnceAreAllKept",
        "loses to none",
        "append",
        call -> {
          writer.compareAndSet(null, Thread.currentThread());
          return Thread.currentThread().equals(writer.get()) && call.<Boolean>proceed();
        });
    return breaches
        .add(
            "forgets everything",
            "reopenedStoreHoldsEverythingAndGoesOnFromThere",
            "outlive their journal",
            () -> contractOn(InMemoryJournal::create))
        .add(
            "stores entries only as it closes",
            "entryIsStoredByTheTimeItsAppendReturns",
            "does not wait for close",
            () -> sharing(JournalContractTest::buffered))
        .add(
            "excludes only its own threads",
            "everyJournalOnAStoreSeesTheOneWinnerOfEachPosition",
            "one of all processes",
            () -> sharing(JournalContractTest::buffered))
        .add(
            "remembers a length",
            "everyJournalOnAStoreSeesTheOneWinnerOfEachPosition",
            "sees the other's append",
            () ->
                sharing(
                    store -> {
                      Map<Object, Long> lengths = new ConcurrentHashMap<>();
                      return Tamper.with(
                          Journal.class,
                          store,
                          "length",
                          call ->
                              lengths.computeIfAbsent(
                                  call.argument(0), stream -> store.length((StreamId) stream)));
                    }))
        .all();
  }

  @Test
  void aSubclassWithoutTheHookSkipsDurabilityAndSaysWhy() throws Throwable {
    Supplier<JournalContract> older =
        () ->
            new JournalContract() {
              @Override
              protected Journal journal() {
                return InMemoryJournal.create();
              }
            };

    assertThat(Breaches.skipsOf(JournalContract.class, older))
        .hasSize(3)
        .allMatch(reason -> reason.contains("reopenedJournal"));
  }

  private void add(
      String fault, String test, String complaint, String method, Replacement replacement) {
    breaches.add(
        fault,
        test,
        complaint,
        () -> sharing(store -> Tamper.with(Journal.class, store, method, replacement)));
  }

  private static boolean appendAtEnd(Tamper.Invocation call) {
    Journal store = call.real();
    synchronized (store) {
      return store.append(call.argument(0), store.length(call.argument(0)), call.argument(2));
    }
  }

  /**
   * Returns a journal that works in its own memory, and copies that to the store when it closes.
   */
  private static Journal buffered(Journal store) {
    Journal memory = InMemoryJournal.create();
    copy(store, memory);
    return Tamper.with(
        Journal.class,
        memory,
        "close",
        call -> {
          copy(memory, store);
          return null;
        });
  }

  private static void copy(Journal from, Journal to) {
    for (String kind : from.kinds()) {
      for (StreamId stream : from.streams(kind, Optional.empty(), 100)) {
        from.read(stream, to.length(stream), 100)
            .forEach(entry -> to.append(stream, to.length(stream), entry));
      }
    }
  }

  private static JournalContract sharing(UnaryOperator<Journal> open) {
    Journal store = InMemoryJournal.create();
    return contractOn(() -> open.apply(store));
  }

  private static JournalContract contractOn(Supplier<Journal> open) {
    return new JournalContract() {
      @Override
      protected Journal journal() {
        return open.get();
      }

      @Override
      protected Optional<Journal> reopenedJournal() {
        return Optional.of(open.get());
      }
    };
  }
}
