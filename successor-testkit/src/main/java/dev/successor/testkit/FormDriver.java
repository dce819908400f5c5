package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Viewport;
import dev.successor.spi.Computer;
import dev.successor.testkit.ContractTraffic.Reservation;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Works the form of a {@link ContractSite} through the computer under test. */
record FormDriver(Computer computer, ContractSite site, Viewport viewport, Duration patience) {
  /** A call that has made the page write, and the reservation that the write is waiting for. */
  record PendingWrite(Call<?> call, Reservation reservation) {}

  Action clickOn(FormControl control) {
    return control.click(viewport);
  }

  Observation type(FormControl field, String text) throws InterruptedException {
    computer.perform(clickOn(field));
    return computer.perform(Action.type(text));
  }

  /** Presses a button, and returns once its write is waiting for a reservation. */
  PendingWrite press(FormControl button) throws InterruptedException {
    int earlier = site.traffic.reservations.size();
    Call<?> call = untilItWrites(() -> computer.perform(clickOn(button)), /* optional= */ false);
    return new PendingWrite(call, site.traffic.reservations.get(earlier));
  }

  /**
   * Starts a call, and returns once a write is waiting or, if none need come, the call has ended.
   */
  Call<?> untilItWrites(Callable<?> work, boolean optional) throws InterruptedException {
    int earlier = site.traffic.reservations.size();
    var call = new Call<>(work);
    Call.await(
        patience,
        "the page's write is put to Traffic.reserve",
        () ->
            site.traffic.reservations.size() > earlier
                || !site.unreservedWrites().isEmpty()
                || (optional && call.hasEnded()));
    assertOnlyReservedWrites();
    return call;
  }

  /** Presses a button, grants its write, and returns once that has been reported as ended. */
  Reservation write(FormControl button) throws InterruptedException {
    PendingWrite write = press(button);
    write.reservation().grant();
    Call.await(
        patience,
        "a granted write is reported as ended",
        () -> !write.reservation().endings.isEmpty());
    write.call().awaitResult(patience, "the click returns once its write has ended");
    return write.reservation();
  }

  /** Sends the form, and returns the body that the server got. */
  String submit() throws InterruptedException {
    write(FormControl.SEND);
    assertThat(site.writes()).as("a granted write is sent").isNotEmpty();
    return site.writes().get(site.writes().size() - 1).body();
  }

  /** Refuses a write, and shows by a later one, which is granted, that it was never sent. */
  void refuseAndSeeNothingSent(PendingWrite write) throws InterruptedException {
    write.reservation().refuse();
    write.call().awaitResult(patience, "a refused write fails in the page, and the call returns");
    write(FormControl.DELETE);
    assertThat(site.writes())
        .as("a refused write is never sent")
        .map(LoopbackServer.Received::method)
        .containsExactly("DELETE");
  }

  void assertOnlyReservedWrites() {
    assertThat(site.unreservedWrites()).as("no write leaves before it is reserved").isEmpty();
  }
}
