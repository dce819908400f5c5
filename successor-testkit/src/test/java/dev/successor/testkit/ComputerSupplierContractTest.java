package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.spi.Advice;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import dev.successor.testkit.CarelessClient.Fault;
import dev.successor.testkit.Tamper.Replacement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ComputerSupplierContractTest {
  private final Breaches<ComputerSupplierContract> breaches =
      new Breaches<>(
          ComputerSupplierContract.class, (contract, patience) -> contract.patience = patience);

  @TestFactory
  Stream<DynamicTest> failsOnEachBrokenSupplier() {
    add(
        "does not say that it is a double",
        "keepsOneIdentityWhateverItHasDone",
        "marked as a double",
        real ->
            Tamper.with(
                ComputerSupplier.class,
                real,
                "identity",
                call -> SupplierIdentity.of("mode", "model", "")));
    add(
        "drops the end of a batch",
        "givesEachBatchInOrderAndThenTheSummary",
        "expected",
        conversation(
            "advise",
            call -> Advice.act(call.<Advice>proceed().actions().stream().limit(1).toList())));
    add(
        "cannot drag",
        "canAdviseEveryActionThatTheBriefingOffers",
        "MALFORMED",
        conversation(
            "advise",
            call -> {
              Advice advice = call.proceed();
              return advice.actions().stream().anyMatch(action -> action.type() == Action.Type.DRAG)
                  ? Advice.malformed("a drag")
                  : advice;
            }));
    add(
        "gives up at a refusal",
        "goesOnAfterARefusedBatchAndAfterOneThatRanInPart",
        "expected",
        conversation(
            "advise",
            call ->
                call.<Turn>argument(0).refusal().isPresent()
                    ? Advice.failed("refused")
                    : call.proceed()));
    add(
        "uses more than its bound",
        "statesATokenBoundThatChangesNothingAndCoversTheUsage",
        "less than or equal",
        conversation("advise", call -> call.<Advice>proceed().withUsage(Usage.of(5000, 0, 0, 1))));
    add(
        "ignores an interrupt",
        "givesUpWhenItsThreadIsInterrupted",
        "raise a throwable",
        conversation(
            "advise",
            call -> {
              Thread.interrupted();
              return call.proceed();
            }));
    add(
        "belongs to one thread",
        "takesItsCallsFromAnyThread",
        "expected",
        real -> {
          Thread own = Thread.currentThread();
          return conversation(
                  "advise",
                  call ->
                      own.equals(Thread.currentThread())
                          ? call.proceed()
                          : Advice.failed("no history"))
              .apply(real);
        });
    add(
        "shares what a conversation closes",
        "openingAndClosingOneConversationLeavesAnotherAlone",
        "closed",
        real -> {
          var closed = new AtomicBoolean();
          return conversation(
                  "advise", call -> closed.get() ? Advice.failed("closed") : call.proceed())
              .apply(conversation("close", call -> closed.getAndSet(true)).apply(real));
        });
    for (Fault fault : Fault.values()) {
      breaches.add(
          fault.name(),
          "callsAFailingProviderOnceAndLeaksNoKey",
          fault.complaint,
          () -> contractOn(ComputerSupplierContractTest::hidden, Optional.of(fault)));
    }
    return breaches.all();
  }

  @Test
  void aSubclassWithoutTheHookSkipsTheFailingProviderAndSaysWhy() throws Throwable {
    assertThat(
            Breaches.skipsOf(
                ComputerSupplierContract.class,
                () -> contractOn(ComputerSupplierContractTest::hidden, Optional.empty())))
        .singleElement()
        .asString()
        .contains("supplierCalling");
  }

  private void add(
      String fault, String test, String complaint, UnaryOperator<ComputerSupplier> breaking) {
    breaches.add(fault, test, complaint, () -> contractOn(breaking, Optional.empty()));
  }

  private static UnaryOperator<ComputerSupplier> conversation(
      String method, Replacement replacement) {
    return real ->
        Tamper.with(
            ComputerSupplier.class,
            real,
            "open",
            open ->
                Tamper.with(Conversation.class, open.<Conversation>proceed(), method, replacement));
  }

  /** Returns a sound supplier that the contract does not know for the test kit's own. */
  private static ComputerSupplier hidden(ComputerSupplier scripted) {
    return LabelledSupplier.of(scripted, () -> {});
  }

  private static ComputerSupplier calling(CarelessClient client) {
    Replacement advise =
        call -> {
          CarelessClient.Reply reply = client.call("{}");
          Advice advice = reply.failure().map(Advice::failed).orElse(Advice.done("Done."));
          return reply.usage().map(advice::withUsage).orElse(advice);
        };
    return conversation("advise", advise).apply(ScriptedSupplier.of());
  }

  private static ComputerSupplierContract contractOn(
      UnaryOperator<ComputerSupplier> breaking, Optional<Fault> fault) {
    return new ComputerSupplierContract() {
      @Override
      protected ComputerSupplier supplier(List<List<Action>> batches, String summary) {
        return breaking.apply(new ScriptedSupplierTest().supplier(batches, summary));
      }

      @Override
      protected Optional<ComputerSupplier> supplierCalling(String baseUrl, String key) {
        return fault
            .map(it -> calling(new CarelessClient(it, baseUrl, key)))
            .or(() -> super.supplierCalling(baseUrl, key));
      }
    };
  }
}
