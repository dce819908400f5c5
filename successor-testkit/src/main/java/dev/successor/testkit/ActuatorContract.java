package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What every {@link Actuator} must do. Extend it in a test and supply the actuator, which must be
 * able to click, type and take screenshots. The page is one text field that fills the screen.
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
