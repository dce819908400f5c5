package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Note;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.spi.Actuator;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import dev.successor.spi.WriteRequest;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class FakeActuatorTest extends ActuatorContract {
  private static final Task TASK =
      Task.web("Look", "https://app.test/")
          .rights(InputRights.SYNTHETIC, "CC0-1.0")
          .viewport(new Viewport(321, 240))
          .build();
  private static final Action SEND = FormControl.SEND.click(TASK.viewport());

  private final FakeActuator fake = FakeActuator.create();
  private final ComputerHandle handle = fake.allocate();

  @Override
  protected Actuator actuator() {
    return new ForwardingFake();
  }

  @Test
  void theFormsWritesEndAsItsServerSays() throws Exception {
    var answers =
        new ArrayDeque<CompletionStage<Integer>>(
            List.of(
                CompletableFuture.completedFuture(503),
                CompletableFuture.failedFuture(new IOException("dropped")),
                new CompletableFuture<>()));
    List<OptionalInt> endings = new CopyOnWriteArrayList<>();
    Computer computer =
        openForm(FakeActuator.withForm(write -> answers.remove()), write -> endings::add);

    assertThat(computer.perform(SEND).isSettled()).isTrue();
    assertThat(computer.perform(SEND).isSettled()).isTrue();
    assertThat(computer.perform(SEND).isSettled()).isFalse();
    assertThat(endings).containsExactly(OptionalInt.of(503), OptionalInt.empty());
    computer.close();
    assertThat(endings).hasSize(3).endsWith(OptionalInt.empty());
  }

  @Test
  void theFormGivesUpAWaitingWriteOnRequestAndSavesOnLeaving() throws Exception {
    var form = FakeActuator.withForm(write -> CompletableFuture.completedFuture(200));
    List<Object> seen = new CopyOnWriteArrayList<>();
    Computer computer =
        openForm(
            form,
            write -> {
              seen.addAll(List.of(UTF_8.decode(write.body()).toString(), write.isAbandoned()));
              form.abandonWrites();
              seen.add(write.isAbandoned());
              throw new SuccessorException(ErrorCode.DENIED, "given up");
            });
    computer.perform(Action.type("high tide\tpin"));

    assertThat(computer.leave()).map(Note::kind).containsExactly(Note.Kind.WRITE_REFUSED);
    assertThat(seen).containsExactly("Notes=high+tide&Password=pin&Comment=", false, true);
  }

  @Test
  void saysThatItIsADouble() {
    assertThat(fake.identity().isTestDouble()).isTrue();
  }

  @Test
  void screenshotsAreSmallAndDecode() throws Exception {
    byte[] png = openWebTask().start().png();

    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(new Viewport(image.getWidth(), image.getHeight())).isEqualTo(new Viewport(321, 240));
    assertThat(png).hasSizeLessThan(1000);
  }

  @Test
  void screenshotChangesOnlyWithThePage() throws Exception {
    Computer computer = openWebTask();
    byte[] first = computer.start().png();

    assertThat(computer.perform(Action.move(5, 5)).png()).isEqualTo(first);
    assertThat(computer.perform(Action.scroll(5, 5, 0, -100)).png()).isEqualTo(first);
    assertThat(computer.perform(Action.type("😀")).png()).isNotEqualTo(first);
    assertThat(computer.perform(Action.keypress("Backspace")).png()).isEqualTo(first);
    assertThat(computer.perform(Action.click(5, 5)).png()).isNotEqualTo(first);
  }

  @Test
  void tellsWhatWasPerformedAndWhetherItWasRemoved() throws Exception {
    Computer computer = openWebTask();
    computer.start();
    computer.perform(Action.click(1, 2));
    computer.perform(Action.type("x"));
    computer.close();

    assertThat(fake.performed()).containsExactly(Action.click(1, 2), Action.type("x"));
    assertThat(fake.allGone()).isFalse();
    fake.ensureGone(handle);
    assertThat(fake.allGone()).isTrue();
  }

  private static Computer openForm(
      FakeActuator form, Function<WriteRequest, Traffic.Write> reserve) {
    Traffic traffic =
        Tamper.with(
            Traffic.class,
            new ContractTraffic(),
            "reserve",
            call -> reserve.apply(call.argument(0)));
    Site site = Site.server("https://app.test", URI.create("http://server.invalid"));
    return form.open(form.allocate(), ComputerRequest.of(TASK, traffic).withSites(List.of(site)));
  }

  private Computer openWebTask() {
    return fake.open(handle, ComputerRequest.of(TASK, null));
  }
}
