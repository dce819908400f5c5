package dev.successor.core.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.util.Throwables.getStackTrace;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HostPartTest {
  @ParameterizedTest
  @EnumSource(names = {"AUTHORITY", "SUPPLIER", "DECIDER", "COMPUTER", "SIGNER", "SUCCESSOR"})
  void theLogSaysWhereAPartFailedAndQuotesNothingThatItSaw(HostPart part) {
    Throwable thrown = catchThrowable(() -> URI.create("https://app.test/?pin=north|star"));
    thrown.addSuppressed(new IllegalStateException("north|star"));

    assertThat(getStackTrace(part.fitToLog(thrown)))
        .containsSubsequence(
            "java.lang.IllegalArgumentException",
            "java.net.URI.create",
            "Caused by",
            "java.net.URISyntaxException")
        .doesNotContain("north");
  }

  @Test
  void aJournalsOwnWordsAreLogged() {
    var thrown = new IllegalStateException("too many connections");

    assertThat(HostPart.JOURNAL.fitToLog(thrown)).hasMessage("too many connections");
  }
}
