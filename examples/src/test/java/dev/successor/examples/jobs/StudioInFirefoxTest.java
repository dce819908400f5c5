package dev.successor.examples.jobs;

import dev.successor.examples.visitor.Visitor;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@NeedsLaboratory
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_AXE",
    matches = ".+",
    disabledReason = Visitor.NEEDS_AXE)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_FIREFOX",
    matches = ".+",
    disabledReason = Visitor.NEEDS_FIREFOX)
class StudioInFirefoxTest extends StudioInBrowser {
  @AutoClose private static Visitor shared;

  StudioInFirefoxTest() {
    super(shared, "firefox");
  }

  @BeforeAll
  static void startBrowser(@TempDir Path folder) throws Exception {
    shared = Visitor.inFirefox(folder);
  }
}
