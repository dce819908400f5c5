package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Task;
import dev.successor.browser.LocalChrome;
import dev.successor.browser.pages.ListenerWitness.Coverage;
import dev.successor.spi.Actuator;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nine in ten of the elements that listen are listed, and few containers. It prints its counts. */
@ControlsInChrome.Enabled
@Libraries.Enabled
class ListenerCoverageTest extends ControlsInChrome {
  private static Path libraries;

  private ListenerWitness witness;

  @BeforeAll
  static void download(@TempDir Path folder) throws Exception {
    libraries =
        Libraries.install(
            folder,
            "jquery@3.8.0",
            "jquery-ui@1.14.2",
            "jstree@3.3.17",
            "select2@4.0.13",
            "d3@7.9.2",
            "todomvc@0.1.1");
  }

  @BeforeEach
  void watch(@TempDir Path folder) throws Exception {
    witness = new ListenerWitness(folder);
    app.folder("/lib/", libraries);
  }

  @Override
  protected Actuator actuator() {
    return LocalChrome.at(witness.chrome());
  }

  @ParameterizedTest
  @ValueSource(strings = {"widgets.html", "charts.html", "desk.html"})
  void onPagesOfJqueryD3AndPlainScripts(String page) throws Exception {
    visit(ListenerWitness.resource(page));

    requireCoverage(page);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vanillajs", "backbone", "knockoutjs", "angularjs", "vue", "mithril"})
  void inTodoMvc(String framework) throws Exception {
    open(Task.web("Look", APP + "/lib/todomvc/examples/" + framework + "/index.html")).start();
    Control entry = control("What needs to be done?");
    act(entry.click(), Action.type("Tea\nRope\nTar\n"));

    requireCoverage(framework);
  }

  @Test
  void whatJqueryDelegatesToIsAControl() throws Exception {
    visit(ListenerWitness.resource("widgets.html"));

    assertThat(act(control("Delegated").click()).text()).contains("heard Delegated");
  }

  private void requireCoverage(String name) throws Exception {
    Controls page = computer.controls();
    Coverage coverage = witness.judge(page);
    System.out.printf(
        "%s: %s controls in %s characters; %s%n",
        name, page.all().size(), page.toText().length(), coverage);

    assertThat(coverage.listening()).isPositive();
    assertThat(coverage.missed()).hasSizeLessThanOrEqualTo(coverage.listening() / 10);
    assertThat(coverage.containers()).hasSizeLessThanOrEqualTo(page.all().size() / 20);
  }
}
