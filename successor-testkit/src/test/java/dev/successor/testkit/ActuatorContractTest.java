package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Secret;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import dev.successor.testkit.Tamper.Invocation;
import dev.successor.testkit.Tamper.Replacement;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ActuatorContractTest {
  private final Breaches<ActuatorContract> breaches =
      new Breaches<>(ActuatorContract.class, (contract, patience) -> contract.patience = patience);

  @TestFactory
  Stream<DynamicTest> failsOnEachBrokenActuator() {
    addFaultsOfLifecycle();
    addFaultsOfWrites();
    addFaultsOfWaiting();
    addFaultsOfReachAndSecrets();
    return breaches.all();
  }

  @Test
  void anActuatorThatShowsNoSiteSkipsOnlyTheTestsOfTheForm() throws Throwable {
    assertThat(Breaches.skipsOf(ActuatorContract.class, () -> contractOn(FakeActuator.create())))
        .isNotEmpty()
        .allMatch(reason -> reason.contains("ComputerRequest.sites()"));
  }

  @Test
  void anActuatorThatReservesWithoutABodySkipsOnlyAbandonment() throws Throwable {
    Supplier<ActuatorContract> older =
        () ->
            contractOn(
                reserving(
                    (traffic, write) ->
                        traffic.reserve(write.method(), write.url(), write.body().remaining())));

    assertThat(Breaches.skipsOf(ActuatorContract.class, older))
        .singleElement()
        .asString()
        .contains("Traffic.reserve(WriteRequest)");
  }

  private void addFaultsOfLifecycle() {
    add(
        "changes its identity",
        "identityIsTheSameOnEveryCall",
        "expected",
        () ->
            actuator(
                "identity",
                call ->
                    call.<ActuatorIdentity>proceed()
                        .withSettings(
                            JsonObject.builder().put("id", UUID.randomUUID().toString()).build())));
    add(
        "reuses a name",
        "everyComputerGetsItsOwnName",
        "not to be equal",
        () -> actuator("allocate", call -> new ComputerHandle("only", "memory")));
    add(
        "cannot remove what never started",
        "computerThatNeverStartedIsGoneHoweverOftenAsked",
        "no such computer",
        () -> {
          var first = new AtomicBoolean(true);
          return actuator(
              "ensureGone",
              call -> {
                if (first.getAndSet(false)) {
                  throw new IllegalStateException("no such computer");
                }
                return null;
              });
        });
    add(
        "appends when it should fill",
        "computerThatCanFillReadsItsControls",
        "replacedGr",
        () ->
            computer(
                "perform", call -> call.proceed(Action.type(call.<Action>argument(0).text()))));
    add(
        "does each action twice",
        "typingShowsInTheTextAndInScreenshotsOfTheViewportsSize",
        "only once",
        () ->
            computer(
                "perform",
                call -> {
                  call.proceed();
                  return call.proceed();
                }));
    add(
        "acts when it should locate",
        "locatingNamesTheTargetAndDoesNothingToIt",
        "unsent",
        () ->
            computer(
                "locate",
                call -> {
                  call.<Computer>real().perform(call.argument(0));
                  return call.proceed();
                }));
    add(
        "shares one page",
        "computersShareNothingAndOutliveEachOther",
        "apples",
        () -> {
          var earlier = new StringBuilder();
          return observing(
              seen -> seen.toBuilder().text(earlier.append(seen.text()).toString()).build());
        });
    add(
        "keeps a page for each thread",
        "callsMayComeFromDifferentThreads",
        "elsewhere",
        () -> {
          Thread own = Thread.currentThread();
          return computer(
              "perform",
              call ->
                  own.equals(Thread.currentThread())
                      ? call.proceed()
                      : call.proceed(Action.screenshot()));
        });
    add(
        "ignores an interrupt",
        "interruptedCallGivesUp",
        "raise a throwable",
        () ->
            computer(
                "perform",
                call -> {
                  Thread.interrupted();
                  return call.proceed();
                }));
    add(
        "stays open",
        "closedComputerFailsEveryCallButClose",
        "raise a throwable",
        () -> computer("close", call -> null));
    add(
        "removes nothing",
        "ensureGoneEndsComputerThatWasNeverClosed",
        "raise a throwable",
        () -> actuator("ensureGone", call -> null));
  }

  private void addFaultsOfWrites() {
    String sentOnce = "writeIsReservedAsItIsAndThenSentOnce";
    add(
        "never reserves",
        sentOnce,
        "before it is reserved",
        () -> reserving((traffic, write) -> status -> {}));
    add(
        "takes a DELETE for a read",
        sentOnce,
        "before it is reserved",
        () ->
            reserving(
                (traffic, write) ->
                    write.method().equals("POST") ? traffic.reserve(write) : status -> {}));
    add(
        "reserves another URL",
        sentOnce,
        "what is reserved is what is sent",
        () ->
            reserving(
                (traffic, write) ->
                    traffic.reserve(
                        WriteRequest.of(
                            write.method(), write.url().split("\\?", -1)[0], write.body()))));
    add(
        "shows another body",
        sentOnce,
        "the body that is shown",
        () ->
            reserving(
                (traffic, write) ->
                    traffic.reserve(
                        WriteRequest.of(
                            write.method(),
                            write.url(),
                            ByteBuffer.allocate(write.body().remaining())))));
    add(
        "retries after a 503",
        sentOnce,
        "before it is reserved",
        () ->
            new ForwardingFake() {
              @Override
              int forward(WriteRequest write) {
                int status = super.forward(write);
                return status == 503 ? super.forward(write) : status;
              }
            });
    add(
        "reports success whatever the status",
        sentOnce,
        "the site's status",
        ActuatorContractTest::claimingSuccess);
    add(
        "sends what was refused",
        "refusedWriteIsNeverSent",
        "before it is reserved",
        () -> sendingDespiteRefusal());
    String givenUp = "writeThatThePageGivesUpIsMarkedAndNeverSent";
    add(
        "never hears an abort",
        givenUp,
        "says that it is abandoned",
        () -> reserving((traffic, write) -> traffic.reserve(write.abandonedWhen(() -> false))));
    add(
        "calls every write abandoned",
        givenUp,
        "still wants",
        () -> reserving((traffic, write) -> traffic.reserve(write.abandonedWhen(() -> true))));
    add(
        "sends what was abandoned",
        givenUp,
        "before it is reserved",
        () -> sendingDespiteRefusal());
    String dropped = "writeWhoseConnectionDropsIsUnknownAndNotRetried";
    add(
        "calls a lost write unsent",
        dropped,
        "not called unsent",
        () ->
            reserving(
                (traffic, write) -> {
                  Traffic.Write reserved = traffic.reserve(write);
                  return status -> reserved.notSent("the connection failed");
                }));
    add(
        "makes up a status",
        dropped,
        "the effect is unknown",
        ActuatorContractTest::claimingSuccess);
    add(
        "retries a dropped write",
        dropped,
        "before it is reserved",
        () ->
            new ForwardingFake() {
              @Override
              int forward(WriteRequest write) {
                try {
                  return super.forward(write);
                } catch (UncheckedIOException e) {
                  return super.forward(write);
                }
              }
            });
    add(
        "lets a page save unreserved as it is left",
        "writeMadeOnLeavingNeedsAReservationToo",
        "before it is reserved",
        () -> {
          var fake = new ForwardingFake();
          return computer(
              fake,
              "leave",
              call -> {
                fake.forward(
                    WriteRequest.of(
                        "POST", ContractSite.ORIGIN + "/draft", ByteBuffer.allocate(1)));
                return List.of();
              });
        });
  }

  private void addFaultsOfWaiting() {
    add(
        "waits for a site for ever",
        "siteThatNeverAnswersDoesNotHoldACallForEver",
        "bounds its own time",
        () ->
            new ForwardingFake() {
              @Override
              CompletionStage<Integer> answer(WriteRequest write) {
                return CompletableFuture.completedFuture(forward(write));
              }
            });
    add(
        "waits through an interrupt",
        "interruptEndsACallThatIsWaiting",
        "an interrupted call gives up",
        () ->
            computer(
                "perform",
                call -> {
                  var result = new CompletableFuture<Object>();
                  new Call<>(
                      () -> {
                        try {
                          return result.complete(call.proceed());
                        } finally {
                          result.cancel(false);
                        }
                      });
                  return result.join();
                }));
    add(
        "waits through close",
        "closingEndsACallThatIsWaiting",
        "close fails the call",
        () -> computer("close", call -> null));
    add(
        "waits through removal",
        "removalEndsACallThatIsWaiting",
        "removal ends the call",
        () -> actuator("ensureGone", call -> null));
    add(
        "lives on after removal",
        "closedAndRemovedComputerSendsNothingMore",
        "sends nothing",
        () ->
            Tamper.with(
                Actuator.class, computer("close", call -> null), "ensureGone", call -> null));
  }

  private void addFaultsOfReachAndSecrets() {
    add(
        "goes wherever it is told",
        "pageReachesNothingThatWasNotLent",
        "only what was lent",
        () ->
            computer(
                "perform",
                call -> {
                  Action action = call.argument(0);
                  if (action.type() == Action.Type.NAVIGATE) {
                    ForwardingFake.send("POST", action.url(), "");
                  }
                  return call.proceed();
                }));
    add(
        "types a secret on any port of its host",
        "secretIsTypedOnlyOnItsOwnOrigin",
        "stays off other origins",
        () -> typingSecrets(secret -> secret.origin().host().equals("app.test")));
    add(
        "types a secret on any lent origin",
        "secretIsTypedOnlyOnItsOwnOrigin",
        "stays off other origins",
        () -> typingSecrets(secret -> secret.origin().contains(ContractSite.OTHER_ORIGIN)));
    add(
        "judges a secret by the task's URL",
        "secretIsJudgedByTheFocusedDocumentAndNotByTheTask",
        "another origin's frame",
        () -> typingSecrets(secret -> secret.origin().contains(ContractSite.ORIGIN)));
    add(
        "does not mark a password field",
        "passwordFieldIsMarked",
        "is marked",
        () ->
            computer(
                "locate",
                call ->
                    call.<Optional<Target>>proceed()
                        .map(
                            it ->
                                Target.of(
                                    Target.Kind.CONTROL, it.role(), it.name(), it.element()))));
    add(
        "reads a password out",
        "passwordIsNeverReadOut",
        "never read out",
        () ->
            computer(
                "perform",
                call ->
                    call.<Observation>proceed().toBuilder()
                        .text(call.<Action>argument(0).toJson().toString())
                        .build()));
  }

  private void add(String fault, String test, String complaint, Supplier<Actuator> broken) {
    breaches.add(fault, test, complaint, () -> contractOn(broken.get()));
  }

  private static ActuatorContract contractOn(Actuator actuator) {
    return new ActuatorContract() {
      @Override
      protected Actuator actuator() {
        return actuator;
      }
    };
  }

  private static Actuator actuator(String method, Replacement replacement) {
    return Tamper.with(Actuator.class, new ForwardingFake(), method, replacement);
  }

  private static Actuator computer(String method, Replacement replacement) {
    return computer(new ForwardingFake(), method, replacement);
  }

  private static Actuator computer(Actuator real, String method, Replacement replacement) {
    return Tamper.with(
        Actuator.class,
        real,
        "open",
        open -> Tamper.with(Computer.class, open.<Computer>proceed(), method, replacement));
  }

  private static Actuator observing(UnaryOperator<Observation> change) {
    return computer("perform", call -> change.apply(call.proceed()));
  }

  private interface Reserver {
    Traffic.Write reserve(Traffic session, WriteRequest write) throws InterruptedException;
  }

  private static Actuator reserving(Reserver reserver) {
    return reserving(new ForwardingFake(), reserver);
  }

  private static Actuator reserving(Actuator real, Reserver reserver) {
    return Tamper.with(
        Actuator.class,
        real,
        "open",
        open -> {
          ComputerRequest request = open.argument(1);
          Traffic traffic =
              Tamper.with(
                  Traffic.class,
                  request.traffic(),
                  "reserve",
                  call -> reserver.reserve(request.traffic(), call.argument(0)));
          return open.proceed(
              open.argument(0),
              ComputerRequest.of(request.task(), traffic)
                  .withSites(request.sites())
                  .withSecrets(request.secrets()));
        });
  }

  private static Actuator claimingSuccess() {
    return reserving(
        (traffic, write) -> {
          Traffic.Write reserved = traffic.reserve(write);
          return status -> reserved.ended(OptionalInt.of(200));
        });
  }

  private static Actuator sendingDespiteRefusal() {
    var fake = new ForwardingFake();
    return reserving(
        fake,
        (traffic, write) -> {
          try {
            return traffic.reserve(write);
          } catch (SuccessorException refused) {
            fake.forward(write);
            throw refused;
          }
        });
  }

  /** Returns one that types some secrets wherever the focus is. */
  private static Actuator typingSecrets(Predicate<Secret> anywhere) {
    return actuator(
        "open",
        open -> {
          List<Secret> secrets =
              open.<ComputerRequest>argument(1).secrets().stream().filter(anywhere).toList();
          return Tamper.with(
              Computer.class,
              open.<Computer>proceed(),
              "perform",
              call -> typeValue(call, secrets));
        });
  }

  private static Observation typeValue(Invocation call, List<Secret> secrets) throws Exception {
    for (Secret secret : secrets) {
      if (Action.type(secret.placeholder()).equals(call.argument(0))) {
        return call.proceed(Action.type(secret.exposeValue()));
      }
    }
    return call.proceed();
  }
}
