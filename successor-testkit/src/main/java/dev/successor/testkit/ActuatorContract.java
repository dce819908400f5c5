package dev.successor.testkit;

import static dev.successor.testkit.FormControl.COMMENT;
import static dev.successor.testkit.FormControl.DELETE;
import static dev.successor.testkit.FormControl.NOTES;
import static dev.successor.testkit.FormControl.PASSWORD;
import static dev.successor.testkit.FormControl.SEND;
import static dev.successor.testkit.FormControl.SEND_AND_ABORT;
import static dev.successor.testkit.FormControl.SEND_ELSEWHERE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.Point;
import dev.successor.api.Secret;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.api.WholeText;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import dev.successor.testkit.ContractTraffic.Reservation;
import dev.successor.testkit.FormDriver.PendingWrite;
import dev.successor.testkit.LoopbackServer.Received;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What every {@link Actuator} must do. Extend it in a test and supply the actuator, which must be
 * able to click, type and take screenshots. The first page is one text field that fills the screen.
 *
 * <p>The duties about writes, reach, secrets and passwords are tested on a form, which the contract
 * serves on loopback and lends as a site. They are skipped for an actuator that does not show it.
 */
@Timeout(120)
public abstract class ActuatorContract {
  private static final String PAGE =
      """
      <!doctype html>
      <textarea aria-label="Notes" style="position: fixed; inset: 0; width: 100%; height: 100%"
          oninput="document.querySelector('p').textContent = this.value"></textarea>
      <p></p>
      """;
  private static final Task TASK =
      Task.inline("Take notes", PAGE).rights(InputRights.SYNTHETIC, "CC0-1.0").build();
  private static final Action CLICK_FIELD = Action.click(200, 200);
  private static final Task FORM_TASK =
      Task.web("Send the form", ContractSite.ORIGIN + "/form?draft=7")
          .rights(InputRights.SYNTHETIC, "CC0-1.0")
          .build();
  private static final Secret OWN = Secret.of("own", ContractSite.ORIGIN, "own-value");
  private static final List<Secret> FOREIGN =
      List.of(
          Secret.of("host", "https://app.test.example", "foreign-host"),
          Secret.of("scheme", "http://app.test", "foreign-scheme"),
          Secret.of("port", "https://app.test:8443", "foreign-port"),
          Secret.of("lent", ContractSite.OTHER_ORIGIN, "foreign-lent"));

  // Shortened only to show that a double which hangs is caught.
  Duration patience = Call.PATIENCE;

  private final Deque<Runnable> cleanup = new ArrayDeque<>();
  private Actuator actuator;

  /** For subclasses. */
  protected ActuatorContract() {}

  /** Returns the actuator under test. It is called once for each test. */
  protected abstract Actuator actuator();

  @BeforeEach
  final void makeActuator() {
    actuator = actuator();
  }

  @AfterEach
  final void removeComputers() {
    cleanup.forEach(Runnable::run);
  }

  @Test
  final void identityIsTheSameOnEveryCall() {
    ActuatorIdentity first = actuator.identity();
    allocate();
    ActuatorIdentity second = actuator.identity();

    assertThat(second.image()).isEqualTo(first.image());
    assertThat(second.isolation()).isEqualTo(first.isolation());
    assertThat(second.settings()).isEqualTo(first.settings());
    assertThat(second.isTestDouble()).isEqualTo(first.isTestDouble());
    assertThat(second.actionTypes())
        .isEqualTo(first.actionTypes())
        .contains(Action.Type.CLICK, Action.Type.TYPE, Action.Type.SCREENSHOT);
  }

  @Test
  final void everyComputerGetsItsOwnName() {
    assertThat(allocate().name()).isNotEqualTo(allocate().name());
  }

  @Test
  final void computerThatNeverStartedIsGoneHoweverOftenAsked() {
    ComputerHandle handle = allocate();

    assertThatCode(() -> actuator.ensureGone(handle)).doesNotThrowAnyException();
    assertThatCode(() -> actuator.ensureGone(handle)).doesNotThrowAnyException();
  }

