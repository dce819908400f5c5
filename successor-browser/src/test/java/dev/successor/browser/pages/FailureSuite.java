package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Pages that end a run. After each test the computer's removal is verified, as always. */
public abstract class FailureSuite extends PageSuite {
  @Test
  void endlessScriptIsReportedAsUnresponsive() throws Exception {
    show("<button class=row onclick='for (;;);'></button>");

    assertFails(() -> act(row(0)), ErrorCode.COMPUTER_UNRESPONSIVE);
    assertFails(() -> act(Action.screenshot()), ErrorCode.COMPUTER_UNRESPONSIVE);
  }

  @Test
  void pageWhoseProcessCrashesFailsTheComputer() throws Exception {
    // V8 ends its process when an array outgrows the largest that it can make.
    show("<button class=row onclick='\",\".repeat(2e8).split(\"\")'></button>");

    assertThatThrownBy(() -> act(row(0))).hasMessageContaining("crashed");
    assertFails(() -> act(Action.screenshot()), ErrorCode.COMPUTER_FAILED);
  }

  @Test
  void floodOfOutputFailsTheComputer() throws Exception {
    show(
        "<button class=row onclick=\"fetch('/', { method: 'POST', body: 'x'.repeat(2e7) })\"></button>");

    assertFails(() -> act(row(0)), ErrorCode.COMPUTER_FAILED);
  }

  @Test
  void closingFromAnotherThreadEndsTheCallInProgress() throws Exception {
    app.slow("/slow", 60_000, "");
    visit("<a class=row href=/slow></a>");
    var click = new FutureTask<>(() -> act(row(0)));
    new Thread(click).start();
    while (!app.requested.contains("/slow")) {
      Thread.sleep(10);
    }

    computer.close();

    assertThatThrownBy(click::get).cause().hasMessageContaining("closed");
  }

  private static void assertFails(ThrowingCallable call, ErrorCode code) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            SuccessorException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }
}
