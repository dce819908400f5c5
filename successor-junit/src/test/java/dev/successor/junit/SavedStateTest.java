package dev.successor.junit;

import static dev.successor.junit.PageAssert.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each test starts with the state that the one before it has left. */
@NeedsContainer
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SavedStateTest {
  @TempDir static Path folder;

  private final Path state = folder.resolve(".state.json");

  @RegisterExtension
  final SuccessorExtension extension =
      SuccessorExtension.inContainerOrSkipping()
          .withApp(folder)
          .withOptions(options -> options.loadState(state).saveState(state));

  @BeforeAll
  static void writeApp() throws IOException {
    Files.writeString(
        folder.resolve("index.html"),
        "<script>document.write('Visits: ', localStorage.visits = +(localStorage.visits ?? 0) + 1)</script>");
  }

  @Test
  @Order(1)
  void startsWithNone(TestPage page) {
    assertThat(page).shows("Visits: 1");
  }

  @Test
  @Order(2)
  void followsATestThatPassed(TestPage page, TestHost unused) {
    assertThat(page).shows("Visits: 2");
  }

  @Test
  @Order(3)
  void followsOneThatAlsoHadTheHost(TestPage page) {
    assertThat(page).shows("Visits: 3");
  }
}