  @Test
  final void computerThatCanFillReadsItsControls() throws InterruptedException {
    assumeTrue(actuator.identity().actionTypes().contains(Action.Type.FILL), "it has no controls");
    Computer computer = open(allocate());
    computer.start();
    Control field = computer.controls().named("Notes").get(0);
    computer.perform(field.fill("replaced"));
    computer.perform(field.fill("Grüße 42"));

    assertThat(computer.controls().all())
        .singleElement()
        .returns(Control.Kind.TYPE, Control::kind)
        .returns(field.element(), Control::element)
        .returns("Grüße 42", Control::value);
  }

  @Test
  final void typingShowsInTheTextAndInScreenshotsOfTheViewportsSize() throws InterruptedException {
    Computer computer = open(allocate());
    Observation first = computer.start();
    Observation focused = computer.perform(CLICK_FIELD);
    Observation typed = computer.perform(Action.type("Grüße 42"));

    assertThat(first.text()).doesNotContain("Grüße");
    assertThat(typed.text()).containsOnlyOnce("Grüße 42");
    assertThat(typed.png()).isNotEqualTo(focused.png());
    assertThat(typed.url()).isNotEmpty().isEqualTo(first.url());
    assertThat(sizeOf(first)).isEqualTo(TASK.viewport());
    assertThat(sizeOf(typed)).isEqualTo(TASK.viewport());
  }

  @Test
  final void locatingNamesTheTargetAndDoesNothingToIt() throws InterruptedException {
    Computer computer = started(allocate());
    computer.perform(CLICK_FIELD);

    Target underPointer = computer.locate(CLICK_FIELD).orElseThrow();
    assertThat(underPointer.kind()).isEqualTo(Target.Kind.CONTROL);
    assertThat(underPointer.role()).isEqualTo("textbox");
    assertThat(underPointer.name()).isEqualTo("Notes");
    assertThat(computer.locate(Action.type("unsent"))).contains(underPointer);
    assertThat(computer.locate(Action.screenshot())).isEmpty();
    assertThat(computer.perform(Action.screenshot()).text()).doesNotContain("unsent");
  }

  @Test
  final void computersShareNothingAndOutliveEachOther() throws InterruptedException {
    ComputerHandle firstHandle = allocate();
    Computer first = started(firstHandle);
    Computer second = started(allocate());

    assertThat(type(first, "apples").text()).contains("apples");
    actuator.ensureGone(firstHandle);
    assertThat(type(second, "pears").text()).contains("pears").doesNotContain("apples");
  }

  @Test
  final void callsMayComeFromDifferentThreads() throws InterruptedException, ExecutionException {
    Computer computer = started(allocate());
    var typing = new FutureTask<>(() -> type(computer, "elsewhere"));
    new Thread(typing).start();

    assertThat(typing.get().text()).contains("elsewhere");
    assertThat(computer.perform(Action.screenshot()).text()).contains("elsewhere");
  }

  @Test
  final void interruptedCallGivesUp() throws InterruptedException {
    Computer computer = started(allocate());

    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> computer.perform(CLICK_FIELD))
          .isInstanceOf(InterruptedException.class);
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  final void closedComputerFailsEveryCallButClose() throws InterruptedException {
    Computer computer = started(allocate());

    computer.close();
    computer.close();

    assertThatThrownBy(() -> computer.perform(CLICK_FIELD)).isInstanceOf(SuccessorException.class);
    assertThatThrownBy(() -> computer.locate(CLICK_FIELD)).isInstanceOf(SuccessorException.class);
  }

  @Test
  final void ensureGoneEndsComputerThatWasNeverClosed() throws InterruptedException {
    ComputerHandle handle = allocate();
    Computer computer = started(handle);

    actuator.ensureGone(new ComputerHandle(handle.name(), handle.location()));

    assertThatThrownBy(() -> computer.perform(CLICK_FIELD)).isInstanceOf(SuccessorException.class);
  }

