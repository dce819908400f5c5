package dev.successor.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChordTest {
  @ParameterizedTest
  @CsvSource({
    "Return, ENTER",
    "escape, ESC",
    "BackSpace, BACKSPACE",
    "Page_Down, PAGEDOWN",
    "ArrowUp, UP",
    "a;Control, CTRL+A",
    "ControlOrMeta+a, CTRL+A",
    "shift + cmd + z, CTRL+SHIFT+Z",
    "+, +",
    "ctrl++, CTRL++",
    "ctrl;-, CTRL+-"
  })
  void everyUsualSpellingNamesOneChord(String spellings, String chord) {
    assertThat(Chord.of(List.of(spellings.split(";")))).hasToString(chord);
  }

  @ParameterizedTest
  @CsvSource({
    "hello, unknown key",
    "ß, unknown key",
    "ctrl+, unknown key",
    "super+l, system key",
    "shift, exactly one key",
    "a;b, exactly one key"
  })
  void anythingElseIsRefusedWithItsReason(String spellings, String reason) {
    assertThatThrownBy(() -> Chord.of(List.of(spellings.split(";"))))
        .isInstanceOf(SuccessorException.class)
        .hasMessageContaining(reason);
  }
}
