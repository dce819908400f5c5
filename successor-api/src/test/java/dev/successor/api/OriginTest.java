package dev.successor.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OriginTest {
  private static final Origin APP = Origin.parse("HTTPS://App.test:443/");

  @Test
  void isSpelledAsABrowserSpellsIt() {
    assertThat(APP).hasToString("https://app.test");
    assertThat(APP.contains("https://app.test/a|b?c={d}")).isTrue();
    assertThat(Origin.parse("http://[::1]:8080").isLoopback()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://app.test/",
        "https://app.test:8443/",
        "https://app.test.other.test/",
        "https://app.test@other.test/",
        "https://app.test:443@other.test/",
        "https://app.test\\@other.test/",
        "blob:https://app.test/1"
      })
  void lookalikeIsAnotherOrigin(String url) {
    assertThat(APP.contains(url)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"app.test", "https://app.test/path", "https://app.test:0", "ftp://app.test"})
  void onlyAnOriginParses(String text) {
    assertThatThrownBy(() -> Origin.parse(text)).hasMessageContaining("as in https://app.test");
  }
}