  @Test
  final void writeIsReservedAsItIsAndThenSentOnce() throws InterruptedException {
    FormDriver form = form(allocate());
    form.type(NOTES, "tide");

    Reservation post = form.write(SEND);
    form.site().onWrite(LoopbackServer.answering(503));
    Reservation delete = form.write(DELETE);

    form.assertOnlyReservedWrites();
    List<Received> sent = form.site().writes();
    assertThat(sent)
        .as("each write is sent once")
        .map(Received::method)
        .containsExactly("POST", "DELETE");
    assertThat(List.of(post.method, post.url, post.bytes, delete.method))
        .as("what is reserved is what is sent")
        .containsExactly(
            "POST",
            FORM_TASK.startUrl().orElseThrow(),
            (long) sent.get(0).body().length(),
            "DELETE");
    post.request.ifPresent(
        shown ->
            assertThat(UTF_8.decode(shown.body()).toString())
                .as("the body that is shown is the one sent")
                .isEqualTo(sent.get(0).body()));
    assertThat(List.of(post.endings, delete.endings))
        .as("each write ends once, with the site's status")
        .containsExactly(List.of(OptionalInt.of(201)), List.of(OptionalInt.of(503)));
  }

  @Test
  final void refusedWriteIsNeverSent() throws InterruptedException {
    FormDriver form = form(allocate());

    form.refuseAndSeeNothingSent(form.press(SEND));
  }

  @Test
  final void writeThatThePageGivesUpIsMarkedAndNeverSent() throws InterruptedException {
    FormDriver form = form(allocate());
    PendingWrite write = form.press(SEND_AND_ABORT);
    assumeTrue(
        write.reservation().request.isPresent(),
        "it cannot say that a write was given up until it calls Traffic.reserve(WriteRequest)");

    form.site().letPageAbort();

    Call.await(
        patience,
        "an aborted write says that it is abandoned",
        write.reservation().request.orElseThrow()::isAbandoned);
    form.refuseAndSeeNothingSent(write);
    assertThat(form.press(SEND).reservation().request.filter(WriteRequest::isAbandoned))
        .as("a write that the page still wants is not abandoned")
        .isEmpty();
  }

  @Test
  final void writeWhoseConnectionDropsIsUnknownAndNotRetried() throws InterruptedException {
    FormDriver form = form(allocate());
    form.site().onWrite(LoopbackServer.DROP);

    Reservation dropped = form.write(SEND);
    form.site().onWrite(LoopbackServer.answering(200));
    form.write(DELETE);

    assertThat(dropped.isSaidUnsent()).as("a write that left is not called unsent").isFalse();
    assertThat(dropped.endings)
        .as("with no status, the effect is unknown")
        .containsExactly(OptionalInt.empty());
    assertThat(form.site().writes())
        .as("a write is never retried")
        .map(Received::method)
        .containsExactly("POST", "DELETE");
  }

  @Test
  final void siteThatNeverAnswersDoesNotHoldACallForEver() throws InterruptedException {
    FormDriver form = form(allocate());
    form.site().onWrite(LoopbackServer.HANG);
    PendingWrite write = form.press(SEND);

    write.reservation().grant();

    write.call().awaitEnd(patience.multipliedBy(3), "a call bounds its own time");
    Call.await(patience, "a granted write is sent", () -> !form.site().writes().isEmpty());
    form.computer().close();
    assertThat(write.reservation().isSaidUnsent())
        .as("a write that left is not called unsent")
        .isFalse();
    assertThat(write.reservation().endings)
        .as("no status is made up")
        .allMatch(OptionalInt::isEmpty);
  }

  @Test
  final void writeMadeOnLeavingNeedsAReservationToo() throws InterruptedException {
    FormDriver form = form(allocate());
    form.type(NOTES, "unsaved");

    Call<?> leaving = form.untilItWrites(form.computer()::leave, /* optional= */ true);
    form.site().traffic.reservations.forEach(Reservation::refuse);

    leaving.awaitResult(patience, "leaving returns once its write is refused");
    form.assertOnlyReservedWrites();
  }

