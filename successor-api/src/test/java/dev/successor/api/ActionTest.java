package dev.successor.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ActionTest {
  @Test
  void everyActionIsReadBackFromItsRecordedForm() {
    List<Action> actions =
        List.of(
            Action.click(1, 2, MouseButton.RIGHT).holding(Set.of(Modifier.SHIFT, Modifier.CTRL)),
            Action.doubleClick(1, 2),
            Action.tripleClick(1, 2),
            Action.move(1, 2),
            Action.drag(List.of(new Point(1, 2), new Point(3, 4))),
            Action.scroll(1, 2, -3, 4),
            Action.type("🦉\n"),
            Action.keypress("ctrl", "+"),
            Action.waitForPage(),
            Action.screenshot(),
            Action.back(),
            Action.forward(),
            Action.navigate("https://app.test/#a"),
            Action.select(1, 2, "1"),
            Action.select(1, 2, "1").byLabel(),
            Action.selectOnly(1, 2, List.of("1", "2")).byLabel(),
            Action.readText(5));

    assertThat(actions)
        .allSatisfy(action -> assertThat(Action.fromJson(action.toJson())).isEqualTo(action));
  }

  @Test
  void descriptionLeavesTypedTextOut() {
    assertThat(Action.type("hunter2")).hasToString("type");
    assertThat(Secret.of("pw", "https://app.test", "hunter2")).hasToString("{{secret:pw}}");
  }

  @Test
  void shapeIsCheckedWhereTheActionIsMade() {
    assertThat(Action.type("🦉".repeat(4000)).text()).hasSize(8000);
    assertThatThrownBy(() -> Action.type("a".repeat(4001))).hasMessageContaining("4000 characters");
    assertThatThrownBy(() -> Action.type("\ud800")).hasMessageContaining("surrogate");
    assertThatThrownBy(() -> Action.navigate("javascript:alert(1)")).hasMessageContaining("http");
    assertThatThrownBy(() -> Action.back().holding(Set.of(Modifier.ALT)))
        .hasMessageContaining("pointer");
  }
}