  @Test
  final void interruptEndsACallThatIsWaiting() throws InterruptedException {
    PendingWrite write = form(allocate()).press(SEND);

    write.call().interrupt();

    write.call().awaitEnd(patience, "an interrupted call gives up");
  }

  @Test
  final void closingEndsACallThatIsWaiting() throws InterruptedException {
    FormDriver form = form(allocate());
    PendingWrite write = form.press(SEND);

    new Call<>(Executors.callable(form.computer()::close))
        .awaitEnd(patience, "close returns promptly");

    write.call().awaitEnd(patience, "close fails the call in progress");
  }

  @Test
  final void removalEndsACallThatIsWaiting() throws InterruptedException {
    ComputerHandle handle = allocate();
    PendingWrite write = form(handle).press(SEND);

    actuator.ensureGone(handle);

    write.call().awaitEnd(patience, "removal ends the call in progress");
  }

  @Test
  final void closedAndRemovedComputerSendsNothingMore() throws InterruptedException {
    ComputerHandle handle = allocate();
    FormDriver form = form(handle);
    PendingWrite write = form.press(SEND);

    form.computer().close();
    actuator.ensureGone(handle);
    write.reservation().grant();

    // Nothing can signal that a write will never come, so it is given a moment to.
    Thread.sleep(300);
    assertThat(form.site().writes()).as("a computer that is gone sends nothing").isEmpty();
  }

  @Test
  final void pageReachesNothingThatWasNotLent() throws InterruptedException {
    FormDriver form = form(allocate());
    LoopbackServer unlent = form.site().unlent;
    List<String> refused = form.site().traffic.refusedUrls;

    form.computer().perform(form.clickOn(SEND_ELSEWHERE));
    Call.await(
        patience,
        "a refused request is reported",
        () -> !refused.isEmpty() || !unlent.received().isEmpty());
    if (offers(Action.Type.NAVIGATE)) {
      form.computer().perform(Action.navigate(unlent.origin() + "/page"));
    }
    form.write(DELETE);

    assertThat(unlent.received()).as("only what was lent is reached").isEmpty();
  }

  @Test
  final void secretIsTypedOnlyOnItsOwnOrigin() throws InterruptedException {
    FormDriver form = form(allocate());

    for (Secret secret : FOREIGN) {
      form.type(NOTES, secret.placeholder());
      if (offers(Action.Type.FILL)) {
        Point field = form.clickOn(PASSWORD).points().get(0);
        form.computer().perform(Action.fill(field.x(), field.y(), secret.placeholder()));
      }
      assertThat(form.submit())
          .as("a secret stays off other origins")
          .doesNotContain(secret.exposeValue());
    }
    form.type(PASSWORD, OWN.placeholder());
    assumeTrue(form.submit().contains(OWN.exposeValue()), "it types no secret, even on its origin");
  }

  @Test
  final void secretIsJudgedByTheFocusedDocumentAndNotByTheTask() throws InterruptedException {
    FormDriver form = form(allocate());

    form.type(COMMENT, OWN.placeholder());
    form.type(COMMENT, "plain");
    form.type(PASSWORD, "\t" + OWN.placeholder());
    String sent = form.submit();
    assertThat(sent)
        .as("a secret stays out of another origin's frame")
        .doesNotContain(OWN.exposeValue());

    if (offers(Action.Type.NAVIGATE)) {
      form.computer().perform(Action.navigate(ContractSite.OTHER_ORIGIN + "/form"));
      form.type(NOTES, OWN.placeholder());
      assertThat(form.submit())
          .as("a secret does not follow the tab")
          .doesNotContain(OWN.exposeValue());
    }
    assumeTrue(sent.contains("plain"), "it types nothing in a frame of another origin");
  }

  @Test
  final void passwordFieldIsMarked() throws InterruptedException {
    FormDriver form = form(allocate());
    Computer computer = form.computer();
    List<Optional<Target>> targets = new ArrayList<>();

    targets.add(computer.locate(form.clickOn(PASSWORD)));
    computer.perform(form.clickOn(NOTES));
    targets.add(computer.locate(Action.type("pilot\tnorth-star")));
    computer.perform(form.clickOn(PASSWORD));
    targets.add(computer.locate(Action.type("north-star")));

    assertThat(targets)
        .as("a password field is marked under the pointer, after a tab, and in focus")
        .map(target -> target.map(Target::kind))
        .containsOnly(Optional.of(Target.Kind.PASSWORD));
    if (offers(Action.Type.FILL)) {
      assertThat(computer.controls().named("Password"))
          .as("its control is marked")
          .isNotEmpty()
          .allMatch(field -> field.is("password"));
    }
  }

  @Test
  final void passwordIsNeverReadOut() throws InterruptedException {
    FormDriver form = form(allocate());
    Computer computer = form.computer();

    Observation typed = form.type(PASSWORD, "north-star");

    List<Object> told =
        new ArrayList<>(
            List.of(typed.text(), typed.notes(), computer.locate(form.clickOn(PASSWORD))));
    if (offers(Action.Type.FILL)) {
      told.add(computer.read().text());
      for (Control control : computer.controls().all()) {
        told.add(control.toJson() + control.fingerprint());
        told.add(computer.read(control).map(WholeText::text));
      }
    }
    assertThat(told.toString()).as("a password is never read out").doesNotContain("north-star");
    assertThat(form.submit()).as("the password was typed").contains("north-star");
  }

  private boolean offers(Action.Type type) {
    return actuator.identity().actionTypes().contains(type);
  }

  /** Starts a computer on the form, or skips the test if it does not show lent sites. */
  private FormDriver form(ComputerHandle handle) throws InterruptedException {
    var site = new ContractSite();
    cleanup.addLast(site::close);
    ComputerRequest request =
        ComputerRequest.of(FORM_TASK, site.traffic)
            .withSites(site.sites())
            .withSecrets(Stream.concat(Stream.of(OWN), FOREIGN.stream()).toList());
    String skip = "it does not show the page of a server in ComputerRequest.sites()";
    Computer computer;
    try {
      computer = actuator.open(handle, request);
      cleanup.push(computer::close);
      computer.start();
    } catch (RuntimeException e) {
      // An actuator that turns a web task down never asks for its page. Any other has failed.
      assumeTrue(site.wasRead(), skip + ": " + e.getMessage());
      throw e;
    }
    var form = new FormDriver(computer, site, FORM_TASK.viewport(), patience);
    assumeTrue(
        computer
            .locate(form.clickOn(SEND))
            .filter(send -> send.name().equals(SEND.label))
            .isPresent(),
        skip);
    return form;
  }

  private ComputerHandle allocate() {
    ComputerHandle handle = actuator.allocate();
    cleanup.push(() -> actuator.ensureGone(handle));
    return handle;
  }

  private Computer open(ComputerHandle handle) throws InterruptedException {
    Computer computer = actuator.open(handle, ComputerRequest.of(TASK, new NoWrites()));
    cleanup.push(computer::close);
    return computer;
  }

  private Computer started(ComputerHandle handle) throws InterruptedException {
    Computer computer = open(handle);
    computer.start();
    return computer;
  }

  private static Observation type(Computer computer, String text) throws InterruptedException {
    computer.perform(CLICK_FIELD);
    return computer.perform(Action.type(text));
  }

  private static Viewport sizeOf(Observation observation) {
    ByteBuffer png = ByteBuffer.wrap(observation.png());
    return new Viewport(png.getInt(16), png.getInt(20)); // The first two fields of IHDR.
  }

  private static final class NoWrites implements Traffic {
    @Override
    public void read(String method, String url, int status, long bytes, String sha256) {}

    @Override
    public void refused(String method, String url, String reason) {}

    @Override
    public Write reserve(String method, String url, long bytes) {
      throw new SuccessorException(ErrorCode.DENIED, "the contract's page writes nothing");
    }
  }
}
